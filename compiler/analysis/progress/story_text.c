/* The reverse of parsing a thing's properties. */
#include "story_text.h"
#include "mp_origin.h"

static uint32_t first_thing_from(const MpPack *pack, uint32_t map)
{
    uint32_t low = 0, high = pack->sections[MP_SECTION_THINGS].count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (story_text_thing(pack, middle)->map < map)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

MpRange story_text_things_of(const MpPack *pack, uint32_t map)
{
    uint32_t first = first_thing_from(pack, map);
    return (MpRange){first, first_thing_from(pack, map + 1) - first};
}

uint32_t story_text_cell(const MpPack *pack, const MpThing *thing, uint32_t index)
{
    const uint32_t *cells = pack->sections[MP_SECTION_THING_CELLS].records;
    return index < thing->cells.count ? cells[thing->cells.first + index] : MP_NONE;
}

const char *story_text_name(const MpPack *pack, uint32_t name)
{
    const MpName *names = pack->sections[MP_SECTION_NAMES].records;
    return (const char *)pack->sections[MP_SECTION_STRINGS].records + names[name].name;
}

const char *story_text_class(MpThingKind kind)
{
    static const char *const names[] = {
        [MP_THING_GOAL] = "goal",         [MP_THING_GATE] = "gate",
        [MP_THING_ITEM] = "item",         [MP_THING_SWITCH] = "switch",
        [MP_THING_CUTSCENE] = "cutscene", [MP_THING_TREASURE] = "treasure",
        [MP_THING_NPC] = "npc",           [MP_THING_BOULDER] = "boulder",
        [MP_THING_PLATE] = "plate",       [MP_THING_HOLE] = "hole",
        [MP_THING_RESETS] = "resets"};
    return names[kind];
}

const char *story_text_verb(MpTermKind effect)
{
    static const char *const verbs[] = {
        [MP_TERM_TAKES] = "takes", [MP_TERM_GIVES] = "gives",     [MP_TERM_CLEARS] = "clears",
        [MP_TERM_SETS] = "sets",   [MP_TERM_TOGGLES] = "toggles", [MP_TERM_HOLDS] = "holds"};
    return verbs[effect];
}

void story_text_place(GString *out, const MpPack *pack, uint32_t map, uint32_t cell)
{
    MpMap own = mp_map(pack, map);
    g_string_append(out, own.name);
    if (cell != MP_NONE)
        g_string_append_printf(out, ":%d,%d", mp_shown_cell_x(&own, cell),
                               mp_shown_cell_y(&own, cell));
}

static void append_term(GString *out, const MpPack *pack, const MpTerm *term)
{
    if (term->kind == MP_TERM_LACKS)
        g_string_append(out, "not ");
    if (term->count > 1)
        g_string_append_printf(out, "%u ", term->count);
    g_string_append(out, story_text_name(pack, term->name));
}

void story_text_condition(GString *out, const MpPack *pack, MpRange terms)
{
    for (uint32_t i = 0; i < terms.count; i++) {
        if (i > 0)
            g_string_append(out, story_text_term(pack, terms, i)->after_or ? " or " : " and ");
        append_term(out, pack, story_text_term(pack, terms, i));
    }
}

void story_text_effects(GString *out, const MpPack *pack, MpRange terms, MpTermKind kind)
{
    const char *separator = "";
    for (uint32_t i = 0; i < terms.count; i++) {
        if (story_text_term(pack, terms, i)->kind == kind) {
            g_string_append(out, separator);
            append_term(out, pack, story_text_term(pack, terms, i));
            separator = ", ";
        }
    }
}

void story_text_gifts(GString *out, const MpPack *pack, const MpThing *thing)
{
    size_t start = out->len;
    for (uint32_t i = 0; i < thing->effects.count; i++) {
        const MpTerm *effect = story_text_term(pack, thing->effects, i);
        if (story_text_is_gift(effect))
            append_term(g_string_append(out, out->len > start ? " + " : ""), pack, effect);
    }
    if (out->len == start)
        g_string_append(out, story_text_class(thing->kind));
}

void story_text_trigger(GString *out, const MpPack *pack, const MpThing *thing)
{
    story_text_gifts(out, pack, thing);
    story_text_first_cell(g_string_append(out, " at "), pack, thing);
}

void story_text_first_cell(GString *out, const MpPack *pack, const MpThing *thing)
{
    story_text_place(out, pack, thing->map, story_text_cell(pack, thing, 0));
}

const MpTerm *story_text_effect(const MpPack *pack, const MpThing *thing, MpTermKind kind)
{
    for (uint32_t i = 0; i < thing->effects.count; i++)
        if (story_text_term(pack, thing->effects, i)->kind == kind)
            return story_text_term(pack, thing->effects, i);
    return NULL;
}

void story_text_the_gift(GString *out, const MpPack *pack, const MpThing *thing, uint32_t name)
{
    g_string_append_printf(out, "the '%s' at ", story_text_name(pack, name));
    story_text_first_cell(out, pack, thing);
}

void story_text_the_thing(GString *out, const MpPack *pack, const MpThing *thing)
{
    const MpTerm *gift = story_text_effect(pack, thing, MP_TERM_GIVES);
    if (gift) {
        story_text_the_gift(out, pack, thing, gift->name);
        return;
    }
    g_string_append_printf(out, "the %s at ", story_text_class(thing->kind));
    story_text_first_cell(out, pack, thing);
}

void story_text_demands(GString *out, const MpPack *pack, const MpThing *thing)
{
    bool takes = story_text_effect(pack, thing, MP_TERM_TAKES);
    if (thing->when.count > 0) {
        g_string_append(out, "needs '");
        story_text_condition(out, pack, thing->when);
        g_string_append(out, takes ? "' and " : "'");
    }
    if (takes) {
        g_string_append(out, "takes '");
        story_text_effects(out, pack, thing->effects, MP_TERM_TAKES);
        g_string_append_c(out, '\'');
    }
}

static void begin_property(GString *out, size_t start, const char *name)
{
    g_string_append_printf(out, "%s%s ", out->len > start ? "; " : "", name);
}

void story_text_properties(GString *out, const MpPack *pack, const MpThing *thing)
{
    size_t start = out->len;
    if (thing->when.count > 0) {
        begin_property(out, start, "when");
        story_text_condition(out, pack, thing->when);
    }
    if (thing->present.count > 0) {
        begin_property(out, start, "present");
        story_text_condition(out, pack, thing->present);
    }
    for (uint32_t i = 0; i < thing->effects.count; i++) {
        MpTermKind kind = story_text_term(pack, thing->effects, i)->kind;
        if (i == 0 || story_text_term(pack, thing->effects, i - 1)->kind != kind) {
            begin_property(out, start, story_text_verb(kind));
            story_text_effects(out, pack, thing->effects, kind);
        }
    }
}
