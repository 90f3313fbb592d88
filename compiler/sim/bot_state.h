/* What the parts of a bot share. */
#ifndef MAPC_BOT_STATE_H
#define MAPC_BOT_STATE_H

#include "bot.h"
#include "planner.h"

typedef struct Bot {
    const BotTask *task;
    Engine engine;
    Planner planner;
    MpQuery query; /* Its `to` is where the bot is going now. */
    Plan plan;     /* The explorer's or the naive bot's. */
    BotOutcome outcome;
    uint8_t *visited; /* An explorer's byte for each of the pack's cells; else NULL. */
    void *memory;     /* The polite bot's, once it has travelled. */
    size_t memory_size;
} Bot;

/* Goes to `query.to`. False after a panic. */
bool bot_travel(Bot *bot);

/* Plans from where the bot is. False if there is no route. */
bool bot_replan(Bot *bot);

/* Presses one move's buttons, and reads any text that comes up. */
void bot_press(Bot *bot, const char *presses);

/* Stands still for one pass of the engine. */
void bot_wait(Bot *bot);

/* Each goes to `query.to`, or says why it gave up. */
MpBotReason bot_polite_travel(Bot *bot);
MpBotReason bot_naive_travel(Bot *bot);

void bot_explore(Bot *bot);

#endif
