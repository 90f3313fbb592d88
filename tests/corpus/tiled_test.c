/* Tuxemon against what the game's own code says of it, and Tiled's example maps. */
#include <string.h>

#include "games.h"
#include "harness.h"
#include "import.h"
#include "text.h"

static World *import_path(const char *path, const char *preset, Diags *diags)
{
    ProjectRequest request = {.sources = (char *[]){(char *)path, NULL}, .preset = (char *)preset};
    g_autoptr(Project) project = project_open(&request, all_games, diags);
    return keep(project ? import_world(project, 2, diags) : NULL, (GDestroyNotify)world_free);
}

static const World *tuxemon(void)
{
    g_auto(Diags) diags = {0};
    World *world = import_path(corpus_path("data/tuxemon"), "tuxemon", &diags);
    EXPECT_TEXT(format_diags(&diags), "");
    CU_ASSERT_FATAL(world && world->maps->len == 215);
    return world;
}

/* The lines of an expected table, without its header. */
static int number(const char *text)
{
    int value = 0;
    CU_ASSERT(text_to_int(text, &value));
    return value;
}

static void every_cell_agrees(void)
{
    const World *world = tuxemon();
    const char *expected = read_file(corpus_path("expected/tuxemon/tuxemon-blocked.txt"), NULL);
    for (guint i = 0; i < world->maps->len; i++) {
        const WorldMap *map = world_map(world, i);
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "= %s.tmx %d %d\n", map->name, map->width, map->height);
        for (int cell = 0; cell < map->width * map->height; cell++) {
            g_string_append_c(text, map->cells[cell].layer && !map->cells[cell].needs ? '.' : '#');
            g_string_append(text, (cell + 1) % map->width ? "" : "\n");
        }
        EXPECT_TEXT(strstr(expected, text->str) ? "" : map->name, "");
    }
}

/* Counts of rows. One side adds and the other takes away. */
static GHashTable *new_tally(void)
{
    return keep(g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
}

static void tally(GHashTable *table, const char *row, int change)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(table, row)) + change;
    if (count)
        g_hash_table_insert(table, (void *)row, GINT_TO_POINTER(count));
    else
        g_hash_table_remove(table, row);
}

static void expect_balanced(GHashTable *table)
{
    g_autofree const char **rows = (const char **)g_hash_table_get_keys_as_array(table, NULL);
    EXPECT_INT(g_hash_table_size(table), 0);
    EXPECT_TEXT(rows[0] ? rows[0] : "", "");
}

static void tally_walls(GHashTable *table, const WorldMap *map, int x, int y)
{
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        const WorldCell *from = world_cell(map, x, y);
        const WorldCell *to = world_cell(map, x + mp_dx(dir), y + mp_dy(dir));
        if (to && from->layer && to->layer &&
            (from->walls >> dir & 1 || to->walls >> (4 + dir) & 1))
            tally(table, format("%s.tmx\t%d\t%d\t%c", map->name, x, y, mp_dir_letter(dir)), -1);
    }
}

static void every_one_sided_wall_agrees(void)
{
    const World *world = tuxemon();
    GHashTable *table = new_tally();
    for (char **row = corpus_rows("expected/tuxemon/tuxemon-edges.tsv"); *row; row++) {
        *strrchr(*row, '\t') = '\0';
        tally(table, *row, 1);
    }
    CU_ASSERT(g_hash_table_size(table) > 1000);
    for (guint i = 0; i < world->maps->len; i++)
        for (int y = 0; y < world_map(world, i)->height; y++)
            for (int x = 0; x < world_map(world, i)->width; x++)
                tally_walls(table, world_map(world, i), x, y);
    expect_balanced(table);
}

static void every_teleport_agrees(void)
{
    enum {
        MAP,
        KIND,
        X,
        Y,
        WIDTH,
        HEIGHT,
        FACING,
        TO_MAP,
        TO_X,
        TO_Y
    };
    const World *world = tuxemon();
    GHashTable *table = new_tally();
    int teleports = 0;
    for (char **row = corpus_rows("expected/tuxemon/tuxemon-teleports.tsv"); *row;
         row++, teleports++) {
        char **at = fields_of(*row, "\t");
        const char *trip = format("%s %s %s,%s", at[MAP], at[TO_MAP], at[TO_X], at[TO_Y]);
        bool scripted = strcmp(at[KIND], "scripted") == 0;
        if (scripted)
            tally(table, trip, 1);
        for (int y = 0; !scripted && y < number(at[HEIGHT]); y++)
            for (int x = 0; x < number(at[WIDTH]); x++)
                tally(table, format("%s from %d,%d", trip, number(at[X]) + x, number(at[Y]) + y),
                      1);
    }
    EXPECT_INT(teleports, 902);
    tally(table, "start spyder_bedroom 4,4", 1);
    tally(table, "start player_house_bedroom 4,4", 1);
    for (guint i = 0; i < world->maps->len; i++) {
        const WorldMap *map = world_map(world, i);
        for (guint j = 0; j < map->objects->len; j++) {
            const WorldObject *at = world_object(map, j);
            const char *trip = at->to_map ? format("%s.tmx %s.tmx %d,%d", map->name, at->to_map,
                                                   at->to_x, at->to_y)
                                          : "";
            if (at->kind == MP_OBJECT_START)
                tally(table, format("start %s %d,%d", map->name, at->x, at->y), -1);
            else if (at->kind == MP_OBJECT_SCRIPT)
                tally(table, trip, -1);
            else if (at->kind == MP_OBJECT_WARP)
                tally(table, format("%s from %d,%d", trip, at->x, at->y), -1);
        }
    }
    expect_balanced(table);
}

static void each_example_is_read_or_refused_by_name(void)
{
    static const char *const causes[] = {"unsupported", "missing-tileset", NULL};
    const char *pictures = read_file(corpus_path("expected/render.tsv"), NULL);
    Run listing = run("cd '%s' && find tiled-examples -name '*.tmx'", corpus_path("data"));
    int drawn = 0;
    for (char **name = split_lines(listing.out); *name; name++) {
        g_auto(Diags) diags = {0};
        const World *world = import_path(corpus_path(format("data/%s", *name)), NULL, &diags);
        const WorldArt *art = world ? world_map(world, 0)->art : NULL;
        if (strstr(pictures, format("%s\t", *name))) {
            EXPECT_HAS(pictures, art ? format("%s\t%d\t%d\t", *name, art->width, art->height)
                                     : format_diags(&diags));
            drawn++;
        } else if (!world) {
            const Diag *error = diags.items;
            while (error->severity != SEVERITY_ERROR)
                error++;
            CU_ASSERT(text_lookup(error->code, causes) >= 0);
        } else if (!strstr(format_diags(&diags), "-image]")) { /* That costs only the picture. */
            EXPECT_HAS(*name, "infinite");
        }
    }
    EXPECT_INT(drawn, 62);
}

CORPUS_TEST_MAIN(TEST(every_cell_agrees), TEST(every_one_sided_wall_agrees),
                 TEST(every_teleport_agrees), TEST(each_example_is_read_or_refused_by_name))
