/* The first stages, from a request to an open pack. */
#include "game.h"

#include <assert.h>
#include <string.h>

#include "file.h"
#include "games.h"
#include "import.h"
#include "mp_layout.h"
#include "pack_writer.h"
#include "parallel.h"
#include "progress.h"
#include "story_text.h"
#include "text.h"

const char *const fail_on_names[] = {"error", "warning", "never", NULL};

GameTable game_table(void)
{
    return all_games;
}

static const Source *first_source(const Project *project)
{
    return &g_array_index(project->sources, Source, 0);
}

static bool compile(Game *game, Diags *diags)
{
    const Settings *settings = &game->project->settings;
    game->world = import_world(game->project, game->jobs, diags);
    if (!game->world)
        return false;

    LinkOptions options = {
        .push_is_obstacle = settings->push_is_obstacle,
        .single_map = game->project->single_map,
        .assumed = settings->abilities,
        .without = settings->without,
        .assume_all = game->world->holds_every_ability,
    };
    game->linker = linker_new(game->world, &options, diags);
    game->memory = game->linker ? pack_compile(game->linker, game->jobs, &game->pack, diags) : NULL;
    assert(!game->memory || mp_records_are_sound(&game->pack));
    return game->memory;
}

static bool read_pack(Game *game, Diags *diags)
{
    size_t size;
    char *bytes = file_read(first_source(game->project)->path, (Loc){0}, &size, diags);
    if (!bytes)
        return false;
    game->memory = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(game->memory, bytes);
    MpStatus status = mp_open(&game->pack, bytes, size);
    if (status == MP_OK)
        return true;
    diag_error(diags, loc_at(first_source(game->project)->path, 0), "bad-pack", "%s",
               mp_status_text(status));
    return diag_help(diags, status == MP_NEWER_FORMAT ? "read it with a newer mapc"
                                                      : "make it again with 'mapc build'");
}

static bool pack_has_rules(const Game *game, const ProjectRequest *asked, Diags *diags)
{
    for (uint32_t i = 0; i < game->pack.map_count; i++) {
        MpMap map = mp_map(&game->pack, i);
        const char *rules = map.strings + map.header->rules;
        const char *npc_rules = map.strings + map.header->npc_rules;
        if ((!asked->rules || text_same(asked->rules, rules)) &&
            (!asked->npc_rules || text_same(asked->npc_rules, npc_rules)))
            continue;
        diag_error(diags, loc_at(first_source(game->project)->path, 0), "bad-source",
                   "this pack was built with other rules: %s has %s and %s", map.name, rules,
                   npc_rules);
        return diag_help(diags, "give --rules and --npc-rules to the build that makes it");
    }
    return true;
}

static MpAbilities find_abilities(const Game *game, const GPtrArray *names, Diags *diags)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (uint32_t number = 1; number <= game->pack.ability_count; number++)
        g_ptr_array_add(known, (void *)mp_ability_name(&game->pack, number));
    for (uint32_t name = game->pack.ability_count;
         name < game->pack.sections[MP_SECTION_NAMES].count; name++)
        g_ptr_array_add(known, (void *)story_text_name(&game->pack, name));
    g_ptr_array_add(known, NULL);

    MpAbilities found = 0;
    for (guint i = 0; names && i < names->len; i++) {
        int index = text_lookup(names->pdata[i], (const char *const *)known->pdata);
        if (index >= 0 && (uint32_t)index < game->pack.ability_count) {
            found |= (MpAbilities)1 << index;
        } else if (index < 0 && !game->project->single_map) {
            diag_warning(diags, (Loc){0}, "unknown-ability", "no cell asks for the ability '%s'",
                         (const char *)names->pdata[i]);
            diag_suggest(diags, names->pdata[i], (const char *const *)known->pdata);
        }
    }
    return found;
}

static void grant_abilities(Game *game, Diags *diags)
{
    const Settings *settings = &game->project->settings;
    MpAbilities with = find_abilities(game, settings->abilities, diags);
    game->without = find_abilities(game, settings->without, diags);
    game->player.abilities = (with | mp_assumed_abilities(&game->pack)) & ~game->without;
}

uint32_t game_find_map(const Game *game, const char *name, Loc loc, Diags *diags)
{
    uint32_t index = mp_find_map(&game->pack, name);
    if (index != MP_NONE)
        return index;

    g_autofree const char **names = g_new0(const char *, game->pack.map_count + 1);
    for (uint32_t i = 0; i < game->pack.map_count; i++)
        names[i] = mp_map(&game->pack, i).name;
    index = (uint32_t)text_lookup(name, names);
    if (index == MP_NONE) {
        diag_error(diags, loc, "unknown-map", "there is no map called '%s'", name);
        diag_suggest(diags, name, names);
    }
    return index;
}

static void select_pattern(Game *game, const char *pattern, Diags *diags)
{
    bool any = false;
    for (uint32_t i = 0; i < game->pack.map_count; i++)
        if (text_matches(pattern, mp_map(&game->pack, i).name))
            any = game->selected[i] = true;
    uint32_t index = any ? MP_NONE : game_find_map(game, pattern, (Loc){0}, diags);
    if (index != MP_NONE)
        game->selected[index] = true;
}

static void select_maps(Game *game, char **requests, Diags *diags)
{
    game->partial = requests && *requests;
    game->selected = g_new(bool, game->pack.map_count);
    for (uint32_t i = 0; i < game->pack.map_count; i++)
        game->selected[i] = !game->partial;

    for (; game->partial && *requests; requests++) {
        uint32_t exact = mp_find_map(&game->pack, *requests); /* A name may hold a comma. */
        if (exact != MP_NONE) {
            game->selected[exact] = true;
            continue;
        }
        g_auto(GStrv) patterns = g_strsplit(**requests ? *requests : " ", ",", -1);
        for (char **pattern = patterns; *pattern; pattern++)
            select_pattern(game, g_strstrip(*pattern), diags);
    }
}

static const char *title_of(const Project *project)
{
    if (project->settings.title.value)
        return project->settings.title.value;
    const char *path = project->single_map ? first_source(project)->path : project->root;
    g_autofree char *absolute = file_absolute(path);
    return file_stem(absolute);
}

bool game_load(Game *game, const GameRequest *request, Diags *diags)
{
    size_t errors = diags->errors;
    *game = (Game){.jobs = request->jobs ? request->jobs : (int)g_get_num_processors()};
    parallel_set_jobs(game->jobs);
    game->project = project_open(&request->project, all_games, diags);
    if (!game->project)
        return false;
    int fail_on =
        setting_choose(game->project->settings.fail_on, "level to fail on", fail_on_names, diags);
    game->fail_on = fail_on < 0 ? FAIL_ON_ERROR : (FailOn)fail_on;
    game->title = title_of(game->project);

    bool is_pack = game->project->sources->len == 1 && !first_source(game->project)->game;
    if (diags->errors > errors || !(is_pack ? read_pack(game, diags) : compile(game, diags)) ||
        (is_pack && !pack_has_rules(game, &request->project, diags)))
        return false;

    report_init(&game->report, game->pack.map_count);
    grant_abilities(game, diags);
    select_maps(game, request->maps, diags);
    return diags->errors == errors;
}

void game_clear(Game *game)
{
    g_clear_pointer(&game->report.progress, progress_free);
    report_clear(&game->report);
    g_free(game->selected);
    g_clear_pointer(&game->memory, g_ptr_array_unref);
    g_clear_pointer(&game->linker, linker_free);
    g_clear_pointer(&game->world, world_free);
    g_clear_pointer(&game->project, project_free);
    *game = (Game){0};
}

EmitInput game_emit_input(const Game *game)
{
    return (EmitInput){&game->pack,  game->world, &game->report,
                       game->player, game->title, game->jobs};
}
