/* What `route` and `sim` share: the options and places that make a query. */
#ifndef MAPC_TRIP_H
#define MAPC_TRIP_H

#include "cli.h"
#include "planner.h"

typedef struct Trip {
    char *format, *last;
    char **blocked;
    gboolean avoid_push, leave_map;

    bool json;
    MpQuery query;
    MpPlace return_place;
    GArray *blocked_places;
} Trip;

/* As cli_parse, with a trip's options after the command's own. */
bool trip_parse(Trip *trip, Cli *cli, const GOptionEntry *options);

/* Loads the game, and reads FROM and, with `has_to`, TO from the last operands. */
bool trip_load(Trip *trip, Cli *cli, Game *game, bool has_to);

void trip_clear(Trip *trip);

/* Plans the trip. If there is no route it prints why, and the answer is not STATUS_FINE. `zeroes`
 * is as for trip_print_why_json. */
ExitStatus trip_plan(const Trip *trip, Cli *cli, const MpPack *pack, const char *const *zeroes,
                     Plan *plan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trip, trip_clear)

#endif
