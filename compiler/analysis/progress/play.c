/* Plays moves. The pack says where a step leads; this adds what the things on its way do.
 *
 * With a key at 2,1 and a lock at 3,1, "RR" from 1,1 logs FIRED and PAID, and changes four
 * variables: the key's count twice, the item's and the lock's. */
#include "play.h"

#include "play_private.h"

void play_init(Play *play, Story *story)
{
    *play = (Play){.story = story, .variables = g_new0(int32_t, story->variable_count + 1)};
    for (uint32_t i = 0; i < story->name_count; i++)
        play->variables[i] = story->by_name[i].initial;
}

void play_clear(Play *play)
{
    g_free(play->variables);
    g_free(play->changes);
    g_free(play->events);
}

/* ---- Variables ---- */

void play_set(Play *play, uint32_t variable, int32_t value)
{
    if (play->variables[variable] == value)
        return;
    if (play->change_count == play->change_room) {
        play->change_room = play->change_room * 2 + 64;
        play->changes = g_renew(PlayChange, play->changes, play->change_room);
    }
    play->changes[play->change_count++] = (PlayChange){variable, play->variables[variable]};
    play->variables[variable] = value;
}

void play_log(Play *play, PlayEventKind kind, uint32_t id)
{
    if (play->event_count == play->event_room) {
        play->event_room = play->event_room * 2 + 64;
        play->events = g_renew(PlayEvent, play->events, play->event_room);
    }
    play->events[play->event_count++] = (PlayEvent){kind, id};
}

void play_undo(Play *play, PlayMark mark)
{
    while (play->change_count > mark.change_count) {
        PlayChange change = play->changes[--play->change_count];
        play->variables[change.variable] = change.before;
    }
    play->event_count = mark.event_count;
    play->at = mark.at;
}

void play_set_count(Play *play, uint32_t name, int64_t count)
{
    if (!play->story->by_name[name].barred)
        play_set(play, name, (int32_t)CLAMP(count, INT32_MIN, INT32_MAX));
}

int32_t play_count(const Play *play, uint32_t name)
{
    MpRange derived = play->story->names[name].derived;
    if (derived.count == 0 || play->variables[name] > 0 || play->story->by_name[name].barred)
        return play->variables[name];
    return play_holds(play, derived) ? 1 : 0;
}

bool play_holds(const Play *play, MpRange condition)
{
    bool holds = true;
    for (uint32_t i = 0; i < condition.count; i++) {
        const MpTerm *term = story_term(play->story, condition, i);
        if (term->after_or && holds)
            return true;
        if (term->after_or || holds)
            holds = (play_count(play, term->name) >= term->count) == (term->kind == MP_TERM_HAS);
    }
    return holds;
}

void play_apply(Play *play, uint32_t thing)
{
    MpRange effects = play->story->things[thing].effects;
    for (uint32_t i = 0; i < effects.count; i++) {
        const MpTerm *effect = story_term(play->story, effects, i);
        int64_t count = play->variables[effect->name];
        if (effect->kind == MP_TERM_TAKES)
            count -= effect->count;
        else if (effect->kind == MP_TERM_GIVES)
            count += effect->count;
        else if (effect->kind == MP_TERM_CLEARS)
            count = 0;
        else if (effect->kind == MP_TERM_SETS)
            count = MAX(count, 1);
        else if (effect->kind == MP_TERM_TOGGLES)
            count = count > 0 ? 0 : 1;
        play_set_count(play, effect->name, count);
    }
}

/* ---- Gates and triggers ---- */

static bool can_pay(const Play *play, uint32_t thing)
{
    MpRange effects = play->story->things[thing].effects;
    for (uint32_t i = 0; i < effects.count; i++) {
        const MpTerm *price = story_term(play->story, effects, i);
        if (price->kind != MP_TERM_TAKES)
            break;
        int64_t total = 0; /* A list may have a name twice. */
        for (uint32_t j = 0; j <= i; j++)
            if (story_term(play->story, effects, j)->name == price->name)
                total += story_term(play->story, effects, j)->count;
        if (play->variables[price->name] < total)
            return false;
    }
    return true;
}

static StepResult take_effect(Play *play, uint32_t thing, PlayEventKind kind)
{
    if (play->forbidden && play->forbidden[thing])
        return STEP_FORBIDDEN;
    play_log(play, kind, thing);
    play_apply(play, thing);
    MpThingKind own = play->story->things[thing].kind;
    if (own != MP_THING_PLATE && own != MP_THING_HOLE)
        play_set_thing(play, thing, 1);
    return STEP_RESTS;
}

static StepResult pass_gate(Play *play, uint32_t gate)
{
    bool unpaid = play_is_unpaid(play, gate);
    if (!play_holds(play, play->story->things[gate].when) || (unpaid && !can_pay(play, gate))) {
        play->balked = true;
        return STEP_REFUSED;
    }
    return unpaid ? take_effect(play, gate, EVENT_PAID) : STEP_RESTS;
}

StepResult play_try_trigger(Play *play, uint32_t thing)
{
    const MpThing *trigger = &play->story->things[thing];
    if (!(trigger->flags & MP_THING_REPEATS) && play_thing_value(play, thing))
        return STEP_RESTS;
    if (!play_holds(play, trigger->when) || !can_pay(play, thing))
        play->balked = true;
    else if (play->working && !play->working[thing])
        play_log(play, EVENT_NOTED, thing);
    else
        return take_effect(play, thing, EVENT_FIRED);
    return STEP_RESTS;
}

static StepResult meet(Play *play, uint32_t thing)
{
    MpThingKind kind = play->story->things[thing].kind;
    if (play->survey)
        play_log(play, EVENT_MEETS, thing);
    else if (kind == MP_THING_RESETS)
        play_apply(play, thing);
    else
        return kind == MP_THING_GATE ? pass_gate(play, thing) : play_try_trigger(play, thing);
    return STEP_RESTS;
}

bool play_meet(Play *play, PlayEvent event)
{
    if (event.kind == EVENT_MEETS)
        return meet(play, event.id) == STEP_RESTS;
    if ((play_count(play, event.id) > 0) == (event.kind == EVENT_NEEDS))
        return true;
    play->balked = true;
    return false;
}

static StepResult pass_gates(Play *play, uint32_t map, uint32_t cell)
{
    StepResult result = STEP_RESTS;
    for (const uint32_t *thing = story_things_at(play->story, map, cell);
         *thing != MP_NONE && result == STEP_RESTS; thing++)
        if (play->story->things[*thing].kind == MP_THING_GATE)
            result = meet(play, *thing);
    return result;
}

static bool player_sets_off(const Story *story, uint32_t thing, MpDir dir)
{
    const MpThing *record = &story->things[thing];
    if (record->kind == MP_THING_PLATE || record->kind == MP_THING_HOLE ||
        !story_is_trigger(story, thing))
        return false;
    if (record->kind != MP_THING_CUTSCENE || record->object == MP_NONE)
        return true;
    MpDir facing = story->maps[record->map].objects[record->object].facing;
    return facing == MP_NO_DIR || facing == dir;
}

/* False if one of them is forbidden. */
static bool try_triggers(Play *play, uint32_t cell, MpDir dir)
{
    for (const uint32_t *thing = story_things_at(play->story, play->at.map, cell);
         *thing != MP_NONE; thing++)
        if (player_sets_off(play->story, *thing, dir) && meet(play, *thing) == STEP_FORBIDDEN)
            return false;
    return true;
}

bool play_is_won(const Play *play)
{
    const Story *story = play->story;
    for (const uint32_t *thing = story_things_at(story, play->at.map, mp_node_cell(play->at.node));
         *thing != MP_NONE; thing++)
        if (story->things[*thing].kind == MP_THING_GOAL &&
            play_holds(play, story->things[*thing].when))
            return true;
    return false;
}

/* ---- Steps ---- */

static bool test_ability(Play *play, PlayEventKind kind, uint32_t ability)
{
    if (!play->survey)
        return play_meet(play, (PlayEvent){kind, ability - 1});
    play_log(play, kind, ability - 1);
    return true;
}

static bool step_without(const Play *play, uint32_t ability, MpDir dir, MpMove *move)
{
    MpPlayer player = play_any_player;
    if (ability)
        player.abilities &= ~((MpAbilities)1 << (ability - 1));
    return mp_step(&play->story->maps[play->at.map], &player, play->at.node, dir, move);
}

static bool find_step(Play *play, const MpMap *map, Press press, MpMove *move)
{
    if (press.dir == MP_NO_DIR) {
        const MpEdge *link = &map->edges[press.choice];
        *move = (MpMove){.from = play->at.node, .to = link->via, .dir = MP_NO_DIR, .edge = link};
    } else if (!step_without(play, press.lacking, press.dir, move) ||
               (press.lacking && !test_ability(play, EVENT_LACKS, press.lacking))) {
        return false;
    }

    uint8_t needs = move->edge ? move->edge->needs : map->cells[mp_node_cell(move->to)].needs;
    if (needs == 0 || (play->survey && mp_has(play->survey->assumed, needs)))
        return true;
    MpMove other;
    if (press.dir != MP_NO_DIR && step_without(play, needs, press.dir, &other)) {
        if (!move->edge)
            return true; /* The rules excuse it, as they do a player who is afloat. */
        if (play->survey)
            play->survey->fallback = needs;
    }
    return test_ability(play, EVENT_NEEDS, needs);
}

static StepResult leave(Play *play, Position to)
{
    uint32_t resets = play->story->by_map[play->at.map].resets;
    play_put_away(play);
    if (resets != MP_NONE)
        meet(play, resets);
    play_arrive(play, to);
    play->left = true;
    return STEP_RESTS;
}

static StepResult enter(Play *play, const MpMap *map, uint32_t cell, MpDir dir)
{
    if (play_find_movable(play, MP_THING_BOULDER, cell) != MP_NONE ||
        (play_find_movable(play, MP_THING_HOLE, cell) != MP_NONE &&
         !(map->cells[cell].flags & MP_CELL_TRANSITION)))
        return STEP_REFUSED;
    StepResult result = pass_gates(play, map->index, cell);
    return result == STEP_RESTS && !try_triggers(play, cell, dir) ? STEP_FORBIDDEN : result;
}

/* One step, hop or link. The caller undoes one that is refused. */
static StepResult step(Play *play, const MpMap *map, Press press)
{
    uint32_t first_event = play->event_count;
    MpMove move;
    if (!find_step(play, map, press, &move))
        return STEP_REFUSED;
    uint32_t cell = mp_node_cell(move.to);
    bool enters = cell != mp_node_cell(move.from);
    StepResult result = enters ? enter(play, map, cell, press.dir) : STEP_RESTS;
    if (result != STEP_RESTS)
        return result;
    play->at.node = move.to;

    Position to;
    const MpObject *scene = play_fired_scene(play, first_event);
    const MpEdge *warp = scene ? NULL : play_choose_warp(play, map, &move, press);
    if (scene ? play_scene_destination(play, scene, &to)
              : warp && play_warp_destination(play, map, warp, &to)) {
        if (warp && warp->kind == MP_EDGE_CONNECTION)
            result = pass_gates(play, to.map, mp_node_cell(to.node));
        return result == STEP_RESTS ? leave(play, to) : result;
    }
    bool painted = mp_move_leaves(&move) && (map->cells[cell].layer & MP_LAYER_TRANSITION);
    if (scene || warp || painted) /* A transition with no destination. */
        return enters && story_find(play->story, map->index, cell, MP_THING_GOAL) != MP_NONE
                   ? STEP_RESTS
                   : STEP_REFUSED;
    bool slides = (map->cells[cell].flags & MP_CELL_ICE) && move.span > 0 &&
                  cell == mp_move_cell(map, &move, move.span - 1);
    return slides ? STEP_SLIDES : STEP_RESTS;
}

static bool step_and_slide(Play *play, const MpMap *map, Press press)
{
    StepResult result = step(play, map, press);
    while (result == STEP_SLIDES) {
        PlayMark before = play_mark(play);
        if (play->survey) {
            play->survey->slid = true;
            g_array_append_val(play->survey->detours, play->at);
        }
        result = step(play, map, press);
        if (result == STEP_REFUSED) {
            /* A survey keeps its events: with other counts, a cutscene there might fire. */
            if (play->survey)
                before.event_count = play->event_count;
            play_undo(play, before);
            result = STEP_RESTS;
        }
    }
    return result == STEP_RESTS;
}

static bool lets_out(const MpCell *cell, MpDir dir)
{
    return !(cell->walls >> dir & 1) && (!(cell->flags & MP_CELL_PUSH) || cell->dir == dir);
}

static bool is_used_from_beside(const MpCell *cell)
{
    return (cell->layer == 0 && !(cell->flags & MP_CELL_LEDGE)) || (cell->flags & MP_CELL_NPC);
}

static bool try_move(Play *play, Press press)
{
    const MpMap *map = &play->story->maps[play->at.map];
    uint32_t cell = mp_node_cell(play->at.node);
    uint32_t ahead = press.dir <= MP_RIGHT ? mp_cell_beside(map, cell, press.dir) : MP_NONE;
    if (ahead == MP_NONE || !lets_out(&map->cells[cell], press.dir))
        return step_and_slide(play, map, press);

    uint32_t boulder = play_find_movable(play, MP_THING_BOULDER, ahead);
    if (boulder != MP_NONE)
        return play_push(play, map, boulder, press.dir);
    if (is_used_from_beside(&map->cells[ahead])) {
        uint32_t before = play->event_count;
        if (!try_triggers(play, ahead, press.dir))
            return false;
        if (play->event_count > before)
            return true;
    }
    return step_and_slide(play, map, press); /* Some games warp a player who bumps into a wall. */
}

bool play_move(Play *play, Press press)
{
    PlayMark before = play_mark(play);
    if (try_move(play, press))
        return true;
    if (play->survey)
        before.event_count = play->event_count;
    play_undo(play, before);
    return false;
}
