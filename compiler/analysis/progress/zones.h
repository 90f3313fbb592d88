/* The world, made small enough to search many times.
 *
 * A *place* is a position that the player might get to. A move from it is *plain* if it does the
 * same in every state, and changes none that matters. A *zone* is as many places as plain moves
 * join both ways, so a town and all its houses are often one. The other moves are its *exits*. */
#ifndef MAPC_ZONES_H
#define MAPC_ZONES_H

#include "play.h"

/* What a survey found out about a move. */
typedef struct WayDetail {
    MpRange events;  /* In the zones' `events`. */
    MpRange detours; /* In their `detours`. With none, the events say all that the move does. */
    bool plain, slid;
} WayDetail;

/* A move from a place. */
typedef struct Way {
    Press press;
    uint32_t to;     /* The place where it ends if nothing stops it, or MP_NONE. */
    uint32_t detail; /* 0 for a plain move that meets nothing. */
} Way;

typedef struct Place {
    Position at;
    uint32_t first_way; /* Its ways end where the next place's begin. */
    uint32_t zone;
} Place;

typedef struct ZoneExit {
    uint32_t place, way;
    uint32_t from, to; /* Zones. `to` is that of the way's own end, or MP_NONE. */
} ZoneExit;

typedef struct Zone {
    uint32_t place; /* Its first. */
    MpRange exits;
    bool has_goal;   /* It is then one place. */
    bool has_puzzle; /* It is then one place, on a map with boulders or holes. */
} Zone;

/* An unconditional, idle trigger that anyone in the zone can fire. */
typedef struct ZoneLoot {
    uint32_t zone, thing;
} ZoneLoot;

typedef struct Zones {
    Story *story;
    Place *places; /* In the order of a breadth-first search from the starts. */
    Way *ways;
    WayDetail *details;
    PlayEvent *events;
    uint32_t *detours; /* Places. */
    Zone *zones;       /* In the order of their first places. */
    ZoneExit *exits;   /* Of several that do the same, only the first. */
    uint32_t place_count, count, exit_count;
    GArray *loot;   /* ZoneLoot */
    GArray *starts; /* Places. */

    RecordSet visits;    /* Each map, with each stack of return places that it is entered with. */
    GPtrArray *by_visit; /* An array by node, of 1 + its place. */
} Zones;

/* If the story's budget runs out, the zones are fit only to be cleared. */
void zones_init(Zones *zones, Story *story);
void zones_clear(Zones *zones);

/* The number of a position's map and stack in `visits`. */
uint32_t zones_visit(Zones *zones, Position at);

/* The place of any position that play can lead to. */
uint32_t zones_place(Zones *zones, Position at);

static inline const WayDetail *zones_detail(const Zones *zones, const ZoneExit *exit)
{
    return &zones->details[zones->ways[exit->way].detail];
}

/* End `index` of the 1 + `detours.count` zones that an exit might lead to. It may be MP_NONE. */
static inline uint32_t zones_exit_end(const Zones *zones, const ZoneExit *exit, uint32_t index)
{
    MpRange detours = zones_detail(zones, exit)->detours;
    return index == 0 ? exit->to : zones->places[zones->detours[detours.first + index - 1]].zone;
}

/* Numbers the strongly connected parts of a graph in which vertex v has the targets from
 * `targets[first[v]]` up to `targets[first[v + 1]]`. Parts are numbered in the order of their
 * lowest vertices. The caller frees the result, which is by vertex. */
uint32_t *zones_connected_parts(uint32_t count, const uint32_t *first, const uint32_t *targets);

#endif
