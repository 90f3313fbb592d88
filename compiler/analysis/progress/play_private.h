/* What play.c, play_boulders.c and play_warps.c share. */
#ifndef MAPC_PLAY_PRIVATE_H
#define MAPC_PLAY_PRIVATE_H

#include "play.h"

typedef enum StepResult {
    STEP_REFUSED,
    STEP_FORBIDDEN,
    STEP_RESTS,
    STEP_SLIDES
} StepResult;

/* What the runtime is asked about. Abilities are tested here, where their counts are known. */
static const MpPlayer play_any_player = {MP_ALL_ABILITIES, MP_STOP_ON_ICE};

/* ---- play.c ---- */

static inline int32_t play_thing_value(const Play *play, uint32_t thing)
{
    return play->variables[story_variable(play->story, thing)];
}

static inline void play_set_thing(Play *play, uint32_t thing, int32_t value)
{
    play_set(play, story_variable(play->story, thing), value);
}

static inline bool play_is_unpaid(const Play *play, uint32_t gate)
{
    return play->story->things[gate].effects.count > 0 && !play_thing_value(play, gate);
}

void play_set_count(Play *play, uint32_t name, int64_t count);
void play_log(Play *play, PlayEventKind kind, uint32_t id);
StepResult play_try_trigger(Play *play, uint32_t thing);

/* ---- play_boulders.c ---- */

static inline const GArray *play_movables(const Play *play)
{
    return play->survey ? NULL : play->story->by_map[play->at.map].movables;
}

/* The boulder or hole that is on a cell now, or MP_NONE. */
static inline uint32_t play_find_movable(const Play *play, MpThingKind kind, uint32_t cell)
{
    const GArray *movables = play_movables(play);
    for (guint i = 0; movables && i < movables->len; i++) {
        uint32_t thing = indices_at(movables, i);
        int32_t value = play_thing_value(play, thing);
        if (play->story->things[thing].kind == kind && value &&
            cell ==
                (kind == MP_THING_BOULDER ? (uint32_t)value - 1 : story_cell(play->story, thing)))
            return thing;
    }
    return MP_NONE;
}

/* False if the boulder does not move. */
bool play_push(Play *play, const MpMap *map, uint32_t boulder, MpDir dir);

/* ---- play_warps.c ---- */

/* The first cutscene with a destination among the events from `first` on, or NULL. */
const MpObject *play_fired_scene(Play *play, uint32_t first);

/* The edge by which a move leaves the map, or NULL. */
const MpEdge *play_choose_warp(const Play *play, const MpMap *map, const MpMove *move, Press press);

/* Both are false if it leads nowhere. */
bool play_warp_destination(const Play *play, const MpMap *map, const MpEdge *warp, Position *to);
bool play_scene_destination(const Play *play, const MpObject *scene, Position *to);

#endif
