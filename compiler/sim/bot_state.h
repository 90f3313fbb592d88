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
    Plan plan;
    PlanCursor cursor;
    BotOutcome outcome;
    uint8_t *visited; /* An explorer's byte for each of the pack's cells; else NULL. */

    int failures;            /* Presses that did not go as planned, since it last got nearer. */
    int stalls;              /* Spells of patience in a row that brought it no nearer. */
    size_t fewest_left;      /* The fewest presses that it has had left to go. */
    uint64_t progress_at;    /* The frame on which that was. */
    uint64_t hopeless_until; /* The frame before which it will not try to yield again. */
} Bot;

/* Follows `plan`, planning again as need be, to `query.to`. False after a panic. */
bool bot_travel(Bot *bot);

/* Plans from where the bot is. False if there is no route. */
bool bot_replan(Bot *bot);

/* Presses one move's buttons, and reads any text that comes up. */
void bot_press(Bot *bot, const MpMove *move);

/* Stands still until one of these walkers has moved, or for a while. */
void bot_wait_for(Bot *bot, const uint32_t *walkers, int count);

/* In cells across and down. INT_MAX for a walker who is absent. */
int bot_distance_to(const Bot *bot, uint32_t walker);

/* From each MpCell that the plan needs, between `cursor` and its leaving the map, to the index of
 * the place that its last such move leads to. The caller frees it. */
GHashTable *bot_path_cells(const Bot *bot, PlanCursor cursor);

/* Makes way for `walker` until the path is clear, or until that frame. False if it can find nothing
 * to do. */
bool bot_yield(Bot *bot, uint32_t walker, uint64_t until);

/* Each is true if the plan's next move may be made now. Otherwise it has done something else. */
bool bot_polite_goes(Bot *bot);
bool bot_naive_goes(Bot *bot);

void bot_explore(Bot *bot);

#endif
