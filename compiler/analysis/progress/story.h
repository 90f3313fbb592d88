/* A pack's names and things, indexed for play, with what the player starts with.
 *
 * A state of the story is an array of *variables*: a count for each name, and then a value for each
 * thing. That is 1 for a trigger that has fired, a lock that is paid, a hole that is there and a
 * plate that is pressed; and 1 + its cell for a boulder. */
#ifndef MAPC_STORY_H
#define MAPC_STORY_H

#include "mappack.h"
#include "records.h"

typedef struct StoryMap {
    MpRange things;
    uint32_t *lists;  /* By cell: where its things start in the story's `lists`. NULL if none. */
    GArray *movables; /* Its boulders, holes and plates, if it has a boulder or hole. Else NULL. */
    uint32_t resets;  /* A thing, or MP_NONE. */
    bool unwinds;     /* A return warp that is reached from here goes back to the very cell. */
} StoryMap;

typedef struct StoryName {
    int32_t initial;
    bool barred; /* It stays at 0, as --without asks. */
    bool read;   /* A condition, a price or a cell asks for it. */
    bool falls;  /* Its count can go down. */
} StoryName;

typedef struct Story {
    const MpPack *pack;
    MpMap *maps;
    const MpName *names;
    const MpTerm *terms;
    const MpThing *things;
    const uint32_t *cells;
    uint32_t name_count, thing_count, variable_count;
    StoryMap *by_map;
    StoryName *by_name;
    GArray *lists;     /* Runs of things, each ended by MP_NONE. */
    GArray *starts;    /* MpPlace */
    RecordSet returns; /* Stacks of return places: see Position. */
    WorkBudget budget;
} Story;

/* `with` and `without` are arrays of names, or NULL. */
void story_init(Story *story, const MpPack *pack, const GPtrArray *with, const GPtrArray *without);
void story_clear(Story *story);

/* The things on a cell, in the file's order, ended by MP_NONE. Boulders are not among them. */
static inline const uint32_t *story_things_at(const Story *story, uint32_t map, uint32_t cell)
{
    const uint32_t *lists = story->by_map[map].lists;
    return &g_array_index(story->lists, uint32_t, lists ? lists[cell] : 0);
}

/* The first thing of that kind on a cell, or MP_NONE. */
uint32_t story_find(const Story *story, uint32_t map, uint32_t cell, MpThingKind kind);

static inline uint32_t story_variable(const Story *story, uint32_t thing)
{
    return story->name_count + thing;
}

static inline const char *story_name(const Story *story, uint32_t name)
{
    return story->maps[0].strings + story->names[name].name;
}

/* A thing's first cell, or MP_NONE. */
static inline uint32_t story_cell(const Story *story, uint32_t thing)
{
    MpRange cells = story->things[thing].cells;
    return cells.count > 0 ? story->cells[cells.first] : MP_NONE;
}

/* The cutscene that a thing is, if that has a destination; else NULL. */
const MpObject *story_destination(const Story *story, uint32_t thing);

bool story_has_effect(const Story *story, uint32_t thing, MpTermKind kind);
bool story_is_trigger(const Story *story, uint32_t thing);

/* Whether it is a trigger whose firing makes no difference to any later move. */
bool story_is_idle(const Story *story, uint32_t thing);

/* Whether a condition that has held once holds for ever. */
bool story_is_lasting(const Story *story, MpRange condition);

static inline const MpTerm *story_term(const Story *story, MpRange terms, uint32_t index)
{
    return &story->terms[terms.first + index];
}

#endif
