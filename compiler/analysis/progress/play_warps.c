/* Where a move that leaves the map lands: by a warp, a lift or a cutscene. A door that remembers
 * puts the place that it was taken from on a stack, from which a return warp takes it. */
#include "play_private.h"

typedef struct ReturnPlace {
    MpPlace place;
    uint32_t below;
} ReturnPlace;

/* Forgets what no return warp can ask from that map, so that equal futures are equal positions. */
static uint32_t stack_for(Story *story, uint32_t map, ReturnPlace top)
{
    if (top.place.map == MP_NONE || !(story->maps[map].header->flags & MP_MAP_RETURNS))
        return MP_NONE;
    if (!story->by_map[map].unwinds)
        top = (ReturnPlace){{top.place.map, 0}, MP_NONE};
    return record_set_add(&story->returns, &top, &story->budget);
}

static ReturnPlace stack_top(const Story *story, uint32_t returns)
{
    return returns == MP_NONE ? (ReturnPlace){{MP_NONE, 0}, MP_NONE}
                              : *(const ReturnPlace *)record_set_at(&story->returns, returns);
}

/* A lift's exit goes back to the return place and forgets it. Its other floors are further edges of
 * the same press, and forget it too. */
static bool forgets_return_place(const MpMap *map, const MpEdge *edge)
{
    while (edge > map->edges && edge[-1].from == edge->from && edge[-1].dir == edge->dir)
        edge--;
    return edge->kind == MP_EDGE_RETURN && edge->warp == 0;
}

/* mp_follow, with a stack that is a number. */
static bool find_destination(const Play *play, const MpEdge *edge, bool forgets, Position *to)
{
    Story *story = play->story;
    ReturnPlace top = stack_top(story, play->at.returns);
    MpPlace place;
    if (!mp_destination(story->pack, &(MpPlayer){0}, edge,
                        top.place.map == MP_NONE ? NULL : &top.place, &place))
        return false;
    uint32_t below = play->at.returns;
    if (forgets) {
        below = top.below;
        top = stack_top(story, below);
    }
    if (edge->flags & MP_EDGE_REMEMBERS)
        top = (ReturnPlace){{play->at.map, play->at.node}, below};
    *to = (Position){place.map, place.node, stack_for(story, place.map, top)};
    return true;
}

bool play_warp_destination(const Play *play, const MpMap *map, const MpEdge *warp, Position *to)
{
    return find_destination(play, warp, forgets_return_place(map, warp), to);
}

bool play_scene_destination(const Play *play, const MpObject *scene, Position *to)
{
    if (scene->to_map == MP_NONE)
        return false;
    MpEdge edge = {.kind = MP_EDGE_WARP,
                   .to_map = scene->to_map,
                   .to = mp_node_at(&play->story->maps[scene->to_map], scene->to_x, scene->to_y)};
    return find_destination(play, &edge, false, to);
}

const MpObject *play_fired_scene(Play *play, uint32_t first)
{
    for (uint32_t i = first; i < play->event_count; i++) {
        PlayEvent event = play->events[i];
        bool possible = event.kind == EVENT_FIRED || event.kind == EVENT_MEETS;
        const MpObject *scene = possible ? story_destination(play->story, event.id) : NULL;
        if (!scene)
            continue;
        if (!play->survey)
            return scene;
        Position to = play->at;
        play_scene_destination(play, scene, &to);
        g_array_append_val(play->survey->detours, to);
    }
    return NULL;
}

/* The pack has a repeatable cutscene's edge beside those of warps, but here it is a trigger. */
const MpEdge *play_choose_warp(const Play *play, const MpMap *map, const MpMove *move, Press press)
{
    if (!mp_move_leaves(move) || press.dir == MP_NO_DIR)
        return mp_move_leaves(move) ? move->edge : NULL;
    const MpEdge *chosen = NULL;
    uint32_t count = 0;
    for (const MpEdge *edge = move->edge;
         edge < map->edges + map->edge_count && edge->from == move->edge->from &&
         edge->dir == move->dir && mp_edge_leaves(edge) && edge->needs == move->edge->needs;
         edge++) {
        bool scene =
            edge->object != MP_NONE && map->objects[edge->object].kind == MP_OBJECT_CUTSCENE;
        if (!scene && count++ <= press.choice)
            chosen = edge;
    }
    if (play->survey)
        play->survey->choices = count;
    return chosen;
}
