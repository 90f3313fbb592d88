/* Keeps each map's last results under a digest of all that they were worked out from. */
#include "memo.h"

#include "digest.h"
#include "fix.h"

typedef struct Result {
    Digest from;
    MapReport report; /* Zeroed until there is one. */
} Result;

typedef struct MapMemo {
    Result found, fixed;
} MapMemo;

struct Memo {
    GArray *maps; /* MapMemo */
    const Game *game;
    CheckOptions options;
    Digest shared; /* Of what bears on every map. */
};

static void clear_map(void *item)
{
    MapMemo *map = item;
    map_report_clear(&map->found.report);
    map_report_clear(&map->fixed.report);
}

Memo *memo_new(void)
{
    Memo *memo = g_new0(Memo, 1);
    memo->maps = g_array_new(FALSE, TRUE, sizeof(MapMemo));
    g_array_set_clear_func(memo->maps, clear_map);
    return memo;
}

void memo_free(Memo *memo)
{
    g_array_unref(memo->maps);
    g_free(memo);
}

void memo_begin(Memo *memo, const Game *game, const CheckOptions *options)
{
    const uint64_t settings[] = {options->any_npc, options->budget, options->player.flags,
                                 options->without, game->project->settings.push_is_obstacle};
    memo->game = game;
    memo->options = *options;
    memo->shared = digest_extend(digest_names(game), settings, sizeof settings);
    g_array_set_size(memo->maps, game->pack.map_count);
}

static bool holds(const Result *result, Digest from)
{
    return result->report.findings && digest_equal(result->from, from);
}

static void store(Result *result, Digest from, const MapReport *report)
{
    result->from = from;
    map_report_copy(&result->report, report);
}

void memo_check_map(Memo *memo, const MpMap *map, MapReport *report)
{
    Result *found = &g_array_index(memo->maps, MapMemo, map->index).found;
    Digest from = digest_map(memo->game, map->index, memo->shared);
    if (holds(found, from)) {
        map_report_copy(report, &found->report);
    } else {
        check_map(map, &memo->options, report);
        store(found, from, report);
    }
}

void memo_fix_findings(Memo *memo, const MpMap *map, uint64_t allowance, MapReport *report)
{
    MapMemo *kept = &g_array_index(memo->maps, MapMemo, map->index);
    /* A fix is tried on the source's cells, which hold more than the pack shows. */
    const WorldCell *cells = world_map(memo->game->world, map->index)->cells;
    Digest from = digest_extend(digest_report(report), &kept->found.from, sizeof(Digest));
    from = digest_extend(from, &allowance, sizeof allowance);
    from = digest_extend(from, cells, report->findings->len ? map->cell_count * sizeof *cells : 0);
    if (!holds(&kept->fixed, from)) {
        fix_findings(memo->game->linker, map, &memo->options, allowance, report);
        store(&kept->fixed, from, report);
        return;
    }
    for (guint i = 0; i < report->findings->len; i++) {
        Fix *fix = &finding_at(report, i)->fix;
        *fix = finding_at(&kept->fixed.report, i)->fix;
        fix->text = g_strdup(fix->text);
    }
}
