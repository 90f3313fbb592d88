/* Boulders, and the holes and plates that they go onto. Those of the player's map are variables of
 * the state: a boulder on cell 7 has the value 8, and 0 once it has fallen or the player has left.
 */
#include "play_private.h"

static void press_plates(Play *play)
{
    const Story *story = play->story;
    const GArray *movables = play_movables(play);
    for (guint i = 0; movables && i < movables->len; i++) {
        uint32_t plate = indices_at(movables, i);
        if (story->things[plate].kind != MP_THING_PLATE)
            continue;
        int32_t weight =
            play_find_movable(play, MP_THING_BOULDER, story_cell(story, plate)) == MP_NONE ? 0 : 1;
        MpRange effects = story->things[plate].effects;
        for (uint32_t j = 0; j < effects.count; j++) {
            const MpTerm *term = story_term(story, effects, j);
            if (term->kind == MP_TERM_HOLDS)
                play_set_count(play, term->name,
                               play->variables[term->name] + weight -
                                   play_thing_value(play, plate));
        }
        play_set_thing(play, plate, weight);
    }
}

void play_put_away(Play *play)
{
    const GArray *movables = play_movables(play);
    for (guint i = 0; movables && i < movables->len; i++)
        if (play->story->things[indices_at(movables, i)].kind != MP_THING_PLATE)
            play_set_thing(play, indices_at(movables, i), 0);
    press_plates(play);
}

void play_arrive(Play *play, Position at)
{
    play->at = at;
    const GArray *movables = play_movables(play);
    for (guint i = 0; movables && i < movables->len; i++) {
        uint32_t thing = indices_at(movables, i);
        const MpThing *record = &play->story->things[thing];
        if (record->kind != MP_THING_PLATE && play_holds(play, record->present))
            play_set_thing(
                play, thing,
                record->kind == MP_THING_HOLE ? 1 : (int32_t)story_cell(play->story, thing) + 1);
    }
    press_plates(play);
}

static bool takes_a_boulder(const Play *play, const MpMap *map, uint32_t from, uint32_t to)
{
    const MpCell *cell = &map->cells[to];
    bool floor = (cell->layer >= 1 && cell->layer <= MP_LAYER_LEVELS) ||
                 cell->layer == (MP_LAYER_SAVE | MP_LAYER_LEVELS);
    if (!floor || !(cell->layer & map->cells[from].layer & MP_LAYER_LEVELS) || cell->needs ||
        (cell->flags & (MP_CELL_ICE | MP_CELL_PUSH | MP_CELL_NPC)) ||
        play_find_movable(play, MP_THING_BOULDER, to) != MP_NONE)
        return false;
    for (const uint32_t *gate = story_things_at(play->story, map->index, to); *gate != MP_NONE;
         gate++)
        if (play->story->things[*gate].kind == MP_THING_GATE &&
            (play_is_unpaid(play, *gate) || !play_holds(play, play->story->things[*gate].when)))
            return false;
    return true;
}

/* Boulders with one condition can swap places unnoticed. Keeping them in order of their cells makes
 * one state of all such swaps. */
static void sort_boulders(Play *play)
{
    const MpThing *things = play->story->things;
    const GArray *movables = play_movables(play);
    for (guint i = 0; i < movables->len; i++) {
        uint32_t first = indices_at(movables, i);
        for (guint j = i + 1; j < movables->len && things[first].kind == MP_THING_BOULDER; j++) {
            uint32_t second = indices_at(movables, j);
            int32_t value = play_thing_value(play, first);
            if (things[second].kind == MP_THING_BOULDER && value > play_thing_value(play, second) &&
                things[first].when.first == things[second].when.first &&
                things[first].when.count == things[second].when.count) {
                play_set_thing(play, first, play_thing_value(play, second));
                play_set_thing(play, second, value);
            }
        }
    }
}

bool play_push(Play *play, const MpMap *map, uint32_t boulder, MpDir dir)
{
    const Story *story = play->story;
    uint32_t from = (uint32_t)play_thing_value(play, boulder) - 1,
             to = mp_cell_beside(map, from, dir);
    MpMove step;
    if (to == MP_NONE || !play_holds(play, story->things[boulder].when) ||
        !mp_step(map, &play_any_player, play->at.node, dir, &step) || mp_node_cell(step.to) != from)
        return false;
    uint32_t hole = play_find_movable(play, MP_THING_HOLE, to);
    if (hole == MP_NONE && !takes_a_boulder(play, map, from, to))
        return false;

    play_log(play, EVENT_PUSHED, from);
    play_set_thing(play, boulder, hole == MP_NONE ? (int32_t)to + 1 : 0);
    if (hole != MP_NONE)
        play_set_thing(play, hole, 0);
    sort_boulders(play);
    press_plates(play);
    for (const uint32_t *thing = story_things_at(story, map->index, to); *thing != MP_NONE; thing++)
        if ((*thing == hole || story->things[*thing].kind == MP_THING_PLATE) &&
            story_is_trigger(story, *thing))
            play_try_trigger(play, *thing);
    return true;
}
