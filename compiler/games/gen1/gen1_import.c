/* Imports a Pokémon disassembly: one map for each header. */
#include "gen1_import.h"
#include "gen1_header.h"
#include "gen1_rules.h"
#include "text.h"

G_STATIC_ASSERT((int)GEN1_UP == MP_UP && (int)GEN1_DOWN == MP_DOWN && (int)GEN1_LEFT == MP_LEFT &&
                (int)GEN1_RIGHT == MP_RIGHT);

/* Indexed by Gen1Game. */
static const char *const titles[] = {"Red and Blue", "Yellow", "Japanese Red and Green"};

static void free_terrain(void *data)
{
    Gen1Terrain *gen1 = data;
    g_free(gen1->cells);
    g_array_unref(gen1->pairs);
    g_array_unref(gen1->spinners);
    g_bytes_unref(gen1->header);
    g_free(gen1);
}

static Gen1Terrain *attach_terrain(WorldMap *map)
{
    Gen1Terrain *gen1 = g_new0(Gen1Terrain, 1);
    map->game = &gen1_module;
    map->game_data = gen1;
    map->free_game_data = free_terrain;
    gen1->cells = g_new0(Gen1Cell, (size_t)(map->width + 2) * (map->height + 2));
    gen1->pairs = g_array_new(FALSE, FALSE, sizeof(Gen1StepRule));
    gen1->spinners = g_array_new(FALSE, FALSE, sizeof(Gen1SpinnerPath));
    return gen1;
}

static const NpcRules *npc_rules_of(const Gen1Tree *tree)
{
    if (tree->engine.across.sticks)
        return &gen1_jp_npc_rules;
    return tree->engine.down.sticks ? &gen1_en_npc_rules : &gen1_yellow_npc_rules;
}

static void import_header(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    map->rules = &gen1_rules;
    map->npc_rules = npc_rules_of(tree);
    map->own_transitions = true;
    map->id = (uint32_t)from->id;
    map->flags = (from->scripted ? MP_MAP_SCRIPTED : 0) |
                 (from->id >= tree->first_indoor_map ? MP_MAP_INDOOR : 0);
    map->grass_tile = from->tileset->grass == GEN1_NONE ? MP_NONE : (uint32_t)from->tileset->grass;
    map->tileset_size =
        (uint32_t)rgbds_value_or(tree->source, NULL, "MAP_TILESET_SIZE", GEN1_MAP_TILESET_SIZE);
    map->group = g_intern_string(tree->ids[from->id].group);
    map->music = g_intern_string(from->music);

    if (tree->ids[from->id].name)
        world_add_attribute(&map->attributes, "constant", tree->ids[from->id].name, false);
    world_add_attribute(&map->attributes, "tileset", from->tileset->name, false);
    for (size_t i = 0; i < G_N_ELEMENTS(from->sprite_sets); i++)
        if (from->sprite_sets[i].name)
            world_add_attribute(&map->attributes, "sprite_set", from->sprite_sets[i].name, true);

    for (MpDir side = MP_UP; side <= MP_RIGHT; side++) {
        const Gen1Connection *to = &from->connections[side];
        WorldConnection connection = {side, g_intern_string(to->label), 2 * to->offset, to->loc};
        if (to->label)
            g_array_append_val(map->connections, connection);
    }
    for (guint i = 0; i < from->wild->len; i++) {
        const Gen1Wild *wild = &g_array_index(from->wild, Gen1Wild, i);
        WorldEncounter encounter = {g_intern_static_string(wild->water ? "water" : "grass"),
                                    g_intern_string(wild->species), wild->rate, wild->level};
        g_array_append_val(map->encounters, encounter);
    }
}

static void say_npc_rules(const Gen1Tree *tree, const Settings *settings, Diags *diags)
{
    Loc loc = loc_at(tree->source->root, 0);
    if (settings->npc_rules.value)
        diag_note(diags, loc, "npc-rules", "read as Pokémon %s; walkers follow %s, as asked",
                  titles[tree->game], settings->npc_rules.value);
    else
        diag_note(diags, loc, "npc-rules",
                  "read as Pokémon %s; walkers follow %s (--npc-rules chooses others)",
                  titles[tree->game], npc_rules_of(tree)->name);
    if (tree->engine.directed_warps)
        diag_note(diags, loc, "directed-warps",
                  "each warp_event of this hack says how it fires, so warp_tile_ids.asm and "
                  "warp_carpet_tile_ids.asm are not read");
}

static void warn_of_missing_symbols(const RgbdsSymFile *symbols, Diags *diags)
{
    guint count = symbols->missing->len;
    if (count == 0)
        return;
    diag_warning(diags, loc_at(symbols->path, 0), "missing-symbol",
                 "the headers get 0 for %u label%s that this file lacks, starting with '%s'", count,
                 text_plural(count), (const char *)symbols->missing->pdata[0]);
    diag_help(diags, "build the ROM again, so that the symbols match the tree");
}

void import_gen1(const Source *source, const Settings *settings, World *world, Diags *diags)
{
    g_autoptr(Gen1Tree) tree =
        gen1_tree_read(source->path, settings_get(settings, "define").value, diags);
    Setting sym = settings_get(settings, "sym");
    g_autoptr(RgbdsSymFile) symbols =
        sym.value ? rgbds_sym_file_read(sym.value, sym.loc, diags) : NULL;
    if (!tree)
        return;

    for (guint i = 0; i < tree->maps->len; i++) {
        const Gen1Map *from = g_ptr_array_index(tree->maps, i);
        WorldMap *map =
            world_map_new(from->label, from->loc, 2 * from->width, 2 * from->height, diags);
        if (!map)
            continue;
        attach_terrain(map)->header = gen1_header_encode(from, symbols);
        import_header(tree, from, map);
        gen1_import_cells(tree, from, map);
        world_add_input(map->inputs, from->tileset->image);
        if (!settings->draws_nothing)
            gen1_import_art(from, map);
        gen1_import_warps(tree, from, map);
        gen1_import_objects(tree, from, map);
        gen1_import_limits(tree, from, map);
        gen1_import_slips(tree, from, map);
        g_ptr_array_add(world->maps, map);
    }
    world_add_inputs(world->inputs, tree->source->inputs);
    if (symbols) {
        world_add_input(world->inputs, symbols->path);
        warn_of_missing_symbols(symbols, diags);
    }
    say_npc_rules(tree, settings, diags);
}
