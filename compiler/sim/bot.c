/* The loop that every bot runs: plan, press, check where that led, and try again if it is wrong. */
#include <stdlib.h>
#include <string.h>

#include "bot_state.h"
#include "parallel.h"

enum {
    LONGEST_WAIT = 256 /* Frames, before the bot thinks again. */
};

const char *const bot_kind_names[] = {"polite", "naive", NULL};

bool bot_replan(Bot *bot)
{
    planner_start_at(&bot->query, &bot->engine.journey);
    bot->cursor = (PlanCursor){0};
    return planner_route(&bot->planner, &bot->query, &bot->plan) == MP_OK;
}

void bot_press(Bot *bot, const MpMove *move)
{
    Engine *engine = &bot->engine;
    uint64_t began = engine->frames;
    bool blocked = engine_blocker(engine, move) != MP_NONE;
    engine_press(engine, mp_move_presses(&engine->map, move));
    if (blocked)
        bot->outcome.waited += engine->frames - began;
    engine_read_text(engine);
    if (bot->visited) {
        bot->visited[mp_cell_index(engine->pack, engine->last_step)] = 1;
        bot->visited[mp_cell_index(engine->pack, engine->journey.at)] = 1;
    }
}

static bool ends_step(const Bot *bot, const uint32_t *walkers, int count)
{
    for (int i = 0; i < count; i++)
        if (bot->engine.walkers[walkers[i]].walk_counter == 1)
            return true;
    return false;
}

void bot_wait_for(Bot *bot, const uint32_t *walkers, int count)
{
    bool moved = false;
    for (int waited = 0; waited < LONGEST_WAIT && !moved; waited += ENGINE_FRAMES_PER_PASS) {
        moved = ends_step(bot, walkers, count);
        engine_wait(&bot->engine, ENGINE_FRAMES_PER_PASS);
        bot->outcome.waited += ENGINE_FRAMES_PER_PASS;
    }
}

int bot_distance_to(const Bot *bot, uint32_t walker)
{
    const MpMap *map = &bot->engine.map;
    uint32_t cell = bot->engine.walkers[walker].cell, own = bot->engine.player.cell;
    if (cell == MP_NONE)
        return INT_MAX;
    return abs(mp_cell_x(map, cell) - mp_cell_x(map, own)) +
           abs(mp_cell_y(map, cell) - mp_cell_y(map, own));
}

GHashTable *bot_path_cells(const Bot *bot, PlanCursor cursor)
{
    const MpMap *map = &bot->engine.map;
    GHashTable *cells = g_hash_table_new(NULL, NULL);
    for (MpMove move = {0}; cursor.index < bot->plan.move_count && !mp_move_leaves(&move);) {
        cursor = plan_read(&bot->plan, bot->task->pack, &bot->engine.rules, cursor, &move);
        for (uint32_t i = 0; i < move.needs_free; i++)
            g_hash_table_insert(cells, (void *)&map->cells[mp_move_cell(map, &move, i)],
                                GUINT_TO_POINTER(cursor.index));
    }
    return cells;
}

static void note_progress(Bot *bot)
{
    size_t left = strlen(bot->plan.presses + bot->cursor.offset);
    if (left < bot->fewest_left) {
        bot->fewest_left = left;
        bot->progress_at = bot->engine.frames;
        bot->failures = bot->stalls = 0;
    }
}

static void make_move(Bot *bot)
{
    MpMove move;
    PlanCursor next =
        plan_read(&bot->plan, bot->task->pack, &bot->engine.rules, bot->cursor, &move);
    MpPlace step = {bot->engine.map.index, move.to};
    bool only_leaves = bot->plan.leaves && next.index == bot->plan.move_count;
    bot->engine.last_step = bot->engine.journey.at;
    bot_press(bot, &move);
    if (place_equal(bot->engine.last_step, step) &&
        (only_leaves || place_equal(bot->engine.journey.at, bot->plan.places[next.index]))) {
        bot->cursor = next;
        bot->outcome.moves++;
        note_progress(bot);
    } else {
        bot->failures++;
        bot->outcome.retries++;
    }
}

static bool panic(Bot *bot)
{
    if (!bot->outcome.panicked)
        bot->outcome.place = bot->engine.journey.at;
    bot->outcome.panicked = true;
    return false;
}

bool bot_travel(Bot *bot)
{
    bot->fewest_left = SIZE_MAX;
    note_progress(bot);
    while (bot->cursor.index < bot->plan.move_count) {
        if (bot->failures >= BOT_MAX_FAILURES || bot->stalls >= BOT_MAX_FAILURES)
            return panic(bot);
        if (!place_equal(bot->engine.journey.at, bot->plan.places[bot->cursor.index])) {
            if (!bot_replan(bot))
                return panic(bot);
        } else if (bot->task->kind == BOT_POLITE ? bot_polite_goes(bot) : bot_naive_goes(bot)) {
            make_move(bot);
        }
    }
    return true;
}

BotOutcome bot_run(const BotTask *task, uint32_t run, EngineWatcher watcher)
{
    Bot bot = {.task = task, .query = task->query};
    MpJourney start = planner_journey(&task->query);
    engine_init(&bot.engine, task->pack, &task->query.player, &start, task->seed, run);
    int head_start = (int)task->warm_up * ENGINE_FRAMES_PER_SECOND;
    engine_wait(&bot.engine, g_rand_int_range(bot.engine.random, 0, head_start + 1));
    bot.engine.frames = 0;
    bot.engine.watcher = watcher;
    planner_init(&bot.planner, task->pack);

    if (task->goal != BOT_NAVIGATE)
        bot_explore(&bot);
    else if (bot_replan(&bot))
        bot_travel(&bot);
    else
        panic(&bot);
    bot.outcome.frames = bot.engine.frames;
    plan_clear(&bot.plan);
    planner_clear(&bot.planner);
    engine_clear(&bot.engine);
    return bot.outcome;
}

typedef struct Runs {
    const BotTask *task;
    uint32_t first;
    BotOutcome *outcomes;
} Runs;

static void run_one(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    Runs *runs = context;
    runs->outcomes[index] = bot_run(runs->task, runs->first + (uint32_t)index, (EngineWatcher){0});
}

BotOutcome *bot_run_all(const BotTask *task, uint32_t first, uint32_t count, int jobs)
{
    Runs runs = {task, first, g_new(BotOutcome, count)};
    parallel_for(count, jobs, run_one, &runs, NULL);
    return runs.outcomes;
}
