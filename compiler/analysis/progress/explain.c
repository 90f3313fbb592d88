/* Looks beyond what a search reached, as if every gate were open, and notes for each zone there the
 * first exit that was shut on the way. An explanation then follows the chain: the goal is behind a
 * gate, whose key is behind another, and so on. */
#include "explain.h"

#include "story_text.h"

enum {
    LONGEST_CHAIN = 4
};

struct Explainer {
    const Search *search;
    const Story *story;
    const Zones *zones;
    const Play *lost;
    uint32_t *distance; /* By zone: 0 if it was reached; MP_NONE if no way leads there. */
    uint32_t *barrier;  /* By zone: the exit that was shut. */
    uint32_t *zone_of;  /* By thing: the nearest zone that it is met from, or MP_NONE. */
    uint32_t *exit_of;  /* By thing: the exit that meets it there, or MP_NONE. */
};

/* What keeps the player out. */
typedef struct Barrier {
    uint32_t thing;   /* Or MP_NONE. */
    uint32_t ability; /* A name, or MP_NONE. */
    uint32_t map, cell;
} Barrier;

static void look_beyond(Explainer *explainer)
{
    const Zones *zones = explainer->zones;
    g_autoptr(GArray) queue = indices_new();
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        bool reached = bits_has(explainer->search->seen.zones, zone);
        explainer->distance[zone] = reached ? 0 : MP_NONE;
        if (reached)
            indices_add(queue, zone);
    }
    for (guint head = 0; head < queue->len; head++) {
        uint32_t zone = indices_at(queue, head);
        MpRange exits = zones->zones[zone].exits;
        for (uint32_t i = exits.first; i < exits.first + exits.count; i++) {
            const ZoneExit *exit = &zones->exits[i];
            for (uint32_t end = 0; end <= zones_detail(zones, exit)->detours.count; end++) {
                uint32_t to = zones_exit_end(zones, exit, end);
                if (to == MP_NONE || explainer->distance[to] != MP_NONE)
                    continue;
                explainer->distance[to] = explainer->distance[zone] + 1;
                explainer->barrier[to] =
                    explainer->distance[zone] == 0 ? i : explainer->barrier[zone];
                indices_add(queue, to);
            }
        }
    }
}

static uint32_t distance_of(const Explainer *explainer, uint32_t thing)
{
    uint32_t zone = explainer->zone_of[thing];
    return zone == MP_NONE ? MP_NONE : explainer->distance[zone];
}

static void offer(Explainer *explainer, uint32_t thing, uint32_t zone, uint32_t exit)
{
    if (explainer->distance[zone] < distance_of(explainer, thing)) {
        explainer->zone_of[thing] = zone;
        explainer->exit_of[thing] = exit;
    }
}

static void locate_things(Explainer *explainer)
{
    const Zones *zones = explainer->zones;
    const Story *story = explainer->story;
    for (uint32_t thing = 0; thing < story->thing_count; thing++)
        explainer->zone_of[thing] = explainer->exit_of[thing] = MP_NONE;
    for (guint i = 0; i < zones->loot->len; i++) {
        ZoneLoot loot = g_array_index(zones->loot, ZoneLoot, i);
        offer(explainer, loot.thing, loot.zone, MP_NONE);
    }
    for (uint32_t i = 0; i < zones->exit_count; i++) {
        MpRange events = zones_detail(zones, &zones->exits[i])->events;
        for (uint32_t j = events.first; j < events.first + events.count; j++)
            if (zones->events[j].kind == EVENT_MEETS)
                offer(explainer, zones->events[j].id, zones->exits[i].from, i);
    }
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        Position at = zones->places[zones->zones[zone].place].at;
        for (const uint32_t *thing = story_things_at(story, at.map, mp_node_cell(at.node));
             *thing != MP_NONE; thing++) {
            MpThingKind kind = story->things[*thing].kind;
            if (kind == MP_THING_GOAL || kind == MP_THING_PLATE || kind == MP_THING_HOLE)
                offer(explainer, *thing, zone, MP_NONE);
        }
    }
}

Explainer *explainer_new(const Search *search, const Play *lost)
{
    const Solver *solver = search->solver;
    Explainer *explainer = g_new(Explainer, 1);
    *explainer = (Explainer){search,
                             solver->story,
                             solver->zones,
                             lost,
                             g_new(uint32_t, solver->zones->count),
                             g_new0(uint32_t, solver->zones->count),
                             g_new(uint32_t, solver->story->thing_count),
                             g_new(uint32_t, solver->story->thing_count)};
    look_beyond(explainer);
    locate_things(explainer);
    return explainer;
}

void explainer_free(Explainer *explainer)
{
    g_free(explainer->distance);
    g_free(explainer->barrier);
    g_free(explainer->zone_of);
    g_free(explainer->exit_of);
    g_free(explainer);
}

uint32_t explain_nearest_goal(const Explainer *explainer)
{
    uint32_t nearest = MP_NONE;
    for (uint32_t thing = 0; thing < explainer->story->thing_count; thing++)
        if (explainer->story->things[thing].kind == MP_THING_GOAL &&
            (nearest == MP_NONE || distance_of(explainer, thing) < distance_of(explainer, nearest)))
            nearest = thing;
    return nearest;
}

/* ---- Barriers ---- */

static bool has_demands(const Story *story, uint32_t thing)
{
    return story->things[thing].when.count > 0 || story_has_effect(story, thing, MP_TERM_TAKES);
}

static bool gives(const Story *story, uint32_t thing, uint32_t name)
{
    MpRange effects = story->things[thing].effects;
    for (uint32_t i = 0; i < effects.count; i++) {
        const MpTerm *effect = story_term(story, effects, i);
        if (effect->name == name && effect->kind != MP_TERM_TAKES && effect->kind != MP_TERM_CLEARS)
            return true;
    }
    return false;
}

static bool has_fired(const Explainer *explainer, uint32_t thing)
{
    return bits_has(explainer->search->seen.things, thing) ||
           (explainer->lost && !(explainer->story->things[thing].flags & MP_THING_REPEATS) &&
            explainer->lost->variables[story_variable(explainer->story, thing)]);
}

/* The most of a name that the search can have held at once. */
static int64_t most_held(const Explainer *explainer, uint32_t name)
{
    const Story *story = explainer->story;
    int64_t count =
        explainer->lost ? explainer->lost->variables[name] : story->by_name[name].initial;
    for (uint32_t thing = 0; thing < story->thing_count && !story->by_name[name].barred; thing++) {
        MpRange effects = story->things[thing].effects;
        for (uint32_t i = 0; i < effects.count && bits_has(explainer->search->seen.things, thing);
             i++)
            if (story_term(story, effects, i)->name == name && gives(story, thing, name))
                count += story_term(story, effects, i)->count;
    }
    return count;
}

static uint32_t missing_in(const Explainer *explainer, MpRange terms);

/* The name itself, or for a derived one a name that it needs; MP_NONE if there was enough. */
static uint32_t missing_name(const Explainer *explainer, uint32_t name, int64_t count)
{
    const Story *story = explainer->story;
    if (most_held(explainer, name) >= count)
        return MP_NONE;
    return story->names[name].derived.count > 0 && !story->by_name[name].barred
               ? missing_in(explainer, story->names[name].derived)
               : name;
}

static uint32_t missing_in(const Explainer *explainer, MpRange terms)
{
    uint32_t missing = MP_NONE;
    for (uint32_t i = 0; i < terms.count && missing == MP_NONE; i++) {
        const MpTerm *term = story_term(explainer->story, terms, i);
        if (term->kind == MP_TERM_HAS || term->kind == MP_TERM_TAKES)
            missing = missing_name(explainer, term->name, term->count);
    }
    return missing;
}

static uint32_t missing_for(const Explainer *explainer, Barrier barrier)
{
    if (barrier.ability != MP_NONE)
        return missing_name(explainer, barrier.ability, 1);
    if (barrier.thing == MP_NONE)
        return MP_NONE;
    const MpThing *thing = &explainer->story->things[barrier.thing];
    uint32_t missing = missing_in(explainer, thing->when);
    return missing != MP_NONE ? missing : missing_in(explainer, thing->effects);
}

static Barrier barrier_of_thing(const Story *story, uint32_t thing)
{
    return (Barrier){thing, MP_NONE, story->things[thing].map, story_cell(story, thing)};
}

static uint32_t movable_at(const Story *story, uint32_t map, uint32_t cell)
{
    const GArray *movables = story->by_map[map].movables;
    for (guint i = 0; movables && i < movables->len; i++)
        if (story_cell(story, indices_at(movables, i)) == cell &&
            story->things[indices_at(movables, i)].kind != MP_THING_PLATE)
            return indices_at(movables, i);
    return MP_NONE;
}

/* Of an exit's guards, one that lacks a name; or else any. */
static Barrier barrier_of_exit(const Explainer *explainer, const ZoneExit *exit)
{
    const Story *story = explainer->story;
    const Zones *zones = explainer->zones;
    const Way *way = &zones->ways[exit->way];
    Position at = zones->places[exit->place].at;
    uint32_t cell = mp_node_cell(at.node);
    uint32_t ahead = mp_cell_beside(&story->maps[at.map], cell, way->press.dir);
    Barrier found = {story_find(story, at.map, cell, MP_THING_GOAL), MP_NONE, at.map, cell};
    if (ahead != MP_NONE && (story->maps[at.map].cells[ahead].flags & MP_CELL_LEDGE))
        ahead = mp_cell_beside(&story->maps[at.map], ahead, way->press.dir);
    if (found.thing == MP_NONE && ahead != MP_NONE)
        found = (Barrier){movable_at(story, at.map, ahead), MP_NONE, at.map, ahead};

    MpRange events = zones->details[way->detail].events;
    for (uint32_t i = events.first; i < events.first + events.count; i++) {
        PlayEvent event = zones->events[i];
        if (event.kind == EVENT_NEEDS)
            found = (Barrier){MP_NONE, event.id, found.map, found.cell};
        else if (event.kind == EVENT_MEETS && (story->things[event.id].kind == MP_THING_GATE ||
                                               story_destination(story, event.id)))
            found = barrier_of_thing(story, event.id);
        if (missing_for(explainer, found) != MP_NONE)
            break;
    }
    return found;
}

static const char *noun_of(const Story *story, Barrier barrier)
{
    if (barrier.thing != MP_NONE)
        return story_text_class(story->things[barrier.thing].kind);
    if (barrier.ability == MP_NONE)
        return story->by_map[barrier.map].movables ? "boulder" : "cell";
    uint32_t flags = story->maps[barrier.map].cells[barrier.cell].flags;
    return flags & MP_CELL_WATER ? "water" : flags & MP_CELL_TREE ? "tree" : "cell";
}

static void name_barrier(GString *out, const Story *story, Barrier barrier)
{
    g_string_append_printf(out, "the %s at ", noun_of(story, barrier));
    story_text_place(out, story->pack, barrier.map, barrier.cell);
    if (barrier.ability != MP_NONE) {
        g_string_append_printf(out, ", which needs '%s'", story_name(story, barrier.ability));
    } else if (barrier.thing != MP_NONE && has_demands(story, barrier.thing)) {
        g_string_append(out, ", which ");
        story_text_demands(out, story->pack, &story->things[barrier.thing]);
    }
}

/* What keeps the player from a thing that some way leads to. It may be the thing itself. */
static Barrier barrier_before(const Explainer *explainer, uint32_t thing)
{
    const Zones *zones = explainer->zones;
    Barrier own = barrier_of_thing(explainer->story, thing);
    if (distance_of(explainer, thing) > 0)
        return barrier_of_exit(explainer,
                               &zones->exits[explainer->barrier[explainer->zone_of[thing]]]);
    if (explainer->exit_of[thing] == MP_NONE || missing_for(explainer, own) != MP_NONE)
        return own;
    Barrier beside = barrier_of_exit(explainer, &zones->exits[explainer->exit_of[thing]]);
    return missing_for(explainer, beside) != MP_NONE || !has_demands(explainer->story, thing)
               ? beside
               : own;
}

/* ---- Chains ---- */

/* The nearest thing that would give a name and has not, or MP_NONE. */
static uint32_t find_giver(const Explainer *explainer, uint32_t name, bool *any)
{
    uint32_t nearest = MP_NONE;
    for (uint32_t thing = 0; thing < explainer->story->thing_count; thing++) {
        if (!gives(explainer->story, thing, name))
            continue;
        *any = true;
        if (!has_fired(explainer, thing) &&
            (nearest == MP_NONE || distance_of(explainer, thing) < distance_of(explainer, nearest)))
            nearest = thing;
    }
    return nearest;
}

static bool is_same(Barrier a, Barrier b)
{
    return a.thing == b.thing && a.ability == b.ability;
}

/* Appends "is behind ..." or the like. False if the chain ends there. */
static bool append_why(GString *out, const Explainer *explainer, uint32_t thing, Barrier *barrier)
{
    const Story *story = explainer->story;
    MpThingKind kind = story->things[thing].kind;
    if (distance_of(explainer, thing) == MP_NONE) {
        g_string_append(out, "is cut off, whatever the player holds");
        return false;
    }
    *barrier = barrier_before(explainer, thing);
    uint32_t missing = missing_for(explainer, *barrier);
    if (barrier->thing != thing && missing != MP_NONE && gives(story, thing, missing)) {
        bool takes =
            barrier->thing != MP_NONE && story_has_effect(story, barrier->thing, MP_TERM_TAKES);
        g_string_append_printf(out, "is behind the %s that %s it, at ", noun_of(story, *barrier),
                               takes ? "takes" : "needs");
        story_text_place(out, story->pack, barrier->map, barrier->cell);
        return false;
    }
    if (barrier->thing != thing) {
        g_string_append(out, "is behind ");
        name_barrier(out, story, *barrier);
    } else if (has_demands(story, thing)) {
        story_text_demands(out, story->pack, &story->things[thing]);
    } else {
        g_string_append(out, kind == MP_THING_PLATE || kind == MP_THING_HOLE
                                 ? "is where no boulder can be pushed"
                                 : "cannot be set off");
        return false;
    }
    return true;
}

static void append_chain(GString *out, const Explainer *explainer, Barrier barrier)
{
    const Story *story = explainer->story;
    Barrier earlier[LONGEST_CHAIN];
    for (int length = 0; length < LONGEST_CHAIN; length++) {
        uint32_t name = missing_for(explainer, barrier);
        if (name == MP_NONE)
            return;
        bool any = false;
        uint32_t giver = find_giver(explainer, name, &any);
        if (giver == MP_NONE || story->by_name[name].barred) {
            g_string_append_printf(out,
                                   story->by_name[name].barred ? "; '%s' is left out by --without"
                                   : any                       ? "; there is no more '%s'"
                                                               : "; nothing gives '%s'",
                                   story_name(story, name));
            return;
        }
        g_string_append(out, "; ");
        if (story_has_effect(story, giver, MP_TERM_GIVES))
            story_text_the_gift(out, story->pack, &story->things[giver], name);
        else
            story_text_the_thing(out, story->pack, &story->things[giver]);
        if (explainer->lost) {
            g_string_append(out, " is now out of reach");
            return;
        }

        earlier[length] = barrier;
        g_string_append_c(out, ' ');
        if (!append_why(out, explainer, giver, &barrier))
            return;
        for (int i = 0; i <= length; i++)
            if (is_same(earlier[i], barrier))
                return;
    }
}

void explain_thing(GString *out, Explainer *explainer, uint32_t thing)
{
    Barrier barrier;
    if (append_why(out, explainer, thing, &barrier))
        append_chain(out, explainer, barrier);
}

void explain_loss(GString *out, Explainer *explainer)
{
    const Story *story = explainer->story;
    uint32_t goal = explain_nearest_goal(explainer);
    if (distance_of(explainer, goal) == MP_NONE) {
        g_string_append(out, "no way leads on to a goal");
        return;
    }
    Barrier barrier = barrier_before(explainer, goal);
    bool is_gate = barrier.thing != MP_NONE && story->things[barrier.thing].kind == MP_THING_GATE;
    g_string_append(out, barrier.thing == goal ? "the player can never win "
                         : is_gate             ? "nothing opens "
                                               : "nothing gets the player past ");
    name_barrier(out, story, barrier);
    append_chain(out, explainer, barrier);
}
