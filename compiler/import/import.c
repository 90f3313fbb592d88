/* Runs each game's importer, and applies the settings that hold for every game. */
#include "import.h"

#include <string.h>

#include "layers.h"
#include "map_names.h"
#include "parallel.h"
#include "story_settings.h"
#include "text.h"

typedef struct MapFiles {
    const GArray *sources;
    ImportMapFile read;
    void *context;
    WorldMap **maps; /* By source. */
} MapFiles;

static void read_map_file(void *context, size_t index, Diags *diags)
{
    const MapFiles *files = context;
    const Source *source = &g_array_index(files->sources, Source, index);
    WorldMap *map = files->maps[index] = files->read(files->context, source, diags);
    if (map)
        map->source_order = source->order;
}

void import_map_files(const Import *import, const GArray *sources, ImportMapFile read,
                      void *context, Diags *diags)
{
    g_autofree WorldMap **maps = g_new0(WorldMap *, sources->len);
    parallel_for(sources->len, import->jobs, read_map_file,
                 &(MapFiles){sources, read, context, maps}, diags);
    for (guint i = 0; i < sources->len; i++)
        if (maps[i])
            g_ptr_array_add(import->world->maps, maps[i]);
    map_names_tell_apart(import->world->maps, diags);
}

/* The game that reads a source: its own, unless a preset takes that one's sources over. */
static const GameModule *reader_of(const Import *import, const Source *source)
{
    const GameModule *preset = import->preset_game;
    bool taken = preset && g_strcmp0(preset->preset_takes_over, source->game->name) == 0;
    return taken ? preset : source->game;
}

static void run_importer(const Import *import, const GameModule *game, const GArray *all,
                         Diags *diags)
{
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    for (guint i = 0; i < all->len; i++) {
        const Source *source = &g_array_index(all, Source, i);
        if (source->game && reader_of(import, source) == game)
            g_array_append_val(sources, *source);
    }
    World *world = import->world;
    guint first = world->maps->len;
    if (game->import_files && sources->len > 0)
        game->import_files(import, sources, diags);
    for (guint i = 0; game->import_game && i < sources->len; i++)
        game->import_game(&g_array_index(sources, Source, i), import->settings, world, diags);
    for (guint i = first; i < world->maps->len; i++)
        world_map(world, i)->game = game;
}

static int compare_source_order(const void *a, const void *b)
{
    const WorldMap *left = *(WorldMap *const *)a, *right = *(WorldMap *const *)b;
    if (left->source_order == right->source_order)
        return 0;
    return left->source_order < right->source_order ? -1 : 1;
}

static void run_importers(const Import *import, const Project *project, Diags *diags)
{
    for (guint i = 0; i < project->sources->len; i++) {
        const Source *source = &g_array_index(project->sources, Source, i);
        if (source->game)
            continue;
        diag_error(diags, loc_at(source->path, 0), "bad-source",
                   "a built pack cannot be combined with other sources");
        diag_help(diags, "name the pack alone, or the maps that it was built from");
    }
    for (GameTable game = project->games; *game; game++)
        run_importer(import, *game, project->sources, diags);
    g_ptr_array_sort(import->world->maps, compare_source_order); /* GLib's sort is stable. */
}

static void check_names(const World *world, Diags *diags)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < world->maps->len; i++) {
        WorldMap *map = world_map(world, i);
        g_autofree char *folded = text_fold(map->name);
        const WorldMap *first = g_hash_table_lookup(by_name, folded);
        if (!first) {
            g_hash_table_insert(by_name, g_steal_pointer(&folded), map);
            continue;
        }
        diag_error(diags, map->loc, "duplicate-map", "two maps are called '%s': this one and '%s'",
                   map->name, first->loc.file);
        diag_help(diags, "%s, so rename one, or list it under 'exclude' in mapc.yaml",
                  first->name == map->name ? "warps find maps by name"
                                           : "Windows and macOS would give their outputs one name");
    }
}

static bool add_start(World *world, Setting start)
{
    g_autofree char *name = g_strdup(start.value);
    int x, y;
    bool has_cell = text_split_place(name, &x, &y);
    for (guint i = 0; has_cell && i < world->maps->len; i++) {
        WorldMap *map = world_map(world, i);
        if (strcmp(map->name, name) != 0 || MAX(abs(x / 2), abs(y / 2)) > INT_MAX / 4 ||
            !world_cell(map, x - map->origin_x, y - map->origin_y))
            continue;
        world_map_add_object(map, MP_OBJECT_START, x - map->origin_x, y - map->origin_y, start.loc);
        return true;
    }
    return false;
}

static void refuse_rules(WorldMap *map, Diags *diags)
{
    diag_skipped(diags, map->loc, "wrong-rules", SKIPPED_OBJECT,
                 "the rules '%s' need their own game's tables, so this map was read by its layers",
                 map->rules->name);
    diag_on_map(diags, map->name, -1, -1);
    diag_help(diags,
              "choose the rules 'layers'; 'npc_rules' and 'map_tileset_size' work on any map");
    map->rules = &layers_rules;
}

static bool owns_rules(const GameModule *game, const RuleSet *rules)
{
    for (const RuleSet *const *each = game->rule_sets; each && *each; each++)
        if (*each == rules)
            return true;
    return false;
}

static void choose_rules(const Import *import, WorldMap *map, Diags *diags)
{
    if (import->rules || !map->rules)
        map->rules = import->rules ? import->rules : &layers_rules;
    if (import->npc_rules || !map->npc_rules)
        map->npc_rules = import->npc_rules ? import->npc_rules : &plain_npc_rules;
    if (map->rules->needs_game_data && !owns_rules(map->game, map->rules))
        refuse_rules(map, diags);
}

static void set_title(WorldMap *map, const char *title)
{
    for (guint i = map->attributes->len; i-- > 0;)
        if (g_str_equal(g_array_index(map->attributes, WorldAttribute, i).key, "title"))
            g_array_remove_index(map->attributes, i);
    world_add_attribute(&map->attributes, "title", title, false);
}

static void add_titles(const Import *import, Diags *diags)
{
    const GArray *titles = import->settings->titles;
    guint count = import->world->maps->len;
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++)
        names[i] = world_map(import->world, i)->name;
    for (guint i = 0; titles && i < titles->len; i++) {
        const MapTitle *given = &g_array_index(titles, MapTitle, i);
        int index = text_lookup(given->map, names);
        if (index >= 0) {
            set_title(world_map(import->world, (uint32_t)index), given->title.value);
        } else if (!import->settings->borrowed) {
            diag_warning(diags, given->title.loc, "unknown-map", "there is no map called '%s'",
                         given->map);
            diag_suggest(diags, given->map, names);
        }
    }
}

static void choose_upper_level(WorldMap *map, int level)
{
    if (level != 0 && !(map->flags & MP_MAP_LEVEL_1_UPPER))
        map->flags |= level == 1 ? MP_MAP_LEVEL_1_UPPER : MP_MAP_LEVEL_2_UPPER;
}

static void apply_settings(const Import *import, Diags *diags)
{
    World *world = import->world;
    story_settings_apply(import, diags);
    for (guint i = 0; i < world->maps->len; i++) {
        world_map_settle(world_map(world, i));
        choose_upper_level(world_map(world, i), import->settings->upper_level);
        choose_rules(import, world_map(world, i), diags);
        if (import->settings->diagonals)
            world_map(world, i)->diagonals = true;
    }
    world->holds_every_ability =
        import->preset_game && import->preset_game->preset_holds_every_ability;
    add_titles(import, diags);
    Setting start = import->settings->start;
    if (start.value && !add_start(world, start)) {
        diag_error(diags, start.loc, "bad-setting", "the start '%s' is no cell of any map",
                   start.value);
        diag_help(diags, "write it as MAP:X,Y, counting cells from 0");
    }
}

static void read_choices(Import *import, GameTable games, Diags *diags)
{
    const Settings *settings = import->settings;
    const Choices *rules = &import->rule_choices, *npc_rules = &import->npc_rule_choices;
    g_auto(Choices) presets = choices_of_presets(games);
    int index = setting_choose(settings->rules, "rule set", rules->names, diags);
    import->rules = index < 0 ? NULL : rules->items[index];
    index = setting_choose(settings->npc_rules, "NPC rule set", npc_rules->names, diags);
    import->npc_rules = index < 0 ? NULL : npc_rules->items[index];
    index = setting_choose(settings->preset, "preset", presets.names, diags);
    import->preset = index < 0 ? NULL      : presets.items[index];
    import->preset_game = index < 0 ? NULL : presets.games[index];
}

static void report_no_maps(const Project *project, Diags *diags)
{
    g_autofree char *sources = game_table_source_help(project->games);
    diag_error(diags, (Loc){0}, "no-maps",
               "none of the files that were found, such as '%s', is a map",
               g_array_index(project->sources, Source, 0).path);
    diag_help(diags, "mapc reads %s", sources);
}

World *import_world(const Project *project, int jobs, Diags *diags)
{
    size_t errors = diags->errors;
    g_autoptr(World) world = world_new();
    g_auto(Choices) rules = choices_of_rules(project->games);
    g_auto(Choices) npc_rules = choices_of_npc_rules(project->games);
    Import import = {.settings = &project->settings,
                     .world = world,
                     .folders = project->folders,
                     .jobs = jobs,
                     .rule_choices = rules,
                     .npc_rule_choices = npc_rules};
    read_choices(&import, project->games, diags);
    if (diags->errors > errors)
        return NULL;

    run_importers(&import, project, diags);
    check_names(world, diags);
    if (diags->errors == errors && world->maps->len == 0)
        report_no_maps(project, diags);
    if (diags->errors == errors)
        apply_settings(&import, diags);
    return diags->errors == errors ? g_steal_pointer(&world) : NULL;
}
