/* The polite bot is the library's. This file shows it the engine, and does what it says. */
#include "bot_state.h"

static MpBotAction ask(const Bot *bot, MpBot *polite, GArray *walkers, MpBotAdvice *advice)
{
    const Engine *engine = &bot->engine;
    g_array_set_size(walkers, engine->map.walker_count);
    for (guint i = 0; i < walkers->len; i++)
        g_array_index(walkers, MpBotWalker, i) =
            (MpBotWalker){engine->walkers[i].cell, engine->walkers[i].from_cell};
    MpBotView view = {.at = engine->journey.at,
                      .walkers = (const MpBotWalker *)(void *)walkers->data,
                      .walker_count = walkers->len,
                      .frame = (uint32_t)engine->frames};
    return mp_bot_next(polite, &view, advice);
}

static MpBotAdvice play(Bot *bot)
{
    MpBotAdvice advice = {.action = MP_BOT_GAVE_UP, .reason = MP_BOT_OUT_OF_SPACE};
    MpBot *polite;
    planner_start_at(&bot->query, &bot->engine.journey);
    if (mp_bot_start(bot->task->pack, &bot->query, bot->memory, bot->memory_size, &polite) != MP_OK)
        return advice;

    if (bot->plan.presses && place_equal(bot->plan.places[0], bot->query.from))
        mp_bot_use_route(polite, bot->plan.presses); /* The explorer's. */

    g_autoptr(GArray) walkers = g_array_new(FALSE, FALSE, sizeof(MpBotWalker));
    for (;;) {
        MpBotAction action = ask(bot, polite, walkers, &advice);
        if (action == MP_BOT_PRESS)
            bot_press(bot, advice.presses);
        else if (action == MP_BOT_WAIT)
            bot_wait(bot);
        else
            break;
    }
    bot->outcome.moves += advice.moves;
    bot->outcome.retries += advice.retries;
    bot->outcome.detours += advice.detours;
    bot->outcome.retreats += advice.retreats;
    return advice;
}

MpBotReason bot_polite_travel(Bot *bot)
{
    if (!bot->memory) {
        bot->memory_size = mp_bot_size(bot->task->pack);
        bot->memory = g_malloc(bot->memory_size);
    }
    MpBotReason reason;
    while ((reason = play(bot).reason) == MP_BOT_OUT_OF_SPACE &&
           bot->memory_size < UINT32_MAX / 2) {
        g_free(bot->memory);
        bot->memory = g_malloc(bot->memory_size *= 2);
    }
    return reason;
}
