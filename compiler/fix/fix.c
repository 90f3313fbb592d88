/* Shares out the work, and takes the first candidate that passes its trial. */
#include "fix.h"

#include "candidates.h"
#include "game_module.h"
#include "wording.h"

enum {
    GAME_ALLOWANCE = 1500000,
    MAP_ALLOWANCE = 200000,
    MOST_FINDINGS = 64,
    LOCK_FACTOR = 8,  /* Soft-locks are rarer than pins, and matter more. */
    FEWEST_TRIALS = 3 /* A search that could not afford these is not begun. */
};

uint64_t fix_allowance(const MpPack *pack)
{
    uint32_t peopled = 1;
    for (uint32_t i = 0; i < pack->map_count; i++)
        peopled += mp_map(pack, i).walker_count > 0;
    return MIN(GAME_ALLOWANCE / peopled, MAP_ALLOWANCE);
}

static char *describe(const MpMap *map, const Fix *fix)
{
    CellText cell = wording_cell(map, fix->cell);
    switch (fix->kind) {
    case FIX_CONNECTOR:
        return g_strdup_printf("make %s a connector (layer 3), which only the player can step on",
                               cell.text);
    case FIX_BLOCK:
        return g_strdup_printf("make %s an obstacle", cell.text);
    case FIX_AXIS:
        return g_strdup_printf("have '%s' walk only %s", walker_name(map, fix->walker),
                               fix->dirs & 1 << MP_UP ? "up-down" : "left-right");
    default:
        return g_strdup_printf("start '%s' at %s", walker_name(map, fix->walker), cell.text);
    }
}

static const char *game_words(const GameFixWords *words, const Fix *fix)
{
    if (fix->kind == FIX_AXIS)
        return fix->dirs & 1 << MP_UP ? words->up_down : words->left_right;
    return fix->kind == FIX_HOME ? words->home : (fix->kind == FIX_BLOCK ? words->obstacle : NULL);
}

static void fix_finding(Trial *trial, const MpMap *map, const GameModule *game, uint64_t limit,
                        Finding *finding)
{
    g_autoptr(GArray) candidates = candidates_for(map, finding, game->edits);
    for (guint i = 0; i < candidates->len && trial_work(trial) < limit; i++) {
        const Fix *fix = &g_array_index(candidates, Fix, i);
        if (trial_cures(trial, fix, finding)) {
            finding->fix = *fix;
            g_autofree char *text = describe(map, fix);
            const char *words = game_words(&game->fix_words, fix);
            finding->fix.text = words ? g_strdup_printf("%s (%s)", text, words) : g_strdup(text);
            return;
        }
    }
}

void fix_findings(Trial *trial, const MpMap *map, const GameModule *game, uint64_t allowance,
                  MapReport *report)
{
    /* A trial repeats the whole of a map's check, and counts only if that is completed. */
    if (report->gave_up || report->findings->len > MOST_FINDINGS)
        return;
    uint64_t least = FEWEST_TRIALS * trial_cost(map, report);
    for (guint i = 0; i < report->findings->len; i++) {
        Finding *finding = finding_at(report, i);
        uint64_t limit = finding->code == FINDING_SOFT_LOCK ? allowance * LOCK_FACTOR
                         : finding->code == FINDING_PIN     ? allowance
                                                            : 0;
        uint64_t spent = trial_work(trial);
        if (spent + least > limit)
            continue;
        /* A finding with no cure must leave something for the next. */
        fix_finding(trial, map, game, spent + MAX(least, (limit - spent) / 2), finding);
    }
}
