/* The corpus's tables of what Emerald and FireRed hold, if it has their decompilations in data/. */
#include <string.h>

#include "cdecl.h"
#include "findings.h"
#include "gen3_moves.h"
#include "gen3_trees.h"
#include "project.h"

extern const GameModule gen3_module;

static const World *import(const char *game)
{
    g_auto(Diags) diags = {0};
    World *world = keep(world_new(), (GDestroyNotify)world_free);
    gen3_module.import_game(&(Source){.path = gen3_tree_of(game)}, &(Settings){0}, world, &diags);
    EXPECT_INT(diags.errors, 0);
    return world;
}

static const Gen3Map *terrain_of(const WorldMap *map)
{
    return ((const Gen3Terrain *)map->game_data)->map;
}

static const CDecls *declarations(const char *game, const char *relative)
{
    g_auto(Diags) diags = {0};
    CDecls *decls = keep(cdecl_new(), (GDestroyNotify)cdecl_free);
    cdecl_read(decls, format("%s/%s", gen3_tree_of(game), relative), &diags);
    return decls;
}

static const json_t *json_of(const char *game, const char *relative)
{
    return parse_json(read_file(format("%s/%s", gen3_tree_of(game), relative), NULL));
}

/* ---- behaviours.tsv ---- */

static void each_behaviour_has_its_number_and_its_cells(void)
{
    for (const char *const *game = gen3_games; *game; game++) {
        const World *world = import(*game);
        const CDecls *header = declarations(*game, "include/constants/metatile_behaviors.h");
        int cells[UINT8_MAX + 1] = {0}, taken_as[UINT8_MAX + 1] = {0}, unlisted = 0;
        for (guint m = 0; m < world->maps->len; m++) {
            const Gen3Map *map = terrain_of(world_map(world, m));
            for (int i = 0; i < map->width * map->height; i++, unlisted++) {
                uint8_t number =
                    g_array_index(map->metatiles, Gen3Metatile, map->cells[i].metatile).number;
                cells[number]++;
                taken_as[number] = map->cells[i].behaviour;
            }
        }
        for (char **line = corpus_rows("expected/gen3/behaviours.tsv"); *line; line++) {
            char **row = fields_of(*line, "\t");
            int64_t number = 0;
            if (strcmp(row[0], *game) != 0)
                continue;
            cdecl_number(header, format("MB_%s", row[2]), &number);
            EXPECT_TEXT(format("%s\t0x%02X\t%s\t%d", *game, (int)number, row[2], cells[number]),
                        *line);
            EXPECT_INT(taken_as[number], gen3_find_behaviour(row[2]));
            unlisted -= cells[number];
        }
        EXPECT_INT(unlisted, 0);
    }
}

/* ---- counts.tsv ---- */

static void add(json_t *counts, const char *key, long amount)
{
    json_object_set_new(counts, key, json_integer(number_of(counts, key) + amount));
}

static const char *attribute(const GArray *attributes, const char *key)
{
    for (guint i = 0; attributes && i < attributes->len; i++)
        if (strcmp(g_array_index(attributes, WorldAttribute, i).key, key) == 0)
            return g_array_index(attributes, WorldAttribute, i).value;
    return "";
}

static void count_object(json_t *counts, const Gen3Map *map, const WorldObject *object)
{
    add(counts, "warps", object->kind == MP_OBJECT_WARP);
    add(counts, "warps_dynamic", (object->flags & MP_OBJECT_RETURNS) != 0);
    if (object->kind != MP_OBJECT_NPC)
        return;
    bool copies = strstr(attribute(object->attributes, "movement_type"), "COPY_PLAYER");
    const Gen3Cell *cell = gen3_cell(map, object->x, object->y);
    bool is_obstacle = cell && !object->dirs && (object->flags & MP_OBJECT_REMOVABLE);
    add(counts, "objects", 1);
    add(counts, "objects_with_flag", *attribute(object->attributes, "flag") != '\0');
    add(counts, "wanderers", object->dirs && !object->patrol && !copies);
    add(counts, "patrols", object->patrol != NULL);
    add(counts, "copiers", object->dirs && copies);
    add(counts, "cut_trees", is_obstacle && cell->obstacle == ABILITY_CUT);
    add(counts, "rocks", is_obstacle && cell->obstacle == ABILITY_ROCK_SMASH);
    add(counts, "boulders", is_obstacle && cell->obstacle == ABILITY_STRENGTH);
}

/* A clone is in the file, and is no object of the map. */
static void count_clones(json_t *counts, const WorldMap *world)
{
    const json_t *file = parse_json(read_file(world->loc.file, NULL));
    long clones = (long)json_array_size(json_object_get(file, "object_events"));
    for (guint i = 0; clones > 0 && i < world->objects->len; i++)
        clones -= world_object(world, i)->kind == MP_OBJECT_NPC;
    add(counts, "objects_clone", clones);
    add(counts, "objects", clones);
}

static void count_map(json_t *counts, const WorldMap *world)
{
    const Gen3Map *map = terrain_of(world);
    long open = 0;
    for (int i = 0; i < map->width * map->height; i++)
        open += !(map->cells[i].flags & CELL_SOLID);
    add(counts, "maps", 1);
    add(counts, "cells", map->width * map->height);
    add(counts, "cells_collision_0", open);
    add(counts, "connections", map->connections->len + (map->dive_map != NULL));
    add(counts, "connections_dive_emerge", map->dive_map != NULL);
    for (guint i = 0; i < world->objects->len; i++)
        count_object(counts, map, world_object(world, i));
    count_clones(counts, world);
}

/* mapc loads only the layouts and tilesets that a map uses, so these come from its readers. */
static void count_declared(json_t *counts, const char *game)
{
    const char *path = "src/data/tilesets/headers.h";
    const CDecls *headers = declarations(game, path);
    const char *text = read_file(format("%s/%s", gen3_tree_of(game), path), NULL);
    for (char **word = keep(g_strsplit_set(text, " \n", -1), (GDestroyNotify)g_strfreev); *word;
         word++)
        add(counts, "tilesets",
            g_str_has_prefix(*word, "gTileset_") && cdecl_variable(headers, *word));
    const json_t *layouts = json_object_get(json_of(game, "data/layouts/layouts.json"), "layouts");
    for (size_t i = 0; i < json_array_size(layouts); i++)
        add(counts, "layouts", json_object_size(json_array_get(layouts, i)) > 0);
}

static void every_count_holds(void)
{
    for (int game = 0; gen3_games[game]; game++) {
        const World *world = import(gen3_games[game]);
        json_t *counts = keep_json(json_object());
        g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < world->maps->len; i++) {
            const WorldMap *map = world_map(world, i);
            count_map(counts, map);
            add(counts, "groups", g_hash_table_add(named, (void *)map->group));
            add(counts, "layouts_used",
                g_hash_table_add(named, (void *)attribute(map->attributes, "layout")));
        }
        count_declared(counts, gen3_games[game]);
        for (char **line = corpus_rows("expected/gen3/counts.tsv"); *line; line++) {
            char **row = fields_of(*line, "\t");
            EXPECT_TEXT(format("%s %s", row[0], json_compact(json_object_get(counts, row[0]))),
                        format("%s %s", row[0], row[1 + game]));
        }
    }
}

/* ---- faults.tsv ---- */

enum FaultColumn {
    TREE,
    KIND,
    MAP,
    X,
    Y,
    DETAIL
};

static const WorldMap *map_called(const World *world, const char *name)
{
    for (guint i = 0; i < world->maps->len; i++)
        if (strcmp(world_map(world, i)->name, name) == 0)
            return world_map(world, i);
    CU_FAIL_FATAL("no such map");
    return NULL;
}

/* The row's detail, as far as the imported map bears it out. */
static const char *describe_warp(const Gen3Map *map, char **row)
{
    int number = (int)g_ascii_strtoll(row[DETAIL] + strlen("warp "), NULL, 10);
    const Gen3Warp *warp = &g_array_index(map->warps, Gen3Warp, number);
    const Gen3Cell *cell = gen3_cell(map, warp->x, warp->y);
    EXPECT_TEXT(format("%d,%d", warp->x, warp->y), format("%s,%s", row[X], row[Y]));
    if (!cell)
        return format("warp-off-map: warp %d", number);
    if (strcmp(row[KIND], "warp-onto-solid") == 0) {
        Gen3Place to = gen3_arrive(warp->to, ARRIVAL_USUAL).at;
        return format("warp-onto-%s: warp %d to %s %d,%d",
                      gen3_cell_at(to)->flags & CELL_SOLID ? "solid" : "floor", number,
                      to.map->name, to.x, to.y);
    }
    const char *behaviour = fields_of(row[DETAIL], ", ")[1];
    if (!behaviour || gen3_find_behaviour(behaviour) != cell->behaviour ||
        gen3_behaviour(cell)->trigger != TRIGGER_NONE)
        return "a warp that fires";
    return format("warp-inert: warp %d, %s%s", number, behaviour,
                  cell->flags & CELL_SOLID ? ", solid" : "");
}

static const Gen3Connection *connection_to(const Gen3Map *map, const char *name)
{
    for (guint i = 0; i < map->connections->len; i++)
        if (strcmp(g_array_index(map->connections, Gen3Connection, i).to->name, name) == 0)
            return &g_array_index(map->connections, Gen3Connection, i);
    return NULL;
}

static const char *describe_connection(const Gen3Map *map, char **row)
{
    const Gen3Connection *out = connection_to(map, fields_of(row[DETAIL], " ")[2]);
    const Gen3Connection *back = out ? connection_to(out->to, map->name) : NULL;
    const char *way = out ? format("%s to %s", world_dir_names[out->side], out->to->name) : "none";
    return back ? format("connection-offset: %s has %d, the way back %d", way, out->offset,
                         back->offset)
                : format("connection-one-sided: %s", way);
}

static const char *describe_objects(const WorldMap *map)
{
    int count = 0;
    for (guint i = 0; i < map->objects->len; i++)
        count += world_object(map, i)->kind == MP_OBJECT_NPC &&
                 !world_cell(map, world_object(map, i)->x, world_object(map, i)->y);
    return format("object-off-map: %d objects", count);
}

/* A trap is about where the player is, even on a warp's cell. */
static bool is_about_warp(const json_t *finding, char **row)
{
    return strcmp(text_of(finding, "map"), row[MAP]) == 0 &&
           strcmp(text_of(finding, "code"), "trap") != 0 &&
           strcmp(json_compact(json_object_get(finding, "x")), row[X]) == 0 &&
           strcmp(json_compact(json_object_get(finding, "y")), row[Y]) == 0;
}

/* That none is an error is in gen3_test.c, since the games have no error at all. */
static void every_oddity_is_read_and_an_inert_warp_gets_no_finding(void)
{
    for (const char *const *game = gen3_games; *game; game++) {
        const World *world = import(*game);
        const json_t *findings =
            json_object_get(check_json(format("'%s'", gen3_tree_of(*game))), "findings");
        for (char **line = corpus_rows("expected/gen3/faults.tsv"); *line; line++) {
            char **row = fields_of(*line, "\t");
            if (strcmp(row[TREE], *game) != 0)
                continue;
            const WorldMap *map = map_called(world, row[MAP]);
            EXPECT_TEXT(*row[KIND] == 'w'   ? describe_warp(terrain_of(map), row)
                        : *row[KIND] == 'c' ? describe_connection(terrain_of(map), row)
                                            : describe_objects(map),
                        format("%s: %s", row[KIND], row[DETAIL]));
            for (size_t i = 0;
                 strcmp(row[KIND], "warp-inert") == 0 && i < json_array_size(findings); i++)
                if (is_about_warp(json_array_get(findings, i), row))
                    EXPECT_TEXT(json_compact(json_array_get(findings, i)), "");
        }
    }
}

/* ---- steps-*.tsv.gz ---- */

static Gen3Place place_called(const World *world, const char *map, const char *x, const char *y)
{
    return (Gen3Place){(Gen3Map *)terrain_of(map_called(world, map)),
                       (int)g_ascii_strtoll(x, NULL, 10), (int)g_ascii_strtoll(y, NULL, 10)};
}

static Gen3Player end_of_step(const World *world, char **row)
{
    Gen3Player player = {place_called(world, row[STEP_MAP], row[STEP_X], row[STEP_Y]),
                         (uint8_t)g_ascii_strtoll(row[STEP_ELEVATION], NULL, 10),
                         strcmp(row[STEP_MODE], "surf") == 0};
    if (strcmp(row[STEP_USE], "dive") == 0) {
        Gen3Place to = gen3_dive_place(player.at);
        return to.map ? gen3_arrive(to, ARRIVAL_USUAL) : player;
    }
    /* Objects were taken out for the recording. */
    Gen3Conditions conditions = {
        .abilities = strcmp(row[STEP_USE], "surf") == 0        ? 1U << ABILITY_SURF
                     : strcmp(row[STEP_USE], "waterfall") == 0 ? 1U << ABILITY_WATERFALL
                                                               : 0};
    Gen3Move move = {0};
    do { /* A slide over plain ice is left to the pack, so it takes a press for each cell. */
        gen3_press(&conditions, player, mp_dir_from_letter(*row[STEP_MOVE]), &move);
        player = move.end;
    } while (move.outcome == OUTCOME_RESTS && move.steps == 1 && gen3_is_plain_ice(player.at));
    if (move.outcome != OUTCOME_WARPS || strcmp(row[STEP_LAST], "-") == 0)
        return move.end;
    char **last = keep(g_strsplit_set(row[STEP_LAST], ":,", 3), (GDestroyNotify)g_strfreev);
    return gen3_arrive(place_called(world, last[0], last[1], last[2]), ARRIVAL_USUAL);
}

/* gen3_test.c has the cell where each ends, which is all that `walk` tells. */
static void every_move_ends_at_its_elevation_and_in_its_mode(void)
{
    for (const char *const *game = gen3_games; *game; game++) {
        const World *world = import(*game);
        for (char **line = gen3_step_rows(*game); *line; line++) {
            char **row = fields_of(*line, "\t");
            Gen3Player end = end_of_step(world, row);
            /* A wall that another layout opens has that layout's elevation, and not its own 0. */
            if ((gen3_cell_at(end.at)->flags & CELL_SCRIPT_OPENS) && *row[STEP_TO_ELEVATION] == '0')
                end.elevation = ELEVATION_ANY;
            const char *mode = end.surfing ? "surf" : end.at.map->underwater ? "dive" : "walk";
            EXPECT_TEXT(format("%s: %d %s", *line, end.elevation, mode),
                        format("%s: %s %s", *line, row[STEP_TO_ELEVATION], row[STEP_TO_MODE]));
        }
    }
}

TEST_MAIN_WITH(run_with_gen3_trees, TEST(every_move_ends_at_its_elevation_and_in_its_mode),
               TEST(each_behaviour_has_its_number_and_its_cells), TEST(every_count_holds),
               TEST(every_oddity_is_read_and_an_inert_warp_gets_no_finding))
