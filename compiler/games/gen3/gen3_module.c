/* Pokémon Emerald, FireRed and the Emerald expansion, from a decompilation, with no build. */
#include "gen3_moves.h"
#include "gen3_scripts.h"
#include "project.h"

static ProbeResult probe(const char *path)
{
    /* Two, so that a tree which lacks one is still known, and is told so. */
    static const char *const files[] = {"data/maps/map_groups.json", "data/layouts/layouts.json",
                                        NULL};
    return probe_finds_any(path, files) ? PROBE_CERTAIN : PROBE_NOT_MINE;
}

static GHashTable *new_table(GDestroyNotify free_key, GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, free_key, free_value);
}

static Gen3Tree tree_new(const char *root, Diags *diags)
{
    return (Gen3Tree){
        .root = root,
        .diags = diags,
        .inputs = g_ptr_array_new(),
        .decls = cdecl_new(),
        .behaviour_names = g_hash_table_new(NULL, NULL),
        .behaviours = g_hash_table_new(NULL, NULL),
        .layout_entries = new_table(NULL, NULL),
        .layouts = new_table(NULL, (GDestroyNotify)gen3_layout_free),
        .tilesets = new_table(g_free, (GDestroyNotify)gen3_tilesets_free),
        .sources = g_ptr_array_new_with_free_func((GDestroyNotify)gen3_source_free),
        .sources_by_id = new_table(NULL, NULL),
        .sources_by_name = new_table(NULL, NULL),
        .lost_scripts = g_hash_table_new(NULL, NULL),
        .movement_types = new_table(NULL, g_free),
    };
}

static void tree_clear(Gen3Tree *tree)
{
    GHashTable *tables[] = {tree->behaviour_names, tree->behaviours,      tree->layout_entries,
                            tree->layouts,         tree->tilesets,        tree->sources_by_id,
                            tree->sprites,         tree->sources_by_name, tree->movement_types,
                            tree->lost_scripts};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_clear_pointer(&tables[i], g_hash_table_unref);
    g_ptr_array_unref(tree->sources);
    g_ptr_array_unref(tree->inputs);
    gen3_scripts_free(tree->scripts);
    json_doc_free(tree->layouts_doc);
    cdecl_free(tree->decls);
}

static void free_terrain(void *data)
{
    Gen3Terrain *terrain = data;
    g_ptr_array_unref(terrain->all_maps);
    g_free(terrain);
}

/* For `walk`, and for engines: digit n is the level of a player on foot at elevation n. */
static void describe_levels(const Gen3Source *source)
{
    char digits[ELEVATION_COUNT + 1] = {0};
    for (int i = 0; i < ELEVATION_COUNT; i++)
        digits[i] = (char)('0' + source->map->levels[i]);
    world_add_attribute(&source->world->attributes, "elevation_levels", digits, false);
}

/* Each stage needs the one before it to be done for every map. */
static void import_events(Gen3Tree *tree)
{
    void (*const stages[])(Gen3Tree *, Gen3Source *) = {
        gen3_check_spelling, gen3_import_connections, gen3_import_warps,
        gen3_apply_scripts,  gen3_settle_warps,       gen3_import_objects};
    tree->scripts = gen3_scripts_read(tree);
    gen3_read_c_once(tree, "include/constants/event_objects.h"); /* It has some local ids. */
    gen3_read_sprites(tree);
    for (size_t stage = 0; stage < G_N_ELEMENTS(stages); stage++)
        for (guint i = 0; i < tree->sources->len; i++)
            stages[stage](tree, tree->sources->pdata[i]);
    gen3_import_starts(tree);
}

static void import_maps(Gen3Tree *tree, World *world)
{
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func((GDestroyNotify)gen3_map_free);
    gen3_read_tileset_symbols(tree);
    if (!gen3_read_maps(tree, maps))
        return;
    import_events(tree);
    gen3_find_levels(maps);
    gen3_report_unknown_behaviours(tree);
    for (guint i = 0; i < tree->sources->len; i++) {
        Gen3Source *source = tree->sources->pdata[i];
        gen3_import_cells(source);
        gen3_check_map(tree, source);
        describe_levels(source);
        Gen3Terrain terrain = {source->map, g_ptr_array_ref(maps)};
        source->world->game_data = g_memdup2(&terrain, sizeof terrain);
        source->world->free_game_data = free_terrain;
        g_ptr_array_add(world->maps, g_steal_pointer(&source->world));
    }
    diag_note(tree->diags, loc_at(tree->root, 0), "read-as", "read as %s", tree->title);
}

static void import_game(const Source *source, const Settings *settings, World *world, Diags *diags)
{
    Gen3Tree tree = tree_new(source->path, diags);
    tree.draws_nothing = settings->draws_nothing;
    if (gen3_read_engine(&tree) && gen3_read_layouts(&tree))
        import_maps(&tree, world);
    world_add_inputs(world->inputs, tree.inputs);
    tree_clear(&tree);
}

static const SourceHint hints[] = {
    {".gba", "Pokémon is read from a decompilation, such as pret/pokeemerald: name its folder"},
    {".pory", "name the top folder of the decompilation"},
    {0},
};

#define NARROW_ITS_RANGE "change its movement_type, or lower movement_range_x or movement_range_y"

static const GameAdvice advice[] = {
    {"soft-lock", NARROW_ITS_RANGE},
    {"pin", NARROW_ITS_RANGE},
    {"npc-stuck", "lower its movement_range_x or movement_range_y"},
    {"npc-misplaced", "objects are moved in Porymap's Events tab"},
    {"trap", "look at collision and elevation, in Porymap's Collision tab"},
    {"blocked-door", "an object with a flag can be hidden"},
    {"dead-warp", "its metatile needs a behaviour such as MB_ANIMATED_DOOR or MB_SOUTH_ARROW_WARP, "
                  "and its elevation must be 0 or the player's"},
    {"door-mismatch", "dest_warp_id is the place of a warp in that map's warp_events, from 0"},
    {"connection-mismatch", "Porymap keeps both offsets in step with 'Mirror to Connecting Maps'"},
    {0},
};

static const GameRewording rewordings[] = {
    {"add a 'warp' or 'exit' object, or let 'mapc init' find your own door objects",
     "add an entry to warp_events or connections, unless a script leads out"},
    {"leave it out of the sources", "take it out of map_groups.json"},
    {"mark it removable", "give it a flag"},
    {0},
};

const GameModule gen3_module = {
    .name = "gen3",
    .source_help = "a Pokemon Gen 3 decompilation",
    .probe = probe,
    .hints = hints,
    .import_game = import_game,
    .rule_sets = (const RuleSet *const[]){&gen3_rules, NULL},
    .edits = EDIT_WALKER_AXIS | EDIT_WALKER_HOME,
    .fix_words = {.up_down = "MOVEMENT_TYPE_WANDER_UP_AND_DOWN",
                  .left_right = "MOVEMENT_TYPE_WANDER_LEFT_AND_RIGHT",
                  .home = "its x and y in object_events"},
    .advice = advice,
    .rewordings = rewordings,
    .init_settings = "# This is a Pokémon decompilation. Its own headers say how it moves.\n"
                     "sources: [.]\n",
};
