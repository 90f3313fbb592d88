/* Finds the dangerous names: those of which more can be worse. The rest follows from them.
 *
 * More can be worse if the name is asked for under `not`, or is cleared or toggled; if it decides
 * where a slide stops, or whether a boulder is there; or if it sets off something that the player
 * cannot walk round. All that a map with boulders reads is dangerous too, so that such a map can be
 * solved once for each value of those. */
#include "roles.h"

typedef struct NameUse {
    uint32_t readers; /* Terms that ask for it or take it. */
    bool set, given, counted, taken, held;
    bool dangerous;
} NameUse;

typedef struct Sorter {
    const Zones *zones;
    const Story *story;
    NameUse *names;
    bool *forced;    /* By thing: a move that the player may need meets it. */
    bool *dangerous; /* By thing. */
    bool changed;
} Sorter;

static void endanger(Sorter *sorter, uint32_t name);

static void endanger_terms(Sorter *sorter, MpRange terms)
{
    for (uint32_t i = 0; i < terms.count; i++)
        endanger(sorter, story_term(sorter->story, terms, i)->name);
}

static void endanger(Sorter *sorter, uint32_t name)
{
    const StoryName *own = &sorter->story->by_name[name];
    if (sorter->names[name].dangerous || !own->read || own->barred)
        return;
    sorter->changed = sorter->names[name].dangerous = true;
    endanger_terms(sorter, sorter->story->names[name].derived);
}

static void endanger_reads(Sorter *sorter, uint32_t thing)
{
    const MpThing *record = &sorter->story->things[thing];
    endanger_terms(sorter, record->when);
    for (uint32_t i = 0; i < record->effects.count; i++)
        if (story_term(sorter->story, record->effects, i)->kind == MP_TERM_TAKES)
            endanger(sorter, story_term(sorter->story, record->effects, i)->name);
}

static void note_uses(Sorter *sorter)
{
    const Story *story = sorter->story;
    for (uint32_t i = 0; i < story->pack->ability_count; i++)
        sorter->names[i].readers++;
    for (uint32_t i = 0; i < story->pack->sections[MP_SECTION_TERMS].count; i++) {
        const MpTerm *term = &story->terms[i];
        NameUse *use = &sorter->names[term->name];
        use->set |= term->kind == MP_TERM_SETS;
        use->given |= term->kind == MP_TERM_GIVES;
        use->taken |= term->kind == MP_TERM_TAKES;
        use->held |= term->kind == MP_TERM_HOLDS;
        use->counted |= term->kind == MP_TERM_HAS && term->count > 1;
        if (term->kind == MP_TERM_LACKS || term->kind == MP_TERM_CLEARS ||
            term->kind == MP_TERM_TOGGLES || term->kind == MP_TERM_HOLDS)
            endanger(sorter, term->name);
    }
    /* Things can share their terms, so readers are counted through what has them. */
    for (uint32_t i = 0; i < story->name_count + story->thing_count; i++) {
        const MpThing *thing = i < story->name_count ? NULL : &story->things[i - story->name_count];
        MpRange ranges[] = {thing ? thing->when : story->names[i].derived,
                            thing ? thing->effects : (MpRange){0}};
        for (size_t j = 0; j < G_N_ELEMENTS(ranges); j++) {
            for (uint32_t k = 0; k < ranges[j].count; k++) {
                const MpTerm *term = story_term(story, ranges[j], k);
                if (term->kind == MP_TERM_HAS || term->kind == MP_TERM_TAKES)
                    sorter->names[term->name].readers++;
            }
        }
    }
    /* `sets` adds 1 or nothing, so the count would depend on the order of things. */
    for (uint32_t i = 0; i < story->name_count; i++) {
        const NameUse *use = &sorter->names[i];
        if (use->set && (use->taken || (use->given && use->counted)))
            endanger(sorter, i);
    }
}

/* ---- What the player can walk round ---- */

/* By zone: it is entered from one zone alone, and only leads back there, freely. */
static bool *find_alcoves(const Zones *zones)
{
    g_autofree uint32_t *parents = g_new(uint32_t, zones->count);
    bool *alcoves = g_new(bool, zones->count);
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        parents[zone] = MP_NONE;
        alcoves[zone] = !zones->zones[zone].has_puzzle;
    }
    for (guint i = 0; i < zones->starts->len; i++)
        alcoves[zones->places[indices_at(zones->starts, i)].zone] = false;
    for (uint32_t i = 0; i < zones->exit_count; i++) {
        const ZoneExit *exit = &zones->exits[i];
        const WayDetail *detail = zones_detail(zones, exit);
        const Zone *from = &zones->zones[exit->from];
        for (uint32_t end = 0; end <= detail->detours.count; end++) {
            uint32_t to = zones_exit_end(zones, exit, end);
            if (to == MP_NONE)
                continue;
            if ((parents[to] != MP_NONE && parents[to] != exit->from) || from->has_puzzle ||
                from->has_goal || detail->detours.count > 0 ||
                (zones->zones[to].has_goal && detail->events.count > 0))
                alcoves[to] = false;
            parents[to] = exit->from;
        }
    }
    for (uint32_t i = 0; i < zones->exit_count; i++) {
        const ZoneExit *exit = &zones->exits[i];
        const WayDetail *detail = zones_detail(zones, exit);
        if (exit->to != parents[exit->from] || detail->events.count > 0 ||
            detail->detours.count > 0)
            alcoves[exit->from] = false;
    }
    return alcoves;
}

static void study_exit(Sorter *sorter, const ZoneExit *exit, const bool *alcoves)
{
    const Zones *zones = sorter->zones;
    const WayDetail *detail = zones_detail(zones, exit);
    bool optional = detail->events.count == 1 && detail->detours.count == 0 &&
                    exit->to != MP_NONE && (exit->to == exit->from || alcoves[exit->to]);
    for (uint32_t i = 0; i < detail->events.count; i++) {
        PlayEvent event = zones->events[detail->events.first + i];
        if (event.kind != EVENT_MEETS) {
            if (detail->slid || event.kind == EVENT_LACKS)
                endanger(sorter, event.id);
        } else if (sorter->story->things[event.id].kind == MP_THING_GATE ? detail->slid
                                                                         : !optional) {
            sorter->forced[event.id] = true;
        }
    }
}

static void find_forced_things(Sorter *sorter)
{
    const Zones *zones = sorter->zones;
    g_autofree bool *alcoves = find_alcoves(zones);
    for (uint32_t i = 0; i < zones->exit_count; i++)
        study_exit(sorter, &zones->exits[i], alcoves);
    /* Winning stops the game, so a goal in a corridor hides what is behind it. */
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        Position at = zones->places[zones->zones[zone].place].at;
        if (!zones->zones[zone].has_goal || alcoves[zone])
            continue;
        for (const uint32_t *thing = story_things_at(sorter->story, at.map, mp_node_cell(at.node));
             *thing != MP_NONE; thing++)
            if (sorter->story->things[*thing].kind == MP_THING_GOAL)
                sorter->forced[*thing] = true;
    }
    for (uint32_t thing = 0; thing < sorter->story->thing_count; thing++)
        if (sorter->forced[thing] && !story_is_idle(sorter->story, thing))
            endanger_reads(sorter, thing);
}

/* ---- Maps with boulders ---- */

static void add_once(GArray *variables, uint32_t variable)
{
    for (guint i = 0; i < variables->len; i++)
        if (indices_at(variables, i) == variable)
            return;
    indices_add(variables, variable);
}

static void add_puzzle_terms(Sorter *sorter, GArray *variables, MpRange terms);

static void add_puzzle_name(Sorter *sorter, GArray *variables, uint32_t name)
{
    endanger(sorter, name);
    if (sorter->names[name].dangerous)
        add_once(variables, name);
    add_puzzle_terms(sorter, variables, sorter->story->names[name].derived);
}

static void add_puzzle_terms(Sorter *sorter, GArray *variables, MpRange terms)
{
    for (uint32_t i = 0; i < terms.count; i++)
        add_puzzle_name(sorter, variables, story_term(sorter->story, terms, i)->name);
}

static bool is_movable(const MpThing *thing)
{
    return thing->kind == MP_THING_BOULDER || thing->kind == MP_THING_HOLE ||
           thing->kind == MP_THING_PLATE;
}

/* Whether later moves depend on its having fired or been paid. */
static bool is_remembered(const Story *story, uint32_t thing)
{
    const MpThing *record = &story->things[thing];
    if (record->kind == MP_THING_GATE)
        return record->effects.count > 0;
    return story_is_trigger(story, thing) && !story_is_idle(story, thing) && !is_movable(record);
}

static bool is_once_only(const MpThing *thing)
{
    return thing->kind == MP_THING_GATE || !(thing->flags & MP_THING_REPEATS);
}

static void add_puzzle_thing(Sorter *sorter, GArray *variables, uint32_t thing)
{
    const MpThing *record = &sorter->story->things[thing];
    add_puzzle_terms(sorter, variables, record->when);
    add_puzzle_terms(sorter, variables, record->present);
    add_puzzle_terms(sorter, variables, record->effects);
    sorter->dangerous[thing] = true;
    if (is_movable(record) || (is_remembered(sorter->story, thing) && is_once_only(record)))
        add_once(variables, story_variable(sorter->story, thing));
}

static void find_puzzle_variables(Sorter *sorter, GPtrArray *by_map)
{
    const Story *story = sorter->story;
    const Zones *zones = sorter->zones;
    for (uint32_t map = 0; map < story->pack->map_count; map++)
        g_ptr_array_add(by_map, story->by_map[map].movables ? indices_new() : NULL);
    for (uint32_t thing = 0; thing < story->thing_count; thing++)
        if (by_map->pdata[story->things[thing].map])
            add_puzzle_thing(sorter, by_map->pdata[story->things[thing].map], thing);

    /* Its abilities, and any gate just across a connection. */
    for (uint32_t i = 0; i < zones->exit_count; i++) {
        GArray *variables = by_map->pdata[zones->places[zones->exits[i].place].at.map];
        MpRange events = zones_detail(zones, &zones->exits[i])->events;
        for (uint32_t j = 0; variables && j < events.count; j++) {
            PlayEvent event = zones->events[events.first + j];
            if (event.kind == EVENT_MEETS)
                add_puzzle_thing(sorter, variables, event.id);
            else
                add_puzzle_name(sorter, variables, event.id);
        }
    }
}

/* ---- Gains ---- */

/* Handing over a parcel that nothing else asks for costs nothing. */
static bool is_sole_reader(const Sorter *sorter, const MpThing *thing, uint32_t name)
{
    uint32_t own = 1;
    for (uint32_t i = 0; i < thing->when.count && thing->kind != MP_THING_GATE; i++)
        if (story_term(sorter->story, thing->when, i)->name == name)
            own++;
    return sorter->names[name].readers == own;
}

static bool can_hurt(const Sorter *sorter, uint32_t thing)
{
    const MpThing *record = &sorter->story->things[thing];
    for (uint32_t i = 0; i < record->effects.count; i++) {
        const MpTerm *effect = story_term(sorter->story, record->effects, i);
        if (sorter->names[effect->name].dangerous ||
            (effect->kind == MP_TERM_TAKES &&
             !(is_once_only(record) && is_sole_reader(sorter, record, effect->name))))
            return true;
    }
    return story_destination(sorter->story, thing) != NULL;
}

/* A tally must follow from the gains and from the prices that were paid once. */
static void spread_danger(Sorter *sorter)
{
    const Story *story = sorter->story;
    do {
        sorter->changed = false;
        for (uint32_t thing = 0; thing < story->thing_count; thing++) {
            const MpThing *record = &story->things[thing];
            if (!sorter->dangerous[thing] && !can_hurt(sorter, thing))
                continue;
            sorter->dangerous[thing] = true;
            for (uint32_t i = 0; i < record->effects.count; i++) {
                const MpTerm *effect = story_term(story, record->effects, i);
                if (effect->kind != MP_TERM_TAKES || !is_once_only(record))
                    endanger(sorter, effect->name);
            }
        }
    } while (sorter->changed);
}

static VariableRole role_of_name(const Sorter *sorter, uint32_t name)
{
    const StoryName *own = &sorter->story->by_name[name];
    if (!own->read || own->barred || sorter->story->names[name].derived.count > 0)
        return ROLE_IGNORED;
    if (sorter->names[name].held)
        return ROLE_LOCAL;
    return sorter->names[name].dangerous ? ROLE_DANGEROUS : ROLE_TALLY;
}

static VariableRole role_of_thing(const Sorter *sorter, uint32_t thing)
{
    const MpThing *record = &sorter->story->things[thing];
    if (is_movable(record))
        return ROLE_LOCAL;
    if (!is_remembered(sorter->story, thing))
        return ROLE_IGNORED;
    if (!sorter->dangerous[thing])
        return ROLE_GAIN;
    return is_once_only(record) ? ROLE_DANGEROUS : ROLE_IGNORED;
}

static void free_variables(void *variables)
{
    if (variables)
        g_array_unref(variables);
}

void roles_init(Roles *roles, const Zones *zones)
{
    const Story *story = zones->story;
    *roles = (Roles){.by_variable = g_new(uint8_t, story->variable_count),
                     .dangerous = indices_new(),
                     .gains = indices_new(),
                     .gain_of = g_new0(uint32_t, story->thing_count),
                     .puzzle_variables = g_ptr_array_new_with_free_func(free_variables)};
    g_autofree NameUse *names = g_new0(NameUse, story->name_count);
    g_autofree bool *forced = g_new0(bool, story->thing_count);
    g_autofree bool *dangerous = g_new0(bool, story->thing_count);
    Sorter sorter = {zones, story, names, forced, dangerous, false};
    note_uses(&sorter);
    find_forced_things(&sorter);
    find_puzzle_variables(&sorter, roles->puzzle_variables);
    spread_danger(&sorter);

    for (uint32_t variable = 0; variable < story->variable_count; variable++) {
        uint32_t thing = variable - story->name_count;
        VariableRole role = variable < story->name_count ? role_of_name(&sorter, variable)
                                                         : role_of_thing(&sorter, thing);
        roles->by_variable[variable] = (uint8_t)role;
        if (role == ROLE_DANGEROUS)
            indices_add(roles->dangerous, variable);
        if (role == ROLE_GAIN) {
            roles->gain_of[thing] = roles->gains->len;
            indices_add(roles->gains, thing);
        }
    }
}

void roles_clear(Roles *roles)
{
    g_free(roles->by_variable);
    g_array_unref(roles->dangerous);
    g_array_unref(roles->gains);
    g_free(roles->gain_of);
    g_ptr_array_unref(roles->puzzle_variables);
}
