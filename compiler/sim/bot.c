/* Runs a bot in the engine, once or many times. */
#include "bot_state.h"
#include "parallel.h"

const char *const bot_kind_names[] = {"polite", "naive", NULL};

bool bot_replan(Bot *bot)
{
    planner_start_at(&bot->query, &bot->engine.journey);
    return planner_route(&bot->planner, &bot->query, &bot->plan) == MP_OK;
}

void bot_press(Bot *bot, const char *presses)
{
    Engine *engine = &bot->engine;
    engine_press(engine, presses);
    engine_read_text(engine);
    if (bot->visited) {
        bot->visited[mp_cell_index(engine->pack, engine->last_step)] = 1;
        bot->visited[mp_cell_index(engine->pack, engine->journey.at)] = 1;
    }
}

void bot_wait(Bot *bot)
{
    engine_wait(&bot->engine, ENGINE_FRAMES_PER_PASS);
    bot->outcome.waited += ENGINE_FRAMES_PER_PASS;
}

bool bot_travel(Bot *bot)
{
    MpBotReason reason =
        bot->task->kind == BOT_POLITE ? bot_polite_travel(bot) : bot_naive_travel(bot);
    if (reason != MP_BOT_NO_REASON && !bot->outcome.panicked) {
        bot->outcome.panicked = true;
        bot->outcome.reason = reason;
        bot->outcome.place = bot->engine.journey.at;
    }
    return reason == MP_BOT_NO_REASON;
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

    if (task->goal == BOT_NAVIGATE)
        bot_travel(&bot);
    else
        bot_explore(&bot);
    bot.outcome.frames = bot.engine.frames;
    g_free(bot.memory);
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
