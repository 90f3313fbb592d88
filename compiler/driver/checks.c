/* Checks each map in parallel and then the whole world; settles what is to be reported; and looks
 * for fixes to that alone. */
#include "checks.h"

#include "baseline.h"
#include "check.h"
#include "fix.h"
#include "parallel.h"
#include "triage.h"

typedef struct Checks {
    Game *game;
    CheckOptions options;
    Triage triage;
    Baseline *baseline; /* Or NULL. */
    Memo *memo;         /* Or NULL. */
    uint64_t fix_allowance;
} Checks;

static void find(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    const Checks *checks = context;
    Game *game = checks->game;
    if (!game->selected[index])
        return;
    MpMap map = mp_map(&game->pack, (uint32_t)index);
    MapReport *report = &game->report.maps[index];
    if (checks->memo)
        memo_check_map(checks->memo, &map, report);
    else
        check_map(&map, &checks->options, report);
    check_warps(&game->pack, &map, report);
}

static void settle(void *context, size_t index, Diags *diags)
{
    const Checks *checks = context;
    Game *game = checks->game;
    if (!game->selected[index])
        return;
    MpMap map = mp_map(&game->pack, (uint32_t)index);
    MapReport *report = &game->report.maps[index];
    const WorldMap *source = game->world ? world_map(game->world, map.index) : NULL;
    triage_map(&checks->triage, &map, source, report, diags);
    if (checks->baseline)
        baseline_accept(checks->baseline, &map, report);
    triage_drop_accepted(report);
    if (source && checks->memo)
        memo_fix_findings(checks->memo, &map, checks->fix_allowance, report);
    else if (source)
        fix_findings(game->linker, &map, &checks->options, checks->fix_allowance, report);
}

bool game_check(Game *game, const CheckRequest *request, Diags *diags)
{
    const Settings *settings = &game->project->settings;
    Checks checks = {.game = game,
                     .memo = request->memo,
                     .options = {game->player, game->without, request->any_npc,
                                 request->budget ? request->budget : (uint64_t)settings->budget}};
    checks.fix_allowance = request->no_fixes ? 0 : fix_allowance(&game->pack);
    bool has_baseline = settings->baseline.value && !request->no_baseline;
    g_autoptr(Baseline) baseline = checks.baseline =
        has_baseline ? baseline_read(settings->baseline.value, settings->baseline.loc, diags)
                     : NULL;
    if (!triage_init(&checks.triage, game->project, diags) || (has_baseline && !baseline))
        return false;

    if (checks.memo)
        memo_begin(checks.memo, game, &checks.options);
    parallel_for(game->pack.map_count, game->jobs, find, &checks, NULL);
    check_reach(&game->pack, game->jobs, &game->report);
    parallel_for(game->pack.map_count, game->jobs, settle, &checks, diags);
    return true;
}

bool game_fails(const Game *game)
{
    size_t count = report_count(&game->report, SEVERITY_ERROR);
    if (game->fail_on == FAIL_ON_WARNING)
        count += report_count(&game->report, SEVERITY_WARNING);
    return count > 0 && game->fail_on != FAIL_ON_NEVER;
}
