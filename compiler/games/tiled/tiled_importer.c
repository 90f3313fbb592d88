/* The Tiled importer's entry points: one map, one .world, and what follows once all are in. */
#include "tiled_importer.h"

#include <stdatomic.h>

#include "file.h"
#include "text.h"
#include "tiled_import.h"
#include "tiled_slips.h"
#include "tuxemon.h"

/* Shares tilesets, templates and class defaults between maps, and between threads. */
typedef struct TiledImporter {
    const Import *import;
    const Settings *settings;
    TiledCache *cache;
    bool tuxemon;
    atomic_uint uses;
} TiledImporter;

static const char *word_of(const Terms *terms, Term term)
{
    return terms_have(terms, term) ? g_intern_string(terms->at[term].value) : NULL;
}

static void read_map_properties(TiledImport *import, const Import *run)
{
    WorldMap *map = import->map;
    const Terms *terms = &import->terms;
    terms_gather(import->settings, &import->source->traits, &import->terms);
    int rules = terms_choice(terms, TERM_RULES, run->rule_choices.names, import->diags);
    int npc_rules = terms_choice(terms, TERM_NPC_RULES, run->npc_rule_choices.names, import->diags);
    /* The settings' choice is needed already, as the size of a tileset depends on it. */
    map->rules = run->rules ? run->rules : run->rule_choices.items[MAX(rules, 0)];
    map->npc_rules = run->npc_rule_choices.items[MAX(npc_rules, 0)];
    map->group = word_of(terms, TERM_GROUP);
    map->music = word_of(terms, TERM_MUSIC);
    terms_add_accepted(terms, &map->attributes);
}

static void copy_provenance(const TiledMap *source, WorldMap *map)
{
    map->origin_x = source->origin_x;
    map->origin_y = source->origin_y;
    map->tile_width = source->tile_width;
    map->tile_height = source->tile_height;
    world_add_inputs(map->inputs, source->inputs);
    for (guint i = 0; i < source->layers->len && map->row_lines->len == 0; i++)
        if (tiled_layer(source, i)->row_lines)
            g_array_append_vals(map->row_lines, tiled_layer(source, i)->row_lines, map->height);
}

static WorldMap *import_tiled_map(void *context, const Source *source, Diags *diags)
{
    TiledImporter *importer = context;
    g_autoptr(TiledMap) tiled = tiled_map_read(importer->cache, source->path, source->found, diags);
    g_autoptr(WorldMap) map = tiled ? world_map_new(file_stem(source->path), tiled->loc,
                                                    tiled->width, tiled->height, diags)
                                    : NULL;
    if (!map)
        return NULL;

    g_auto(Diags) own = {0};
    TiledImport import = {.settings = importer->settings,
                          .source = tiled,
                          .map = map,
                          .cover = cover_new(tiled, &own),
                          .diags = &own};
    copy_provenance(tiled, map);
    read_map_properties(&import, importer->import);
    if (importer->tuxemon) {
        tuxemon_import_cells(&import);
        tuxemon_import_events(&import);
    } else {
        tiled_import_cells(&import);
        if (!own.errors)
            slips_in_walls(map, &own);
    }
    cover_clear(&import.cover);
    map->art = importer->settings->no_art ? NULL : tiled_art(tiled);

    atomic_fetch_or(&importer->uses, import.uses);
    diags_append(diags, &own);
    return own.errors ? NULL : g_steal_pointer(&map);
}

static void report_conventions(unsigned uses, Diags *diags)
{
    static const char *const others[] = {"tile layers named collision",
                                         "object layers named collision", "the class collision",
                                         "tile collision shapes"};
    if (!uses) {
        diag_warning(diags, (Loc){0}, "no-movement-rules",
                     "found no movement rules or collision conventions, so every tile is floor");
        diag_help(diags, "give wall tiles the bool property 'collides'; or run 'mapc init', which "
                         "lists your game's own names in a mapc.yaml");
    }
    if (!(uses & ~(1U << CONVENTION_OURS)))
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (int bit = 0; bit < CONVENTION_OURS; bit++) {
        if (!(uses >> bit & 1))
            continue;
        g_string_append(list, list->len ? ", " : "");
        if (bit < CONVENTION_TILE_LAYER)
            g_string_append_printf(list, "'%s'", term_names[bit]);
        else
            g_string_append(list, others[bit - CONVENTION_TILE_LAYER]);
    }
    diag_note(diags, (Loc){0}, "conventions", "walls were read from %s", list->str);
}

static bool is_tiled(const WorldMap *map)
{
    return map->tile_width > 0;
}

/* A game made on Windows may name its maps' files in any letter case. */
static void correct_map_names(const World *world, GHashTable *by_name)
{
    g_autoptr(GHashTable) folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < world->maps->len; i++) {
        const char *name = world_map(world, i)->name;
        g_hash_table_insert(folded, text_fold(name), (void *)name);
    }
    for (guint i = 0; i < world->maps->len; i++) {
        const WorldMap *map = world_map(world, i);
        for (guint j = 0; is_tiled(map) && j < map->objects->len; j++) {
            WorldObject *object = world_object(map, j);
            if (!object->to_map || g_hash_table_contains(by_name, object->to_map))
                continue;
            g_autofree char *key = text_fold(object->to_map);
            const char *name = g_hash_table_lookup(folded, key);
            object->to_map = name ? name : object->to_map;
        }
    }
}

/* Says which conventions were found. */
static void tiled_importer_finish(TiledImporter *importer, World *world, Diags *diags)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    guint tiled_maps = 0;
    for (guint i = 0; i < world->maps->len; i++) {
        WorldMap *map = world_map(world, i);
        g_hash_table_insert(by_name, (void *)map->name, map);
        tiled_maps += is_tiled(map);
    }
    if (importer->tuxemon) {
        tuxemon_finish(world, by_name);
        return;
    }
    correct_map_names(world, by_name);
    if (tiled_maps == 0)
        return;
    if (!importer->settings->borrowed)
        terms_report_unmet_aliases(importer->settings, diags);
    report_conventions(importer->uses, diags);
}

void tiled_import_files(const Import *import, const GArray *sources, Diags *diags)
{
    size_t errors = diags->errors;
    terms_check_aliases(import->settings, diags);
    if (diags->errors > errors)
        return;

    bool tuxemon = import->preset_game && import->preset_game->preset_takes_over;
    /* Tuxemon never reads its worlds. */
    g_autoptr(TiledSources) files = tiled_sources_open(import, sources, !tuxemon, diags);
    TiledImporter importer = {import, import->settings, files->cache, tuxemon, 0};
    tiled_sources_import(files, import_tiled_map, &importer, diags);
    if (diags->errors > errors)
        return;
    if (!tuxemon)
        tiled_sources_connect(files, diags);
    tiled_importer_finish(&importer, import->world, diags);
}
