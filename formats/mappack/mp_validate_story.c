/* Checks the names, terms and things of a pack's story, so that a reader can index and evaluate
 * them without checking. */
#include "mp_layout.h"

static bool fits(const MpPack *pack, MpRange range, int section)
{
    return (uint64_t)range.first + range.count <= pack->sections[section].count;
}

static bool is_derived(const MpPack *pack, uint32_t name)
{
    const MpName *names = pack->sections[MP_SECTION_NAMES].records;
    return names[name].derived.count > 0;
}

/* `of_name` is for a derived name's own condition, which must not lead on to another's. */
static bool condition_is_sound(const MpPack *pack, MpRange range, bool of_name)
{
    const MpTerm *terms = pack->sections[MP_SECTION_TERMS].records;
    if (!fits(pack, range, MP_SECTION_TERMS))
        return false;
    for (uint32_t i = range.first; i < range.first + range.count; i++)
        if (terms[i].kind > MP_TERM_LACKS || (of_name && is_derived(pack, terms[i].name)))
            return false;
    return true;
}

static bool effect_suits(const MpThing *thing, MpTermKind effect)
{
    switch (thing->kind) {
    case MP_THING_GOAL:
    case MP_THING_BOULDER:
        return false;
    case MP_THING_GATE:
        return effect == MP_TERM_TAKES;
    case MP_THING_RESETS:
        return effect == MP_TERM_CLEARS;
    default:
        return effect == MP_TERM_HOLDS
                   ? thing->kind == MP_THING_PLATE
                   : effect != MP_TERM_GIVES || !(thing->flags & MP_THING_REPEATS);
    }
}

static bool effects_are_sound(const MpPack *pack, const MpThing *thing)
{
    const MpTerm *terms = pack->sections[MP_SECTION_TERMS].records;
    if (!fits(pack, thing->effects, MP_SECTION_TERMS))
        return false;
    unsigned earlier = MP_TERM_TAKES;
    for (uint32_t i = 0; i < thing->effects.count; i++) {
        const MpTerm *effect = &terms[thing->effects.first + i];
        if (effect->kind < earlier || !effect_suits(thing, effect->kind) ||
            is_derived(pack, effect->name))
            return false;
        earlier = effect->kind;
    }
    return true;
}

static bool cells_are_sound(const MpPack *pack, const MpThing *thing, const MpMapHeader *map)
{
    const uint32_t *cells = pack->sections[MP_SECTION_THING_CELLS].records;
    if (!fits(pack, thing->cells, MP_SECTION_THING_CELLS))
        return false;
    for (uint32_t i = 0; i < thing->cells.count; i++)
        if (cells[thing->cells.first + i] >= map->cells.count)
            return false;
    switch (thing->kind) {
    case MP_THING_GOAL:
        return true;
    case MP_THING_RESETS:
        return thing->cells.count == 0;
    case MP_THING_PLATE:
    case MP_THING_HOLE:
        return thing->cells.count == 1 && (thing->flags & MP_THING_REPEATS);
    case MP_THING_BOULDER:
        return thing->cells.count == 1;
    default:
        return thing->cells.count > 0;
    }
}

static bool thing_is_sound(const MpPack *pack, const MpThing *thing)
{
    const MpMapHeader *maps = pack->sections[MP_SECTION_MAPS].records;
    return thing->map < pack->map_count && thing->kind <= MP_THING_RESETS &&
           thing->name < pack->sections[MP_SECTION_STRINGS].count &&
           (thing->object == MP_NONE || thing->object < maps[thing->map].objects.count) &&
           cells_are_sound(pack, thing, &maps[thing->map]) &&
           condition_is_sound(pack, thing->when, false) &&
           condition_is_sound(pack, thing->present, false) && effects_are_sound(pack, thing);
}

bool mp_story_is_sound(const MpPack *pack)
{
    const MpSection *sections = pack->sections;
    const MpTerm *terms = sections[MP_SECTION_TERMS].records;
    for (uint32_t i = 0; i < sections[MP_SECTION_TERMS].count; i++)
        if (terms[i].name >= sections[MP_SECTION_NAMES].count || terms[i].kind > MP_TERM_HOLDS ||
            terms[i].count == 0)
            return false;

    const MpName *names = sections[MP_SECTION_NAMES].records;
    for (uint32_t i = 0; i < sections[MP_SECTION_NAMES].count; i++)
        if (names[i].name >= sections[MP_SECTION_STRINGS].count ||
            !condition_is_sound(pack, names[i].derived, true))
            return false;

    const MpThing *things = sections[MP_SECTION_THINGS].records;
    for (uint32_t i = 0; i < sections[MP_SECTION_THINGS].count; i++)
        if (!thing_is_sound(pack, &things[i]) || (i > 0 && things[i - 1].map > things[i].map))
            return false;
    return sections[MP_SECTION_THINGS].count == 0 ||
           sections[MP_SECTION_NAMES].count >= pack->ability_count;
}
