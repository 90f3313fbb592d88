/* Adds up a bot's runs, and groups its panics by place. */
#include "sim_report.h"

#include "cli.h"
#include "text.h"
#include "trip_print.h"

enum {
    PLACES_SHOWN = 10
};

typedef struct Panic {
    MpPlace place;
    uint32_t count, first_run;
    MpBotReason reason; /* In that run. */
} Panic;

typedef struct Tally {
    BotOutcome sum;
    uint64_t slowest; /* In frames. */
    uint64_t fewest_visited;
    uint32_t panicked;
    GArray *panics; /* Panic, the commonest first. */
} Tally;

static void add_panic(const MpPack *pack, GArray *panics, const BotOutcome *outcome, uint32_t run)
{
    for (guint i = 0; i < panics->len; i++) {
        Panic *panic = &g_array_index(panics, Panic, i);
        if (mp_cell_index(pack, panic->place) == mp_cell_index(pack, outcome->place)) {
            panic->count++;
            return;
        }
    }
    g_array_append_vals(panics, &(Panic){outcome->place, 1, run, outcome->reason}, 1);
}

static int commonest_first(const void *a, const void *b)
{
    return (int)((const Panic *)b)->count - (int)((const Panic *)a)->count;
}

/* The caller frees its `panics`. */
static Tally add_up(const SimReport *report)
{
    Tally tally = {.fewest_visited = UINT64_MAX,
                   .panics = g_array_new(FALSE, FALSE, sizeof(Panic))};
    for (uint32_t i = 0; i < report->runs; i++) {
        const BotOutcome *outcome = &report->outcomes[i];
        tally.sum.frames += outcome->frames;
        tally.sum.waited += outcome->waited;
        tally.sum.moves += outcome->moves;
        tally.sum.retries += outcome->retries;
        tally.sum.detours += outcome->detours;
        tally.sum.retreats += outcome->retreats;
        tally.slowest = MAX(tally.slowest, outcome->frames);
        tally.fewest_visited = MIN(tally.fewest_visited, outcome->visited);
        tally.panicked += outcome->panicked;
        if (outcome->panicked)
            add_panic(report->task->pack, tally.panics, outcome, report->first_run + i);
    }
    g_array_sort(tally.panics, commonest_first);
    return tally;
}

static void append_heading(GString *out, const SimReport *report)
{
    const BotTask *task = report->task;
    g_string_append_printf(out, "%s bot, seed %u, %sfrom ", bot_kind_names[task->kind], task->seed,
                           task->goal == BOT_EXPLORE_MAP     ? "exploring the map "
                           : task->goal == BOT_EXPLORE_WORLD ? "exploring the world "
                                                             : "");
    place_format(out, task->pack, task->query.from);
    if (task->goal == BOT_NAVIGATE) {
        place_format(g_string_append(out, " to "), task->pack, task->query.to);
        g_string_append_printf(out, " (%u move%s with nobody about)", report->shortest,
                               text_plural(report->shortest));
    }
    g_string_append_c(out, '\n');
}

static void append_panics(GString *out, const SimReport *report, const Tally *tally)
{
    g_string_append_printf(out, "panicked: %u\n", tally->panicked);
    for (guint i = 0; i < MIN(tally->panics->len, PLACES_SHOWN); i++) {
        const Panic *panic = &g_array_index(tally->panics, Panic, i);
        g_string_append_printf(out, "  %u at ", panic->count);
        place_format(out, report->task->pack, panic->place);
        g_string_append_printf(out, ": %s (watch one with --run %u --play)\n",
                               mp_bot_reason_text(panic->reason), panic->first_run);
    }
    if (tally->panics->len > PLACES_SHOWN)
        g_string_append(out, "  and more: --format json lists every place\n");
}

void sim_report_print(const SimReport *report)
{
    Tally tally = add_up(report);
    const BotOutcome *sum = &tally.sum;
    bool explores = report->task->goal != BOT_NAVIGATE, several = report->runs > 1;
    double runs = report->runs, second = ENGINE_FRAMES_PER_SECOND;
    g_autoptr(GString) out = g_string_new(NULL);
    append_heading(out, report);
    g_string_append_printf(out, "%s %u of %u run%s\n",
                           explores ? "finished:" : "arrived: ", report->runs - tally.panicked,
                           report->runs, text_plural(report->runs));
    append_panics(out, report, &tally);
    if (explores)
        g_string_append_printf(
            out, "visited:  %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " reachable cells%s\n",
            tally.fewest_visited, report->outcomes[0].reachable,
            several ? ", in the worst run" : "");
    g_string_append_printf(out, "time:     %.1f s", sum->frames / runs / second);
    if (several)
        g_string_append_printf(out, " a run, and %.1f s at worst", tally.slowest / second);
    g_string_append_printf(out, "\nwaiting:  %.1f s of that, for walkers\n",
                           sum->waited / runs / second);
    g_string_append_printf(out, "moves:    %.*f%s; retries %.*f, detours %.*f, retreats %.*f\n",
                           several, sum->moves / runs, several ? " a run" : "", several,
                           sum->retries / runs, several, sum->detours / runs, several,
                           sum->retreats / runs);
    cli_print(out);
    g_array_unref(tally.panics);
}

static void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

void sim_report_print_json(const SimReport *report)
{
    const BotTask *task = report->task;
    Tally tally = add_up(report);
    json_t *answer = json_pack("{ss}", "bot", bot_kind_names[task->kind]), *panics = json_array();
    set_count(answer, "seed", task->seed);
    set_count(answer, "runs", report->runs);
    set_count(answer, "arrived", report->runs - tally.panicked);
    set_count(answer, "panicked", tally.panicked);
    for (guint i = 0; i < tally.panics->len; i++) {
        const Panic *panic = &g_array_index(tally.panics, Panic, i);
        json_t *item = trip_json_place(task->pack, panic->place);
        set_count(item, "count", panic->count);
        set_count(item, "first_run", panic->first_run);
        json_object_set_new(item, "reason", json_string(mp_bot_reason_text(panic->reason)));
        json_array_append_new(panics, item);
    }
    json_object_set_new(answer, "panics", panics);
    if (task->goal == BOT_NAVIGATE) {
        set_count(answer, "shortest", report->shortest);
    } else {
        set_count(answer, "visited", tally.fewest_visited);
        set_count(answer, "reachable", report->outcomes[0].reachable);
    }
    set_count(answer, "frames", tally.sum.frames);
    set_count(answer, "waiting_frames", tally.sum.waited);
    set_count(answer, "moves_made", tally.sum.moves);
    set_count(answer, "retries", tally.sum.retries);
    set_count(answer, "detours", tally.sum.detours);
    set_count(answer, "retreats", tally.sum.retreats);
    trip_print_json(answer);
    g_array_unref(tally.panics);
}
