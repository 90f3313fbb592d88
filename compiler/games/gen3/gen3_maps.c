/* map_groups.json and each map.json in; maps with their headers, cells and connections out.
 * A folder that no group lists is no map, since the game is built without it. */
#include <string.h>

#include "gen3_tree.h"
#include "text.h"

enum {
    MAX_GROUP_SIZE = 128, /* A warp's group and number are signed bytes. */
    GROUP_SHIFT = 8
};

/* By Gen3Ability. */
static const char *const ability_names[ABILITY_COUNT] = {
    NULL,   "surf",       "cut",       "rock_smash", "strength", "waterfall",
    "dive", "rock_climb", "mach_bike", "acro_bike",  "script",
};

/* Where map_groups.json lists a map. */
typedef struct Listing {
    const char *group, *name;
    size_t group_number, number;
    Loc loc;
} Listing;

static void import_header(Gen3Fields root, const Gen3Source *source, const Listing *listing)
{
    WorldMap *world = source->world;
    const char *type = gen3_string_or(root, "map_type", "");
    world->rules = &gen3_rules;
    world->own_transitions = true;
    world->id = (uint32_t)(listing->group_number << GROUP_SHIFT | listing->number);
    world->group = g_intern_string(listing->group);
    world->music = g_intern_string(gen3_string_or(root, "music", NULL));
    if (strcmp(type, "MAP_TYPE_INDOOR") == 0 || strcmp(type, "MAP_TYPE_SECRET_BASE") == 0 ||
        strcmp(type, "MAP_TYPE_UNDERGROUND") == 0)
        world->flags |= MP_MAP_INDOOR;
    source->map->underwater =
        strcmp(type, "MAP_TYPE_UNDERWATER") == 0 ||
        gen3_int_or(root, "map_type", -1) == gen3_constant(root.tree, "MAP_TYPE_UNDERWATER", -2);
    source->map->allows_cycling = !json_is_false(json_object_get(root.json, "allow_cycling")) &&
                                  gen3_int_or(root, "allow_cycling", 1) != 0;

    for (int i = ABILITY_SURF; i < ABILITY_COUNT; i++)
        world_map_ability(world, ability_names[i]);
    world_add_attribute(&world->attributes, "constant", source->id, false);
    world_add_attribute(&world->attributes, "layout", source->layout->id, false);
    for (int i = 0; i < 2; i++)
        world_add_attribute(&world->attributes, "tileset", source->layout->tilesets->names[i],
                            true);
    world_add_input(world->inputs, source->layout->path);
    world_add_inputs(world->inputs, source->layout->tilesets->inputs);

    if (listing->group_number >= MAX_GROUP_SIZE || listing->number == MAX_GROUP_SIZE)
        world_map_add_lint(world, "engine-limit", listing->loc, -1, -1,
                           "%s is map %zu of group %zu, and a warp cannot count either past %d",
                           world->name, listing->number, listing->group_number, MAX_GROUP_SIZE - 1)
            ->help = "move it, and the maps after it, to a group that has room";
}

static void copy_cells(const Gen3Source *source)
{
    Gen3Map *map = source->map;
    size_t count = (size_t)map->width * map->height;
    map->cells = g_memdup2(source->layout->cells, count * sizeof *map->cells);
    for (size_t i = 0; i < count; i++) {
        Gen3Cell *cell = &map->cells[i];
        /* Under water, the rules are those of walking. */
        if (!map->underwater &&
            ((gen3_behaviour(cell)->traits & TRAIT_WATER) ||
             g_array_index(map->metatiles, Gen3Metatile, cell->metatile).surfable))
            cell->flags |= CELL_WATER;
    }
}

static void import_art(const Gen3Source *source)
{
    const Gen3Map *map = source->map;
    size_t count = (size_t)map->width * map->height;
    g_autofree uint32_t *metatiles = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        metatiles[i] = map->cells[i].metatile;
    source->world->art =
        drawn_tiles_art(source->layout->tilesets->art, metatiles, map->width, map->height);
}

static Gen3Map *map_new(const char *name, const Gen3Layout *layout)
{
    Gen3Map *map = g_new(Gen3Map, 1);
    *map = (Gen3Map){
        .name = name,
        .width = layout->width,
        .height = layout->height,
        .metatiles = g_array_ref(layout->tilesets->metatiles),
        .warps = g_array_new(FALSE, FALSE, sizeof(Gen3Warp)),
        .connections = g_array_new(FALSE, FALSE, sizeof(Gen3Connection)),
        .dive_places = g_array_new(FALSE, FALSE, sizeof(Gen3Place)),
    };
    return map;
}

void gen3_map_free(Gen3Map *map)
{
    g_free(map->cells);
    g_array_unref(map->metatiles);
    g_array_unref(map->warps);
    g_array_unref(map->connections);
    g_array_unref(map->dive_places);
    g_free(map);
}

void gen3_source_free(Gen3Source *source)
{
    json_doc_free(source->doc);
    world_map_free(source->world);
    g_hash_table_unref(source->moved_objects);
    g_free(source);
}

static void name_source(Gen3Tree *tree, Gen3Source *source)
{
    const Gen3Source *other = g_hash_table_lookup(tree->sources_by_id, source->id);
    if (other) {
        diag_error(tree->diags, gen3_field_loc(gen3_root(tree, source->doc), "id"), "duplicate-map",
                   "%s is already the id of %s", source->id, other->world->name);
        diag_help(tree->diags,
                  "give each map an id of its own, and list it once in map_groups.json");
    }
    g_hash_table_insert(tree->sources_by_id, (void *)source->id, source);
    g_hash_table_insert(tree->sources_by_name, (void *)source->world->name, source);
}

static void read_map(Gen3Tree *tree, const Listing *listing, GPtrArray *maps)
{
    g_autofree char *relative = g_strdup_printf("data/maps/%s/map.json", listing->name);
    g_autoptr(JsonDoc) doc =
        json_doc_read(gen3_path(tree, relative), listing->loc, NULL, tree->diags);
    if (!doc)
        return;
    Gen3Fields root = gen3_root(tree, doc);
    const char *id = gen3_string(root, "id"), *layout_id = gen3_string(root, "layout");
    const Gen3Layout *layout = gen3_string_or(root, "layout", NULL)
                                   ? gen3_layout(tree, layout_id, gen3_field_loc(root, "layout"))
                                   : NULL;
    WorldMap *world = layout ? world_map_new(listing->name, gen3_field_loc(root, "id"),
                                             layout->width, layout->height, tree->diags)
                             : NULL;
    if (!world)
        return;

    Gen3Source *source = g_new(Gen3Source, 1);
    *source = (Gen3Source){
        .id = id,
        .doc = g_steal_pointer(&doc),
        .events = source,
        .layout = layout,
        .world = world,
        .map = map_new(world->name, layout),
        .moved_objects = g_hash_table_new(NULL, NULL),
    };
    g_ptr_array_add(maps, source->map);
    g_ptr_array_add(tree->sources, source);
    name_source(tree, source);
    import_header(root, source, listing);
    copy_cells(source);
    if (!tree->draws_nothing)
        import_art(source);
}

static void read_group(Gen3Fields groups, Listing listing, GPtrArray *maps)
{
    const json_t *names = json_object_get(groups.json, listing.group);
    listing.loc = gen3_field_loc(groups, json_is_array(names) ? listing.group : "group_order");
    if (!json_is_array(names)) {
        diag_error(groups.tree->diags, listing.loc, "bad-field",
                   "the group '%s' has no list of maps", listing.group);
        diag_help(groups.tree->diags, "add the list, or take the group out of 'group_order'");
    }
    for (; listing.number < json_array_size(names); listing.number++) {
        listing.name = json_string_value(json_array_get(names, listing.number));
        if (listing.name && *listing.name)
            read_map(groups.tree, &listing, maps);
        else
            diag_error(groups.tree->diags, listing.loc, "bad-field",
                       "item %zu of '%s' should be a map's name in quotes", listing.number + 1,
                       listing.group);
    }
}

static void share_events(Gen3Tree *tree, Gen3Source *source)
{
    Gen3Fields root = gen3_root(tree, source->doc);
    const char *name = gen3_string_or(root, "shared_events_map", NULL);
    const Gen3Source *other = name ? g_hash_table_lookup(tree->sources_by_name, name) : NULL;
    if (other) {
        source->events = other;
        world_add_input(source->world->inputs, other->doc->path);
    } else if (name) {
        diag_error(tree->diags, gen3_field_loc(root, "shared_events_map"), "bad-field",
                   "there is no map called '%s' to share events with", name);
        diag_help(tree->diags, "name a folder of data/maps that map_groups.json lists");
    }
}

bool gen3_read_maps(Gen3Tree *tree, GPtrArray *maps)
{
    size_t errors = tree->diags->errors;
    const char *path = gen3_path(tree, "data/maps/map_groups.json");
    g_ptr_array_add(tree->inputs, (void *)path);
    g_autoptr(JsonDoc) doc = json_doc_read(path, (Loc){0}, NULL, tree->diags);
    if (!doc)
        return false;
    Gen3Fields groups = gen3_root(tree, doc);
    const json_t *order = json_object_get(doc->root, "group_order");
    for (size_t i = 0; i < json_array_size(order); i++) {
        const char *group = json_string_value(json_array_get(order, i));
        read_group(groups, (Listing){.group = group ? group : "", .group_number = i}, maps);
    }
    if (tree->diags->errors > errors)
        return false;
    if (maps->len == 0) {
        diag_error(tree->diags, gen3_field_loc(groups, "group_order"), "bad-field",
                   "no map is listed");
        return diag_help(tree->diags, "'group_order' names the groups, and each group its maps");
    }
    for (guint i = 0; i < tree->sources->len; i++)
        share_events(tree, tree->sources->pdata[i]);
    return tree->diags->errors == errors;
}

Gen3Source *gen3_find_source(const Gen3Tree *tree, const char *id)
{
    g_autofree char *full = g_str_has_prefix(id, "MAP_") ? NULL : g_strconcat("MAP_", id, NULL);
    Gen3Source *source = g_hash_table_lookup(tree->sources_by_id, id);
    return source || !full ? source : g_hash_table_lookup(tree->sources_by_id, full);
}

const char *gen3_help_for_map_id(const Gen3Tree *tree, const char *id)
{
    /* The prefix that all share would make any two short ids look alike. */
    g_autofree const char **ids = g_new0(const char *, tree->sources->len + 1);
    for (guint i = 0; i < tree->sources->len; i++)
        ids[i] = gen3_without_prefix(((const Gen3Source *)tree->sources->pdata[i])->id, "MAP_");
    const char *bare = gen3_without_prefix(id, "MAP_"), *closest = text_closest(bare, ids);
    g_autofree char *guess =
        closest ? g_strdup_printf("did you mean '%s%s'?", bare == id ? "" : "MAP_", closest) : NULL;
    return guess ? g_intern_string(guess) : "name the 'id' of a map that map_groups.json lists";
}

void gen3_report_map_id(Gen3Tree *tree, Loc loc, const char *id)
{
    /* The engine's names for no map. */
    if (!*id || g_str_has_suffix(id, "UNDEFINED") || g_str_has_suffix(id, "DYNAMIC") ||
        g_str_has_suffix(id, "NONE"))
        return;
    diag_warning(tree->diags, loc, "unknown-name", "there is no map called '%s'", id);
    diag_help(tree->diags, "%s", gen3_help_for_map_id(tree, id));
}

void gen3_import_connections(Gen3Tree *tree, Gen3Source *source)
{
    static const char *const directions[] = {"up", "down", "left", "right", "dive", "emerge", NULL};
    Gen3Fields entry;
    for (size_t i = 0; gen3_next_item(gen3_root(tree, source->doc), "connections", &i, &entry);) {
        const char *direction = gen3_string(entry, "direction"), *id = gen3_string(entry, "map");
        int side = text_lookup(direction, directions), offset = gen3_int(entry, "offset");
        const Gen3Source *to = gen3_find_source(tree, id);
        if (side < 0) {
            diag_error(tree->diags, gen3_field_loc(entry, "direction"), "bad-field",
                       "'%s' is not a connection's direction", direction);
            diag_suggest(tree->diags, direction, directions);
        } else if (!to) {
            world_map_add_lint(source->world, "bad-warp", gen3_field_loc(entry, "map"), -1, -1,
                               "this connection leads to '%s', and there is no such map", id)
                ->help = gen3_help_for_map_id(tree, id);
            gen3_withhold_proof(source, id);
        } else if (side <= MP_RIGHT) {
            Gen3Connection own = {(MpDir)side, to->map, offset};
            WorldConnection declared = {own.side, to->map->name, offset, gen3_loc(entry)};
            g_array_append_val(source->map->connections, own);
            g_array_append_val(source->world->connections, declared);
        } else if (source->map->underwater == (strcmp(directions[side], "emerge") == 0)) {
            source->map->dive_map = to->map;
        }
    }
}
