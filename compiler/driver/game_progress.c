/* Runs the progress proof with the settings' names, and points each finding at its thing's line. */
#include "game_progress.h"

#include "progress.h"
#include "story_text.h"
#include "thing.h"

static const char start_help[] = "add a 'start' object, or 'start: MAP:X,Y' in mapc.yaml";

bool game_progress_is_possible(const Game *game, Diags *diags)
{
    size_t errors = diags->errors;
    if (!progress_has_start(&game->pack)) {
        diag_error(diags, (Loc){0}, "no-start", "the game has no start");
        diag_help(diags, "%s", start_help);
    }
    if (!progress_has_goal(&game->pack)) {
        diag_error(diags, (Loc){0}, "no-goal", "the game has no goal");
        diag_help(diags, "add a 'goal' object, or 'goal: MAP:X,Y' in mapc.yaml");
    }
    return diags->errors == errors;
}

/* The pack has a map's things in the world's order, and then cutscenes that are only objects. */
static Loc locate_thing(const Game *game, uint32_t index)
{
    const MpThing *thing = story_text_thing(&game->pack, index);
    const WorldMap *map = world_map(game->world, thing->map);
    uint32_t own = index - story_text_things_of(&game->pack, thing->map).first;
    return own < world_thing_count(map) ? world_thing(map, own)->loc
                                        : world_object(map, thing->object)->loc;
}

static void add_finding(Game *game, const ProgressFinding *found)
{
    MpMap map = mp_map(&game->pack, found->map);
    Finding *finding = finding_add(&game->report.maps[found->map], found->code, &map, found->cell,
                                   "%s", found->message);
    finding->help = g_strdup(found->help);
    if (found->code == FINDING_DEAD_END)
        finding->path = &game->report.progress->witness;
    if (found->thing == MP_NONE)
        return;
    const MpThing *thing = story_text_thing(&game->pack, found->thing);
    if (thing->map == found->map)
        finding->object = thing->object;
    if (game->world)
        finding->loc = locate_thing(game, found->thing);
}

/* A warp to a map that is not loaded would pass for a wall. */
static bool is_part_of_a_game(const Game *game)
{
    const MpSection *section = &game->pack.sections[MP_SECTION_OBJECTS];
    const MpObject *objects = section->records;
    for (uint32_t i = 0; i < section->count && game->project->single_map; i++)
        if (objects[i].flags & MP_OBJECT_OUTSIDE)
            return true;
    bool has_settings = game->project->inputs->len > 0;
    return has_settings && game->project->settings.borrowed && !progress_has_start(&game->pack);
}

/* The progress proof knows whether the player needs a way back. */
static void soften_traps(Report *report)
{
    for (uint32_t map = 0; map < report->map_count; map++)
        for (guint i = 0; i < report->maps[map].findings->len; i++)
            if (finding_at(&report->maps[map], i)->code == FINDING_TRAP)
                finding_at(&report->maps[map], i)->severity = SEVERITY_NOTE;
}

void game_progress(Game *game, uint64_t budget, bool asked, Diags *diags)
{
    if (!progress_has_goal(&game->pack))
        return;
    if (!asked && is_part_of_a_game(game)) {
        diag_note(diags, (Loc){0}, "progress-left-out",
                  "only a part of the game is loaded, so its progress is not proved");
        return;
    }
    if (!progress_has_start(&game->pack)) {
        diag_skipped(diags, (Loc){0}, "no-start", SKIPPED_FILE,
                     "the game has a goal but no start, so its progress is not proved");
        diag_help(diags, "%s", start_help);
        return;
    }

    const Settings *settings = &game->project->settings;
    Progress *progress = game->report.progress = progress_prove(
        &game->pack, &(ProgressOptions){settings->abilities, settings->without, budget});
    soften_traps(&game->report);
    for (guint i = 0; i < progress->findings->len; i++) {
        const ProgressFinding *finding = &g_array_index(progress->findings, ProgressFinding, i);
        if (game->selected[finding->map])
            add_finding(game, finding);
    }
}
