/* Checks each map in parallel and then the whole world; settles what is to be reported; and looks
 * for fixes to that alone. */
#include "game_check.h"

#include "baseline.h"
#include "check.h"
#include "fix.h"
#include "game_progress.h"
#include "input_findings.h"
#include "parallel.h"
#include "portable_path.h"
#include "triage.h"

typedef struct Checks {
    Game *game;
    CheckOptions options;
    Triage triage;
    Baseline *baseline; /* Or NULL. */
    uint64_t fix_allowance;
} Checks;

/* The ability that stands for what a map's scripts open. Checks hold it unless told not to, since
 * the story opens those ways sooner or later; a route or a walk does not. */
static MpAbilities script_ability(const Game *game, uint32_t index)
{
    MpMap map = mp_map(&game->pack, index);
    const char *name = mp_attribute(&map, NULL, "script_ability");
    return name ? mp_ability(&game->pack, name) & ~game->without : 0;
}

static void settle(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    const Checks *checks = context;
    Game *game = checks->game;
    if (!game->selected[index])
        return;
    MpMap map = mp_map(&game->pack, (uint32_t)index);
    MapReport *report = &game->report.maps[index];
    const WorldMap *source = game->world ? world_map(game->world, map.index) : NULL;
    for (guint i = 0; i < report->findings->len; i++)
        if (finding_at(report, i)->code == FINDING_SOFT_LOCK) /* To replay its witness with. */
            finding_at(report, i)->abilities |= script_ability(game, map.index);
    g_autoptr(Trial) trial =
        source ? trial_new(game->linker, &map, &checks->options, report) : NULL;
    triage_map(&checks->triage, &map, source, report);
    if (checks->baseline)
        baseline_accept(checks->baseline, &map, game->report.base_folder, report);
    triage_drop_accepted(report);
    if (source)
        fix_findings(trial, &map, source->game, checks->fix_allowance, report);
}

/* Takes the warnings out of `diags`, as findings, and sorts out all that was found. */
static void settle_all(Checks *checks, Diags *diags)
{
    Game *game = checks->game;
    Report *report = &game->report;
    report->base_folder = portable_base(game->project->root);
    report->home = game->world ? world_map(game->world, 0)->loc : checks->triage.pack;
    g_auto(Diags) warnings = {0};
    diags_move_warnings(&warnings, diags);
    input_findings_add(report, &game->pack, game->world, &warnings);
    report->skipped_objects += game->world ? game->world->unplaced_objects : 0;

    parallel_for(game->pack.map_count, game->jobs, settle, checks, NULL);
    triage_set_severities(&checks->triage, &report->general);
    if (checks->baseline)
        baseline_accept(checks->baseline, NULL, report->base_folder, &report->general);
    triage_drop_accepted(&report->general);
}

bool game_check(Game *game, const CheckRequest *request, Diags *diags)
{
    const Settings *settings = &game->project->settings;
    Checks checks = {.game = game,
                     .options = {&game->pack, game->player, game->without, request->any_npc,
                                 request->budget ? request->budget : (uint64_t)settings->budget,
                                 request->progress}};
    for (uint32_t i = 0; i < game->pack.map_count; i++)
        checks.options.player.abilities |= script_ability(game, i);
    checks.fix_allowance = request->no_fixes ? 0 : fix_allowance(&game->pack);
    bool has_baseline = settings->baseline.value && !request->no_baseline;
    g_autoptr(Baseline) baseline = checks.baseline =
        has_baseline ? baseline_read(settings->baseline.value, settings->baseline.loc, diags)
                     : NULL;
    if (!triage_init(&checks.triage, game->project, diags) || (has_baseline && !baseline)) {
        triage_clear(&checks.triage);
        return false;
    }

    if (!request->only_progress)
        check_game(&checks.options, game->selected, game->jobs, &game->report);
    game_progress(game, checks.options.budget, request->only_progress, diags);
    settle_all(&checks, diags);
    triage_clear(&checks.triage);
    return true;
}

bool game_fails(const Game *game)
{
    size_t count = report_count(&game->report, SEVERITY_ERROR);
    if (game->fail_on == FAIL_ON_WARNING)
        count += report_count(&game->report, SEVERITY_WARNING);
    return count > 0 && game->fail_on != FAIL_ON_NEVER;
}
