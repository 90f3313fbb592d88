/* What `route` and `sim` share: the options and places that make a query, and how they say that it
 * has no route. */
#ifndef MAPC_TRIP_H
#define MAPC_TRIP_H

#include <jansson.h>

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

/* {"map", "x", "y"}, or only "map" for a place with no node. */
json_t *trip_json_place(const MpPack *pack, MpPlace place);

/* Prints `value` on one line, and releases it. */
void trip_print_json(json_t *value);

/* Appends each map that a plan crosses, with the path drawn on it. */
void trip_draw(GString *out, const MpPack *pack, const MpPlayer *player, const Plan *plan);

/* Plans the trip. If there is no route it prints why, and the answer is not STATUS_FINE. As JSON,
 * that has a 0 for each field of `zeroes`, which is NULL or a NULL-terminated list. */
ExitStatus trip_plan(const Trip *trip, Cli *cli, const MpPack *pack, const char *const *zeroes,
                     Plan *plan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trip, trip_clear)

#endif
