/* How `route` and `sim` show places and paths, and say that there is no route. */
#ifndef MAPC_TRIP_PRINT_H
#define MAPC_TRIP_PRINT_H

#include "json_out.h"
#include "no_route.h"

/* {"map", "x", "y"}, or only "map" for a place with no node. */
json_t *trip_json_place(const MpPack *pack, MpPlace place);

/* Prints `value` on one line, and releases it. */
void trip_print_json(json_t *value);

/* Appends each map that a plan crosses, with the path drawn on it. */
void trip_draw(GString *out, const MpPack *pack, const MpPlayer *player, const Plan *plan);

/* Prints the reasons, and draws the way to the nearest cell. */
void trip_print_why(const MpPack *pack, const MpQuery *query, const NoRoute *why);

/* The same as JSON, with a 0 for each field of `zeroes`, which is NULL or ends in NULL. */
void trip_print_why_json(const MpPack *pack, const NoRoute *why, const char *const *zeroes);

#endif
