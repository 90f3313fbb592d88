/* Why there is no route. */
#ifndef MAPC_NO_ROUTE_H
#define MAPC_NO_ROUTE_H

#include "planner.h"

typedef struct NoRouteReason {
    const char *kind;    /* A stable name, such as "ability" or "one-way". */
    const char *ability; /* The missing one, or NULL. Lives as long as the pack. */
    MpPlace place;       /* Where the trouble is. */
    char *message;
} NoRouteReason;

typedef struct NoRoute {
    GArray *reasons; /* NoRouteReason; at least one. */
    Plan nearest;    /* As far as the player gets. */
} NoRoute;

/* `query` is one for which mp_route found no route. */
void no_route_explain(NoRoute *why, Planner *planner, const MpQuery *query);
void no_route_clear(NoRoute *why);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NoRoute, no_route_clear)

#endif
