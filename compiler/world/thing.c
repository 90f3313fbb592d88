/* Parses conditions and effects, and checks that a thing has only the properties of its class. */
#include "thing.h"

#include <string.h>

#include "text.h"

const char *const thing_class_names[] = {"goal",     "gate",     "item", "switch",
                                         "cutscene", "treasure", "npc",  "boulder",
                                         "plate",    "hole",     NULL};
const char *const thing_property_names[] = {"when", "present", "takes", "gives", "clears",
                                            "sets", "toggles", "holds", NULL};

static const MpTermKind effect_kinds[THING_PROPERTY_COUNT] = {
    [THING_TAKES] = MP_TERM_TAKES,     [THING_GIVES] = MP_TERM_GIVES,
    [THING_CLEARS] = MP_TERM_CLEARS,   [THING_SETS] = MP_TERM_SETS,
    [THING_TOGGLES] = MP_TERM_TOGGLES, [THING_HOLDS] = MP_TERM_HOLDS,
};

/* The words of one property's value. */
typedef struct Parser {
    const char *property;
    ThingText text;
    char **word; /* The next one, or NULL at the end. */
    Diags *diags;
} Parser;

/* A comma is a word of its own. Some of the words are empty. */
static GStrv split_words(const char *text)
{
    g_autoptr(GString) spaced = g_string_new(text);
    g_string_replace(spaced, ",", " , ", 0);
    return g_strsplit_set(text_plain_spaces(spaced->str), " \t\r\n", -1);
}

static const char *peek(Parser *parser)
{
    while (*parser->word && !**parser->word)
        parser->word++;
    return *parser->word;
}

static bool accept(Parser *parser, const char *wanted)
{
    bool found = peek(parser) && g_ascii_strcasecmp(*parser->word, wanted) == 0;
    if (found)
        parser->word++;
    return found;
}

static bool refuse(Parser *parser, const char *wanted, const char *example)
{
    const char *word = peek(parser);
    if (word)
        diag_error(parser->diags, parser->text.loc, "bad-condition",
                   "in '%s %s', expected %s but found '%s'", parser->property, parser->text.value,
                   wanted, word);
    else
        diag_error(parser->diags, parser->text.loc, "bad-condition",
                   "in '%s %s', expected %s at the end", parser->property, parser->text.value,
                   wanted);
    return diag_help(parser->diags, "write it like '%s'", example);
}

/* Any script will do, but not the signs of other languages' conditions, such as ! and >=. */
static bool is_name(const char *word)
{
    static const char *const keywords[] = {"and", "or", "not", NULL};
    int number;
    return word && *word && !strpbrk(word, " !\"&()*+,;<=>[]{|}~") &&
           text_lookup(word, keywords) < 0 && !text_to_int(word, &number);
}

/* Reads "[N] name". */
static bool parse_term(Parser *parser, WorldTerm term, bool counted, const char *example,
                       GArray *terms)
{
    int count;
    term.count = 1;
    term.loc = parser->text.loc;
    if (counted && peek(parser) && text_to_int(*parser->word, &count)) {
        if (count < 1 || count > UINT16_MAX)
            return refuse(parser, "a count from 1 to 65535", example);
        term.count = count;
        parser->word++;
    }
    if (!is_name(peek(parser)))
        return refuse(parser, "a name", example);
    term.name = g_intern_string(*parser->word++);
    g_array_append_val(terms, term);
    return true;
}

static bool parse_condition(Parser *parser, GArray *terms)
{
    static const char example[] = "8 badge and not flood or pass";
    for (bool after_or = false;;) {
        WorldTerm term = {.kind = accept(parser, "not") ? MP_TERM_LACKS : MP_TERM_HAS,
                          .after_or = after_or};
        if (!parse_term(parser, term, true, example, terms))
            return false;
        if (!peek(parser))
            return true;
        after_or = accept(parser, "or");
        if (!after_or && !accept(parser, "and"))
            return refuse(parser, "'and' or 'or'", example);
    }
}

static bool parse_effects(Parser *parser, MpTermKind kind, GArray *terms)
{
    bool counted = kind == MP_TERM_TAKES || kind == MP_TERM_GIVES;
    const char *example = counted ? "2 key, sword" : "lit, alarm";
    while (peek(parser)) {
        if (!parse_term(parser, (WorldTerm){.kind = kind}, counted, example, terms))
            return false;
        if (peek(parser) && !accept(parser, ","))
            return refuse(parser, "a comma", example);
    }
    return true;
}

static bool is_given(ThingText text)
{
    return text.value && text.value[strspn(text.value, " \t\r\n")];
}

/* Appends the terms of a value that is read as `property` is, and called `label`. */
static bool parse(ThingProperty property, const char *label, ThingText text, GArray *terms,
                  Diags *diags)
{
    if (!is_given(text))
        return true;
    g_auto(GStrv) words = split_words(text.value);
    Parser parser = {label, text, words, diags};
    return property == THING_WHEN || property == THING_PRESENT
               ? parse_condition(&parser, terms)
               : parse_effects(&parser, effect_kinds[property], terms);
}

static bool has_property(MpThingKind kind, ThingProperty property)
{
    switch (property) {
    case THING_WHEN:
        return true;
    case THING_PRESENT:
        return kind == MP_THING_BOULDER || kind == MP_THING_HOLE;
    case THING_HOLDS:
        return kind == MP_THING_PLATE;
    case THING_TAKES:
        return kind != MP_THING_GOAL && kind != MP_THING_BOULDER;
    default:
        return kind != MP_THING_GOAL && kind != MP_THING_BOULDER && kind != MP_THING_GATE;
    }
}

static bool repeats(const ThingSource *source)
{
    return source->repeatable || source->kind == MP_THING_SWITCH ||
           source->kind == MP_THING_PLATE || source->kind == MP_THING_HOLE;
}

static bool check_properties(const ThingSource *source, Diags *diags)
{
    size_t errors = diags->errors;
    const char *class_name = thing_class_names[source->kind];
    for (ThingProperty property = 0; property < THING_PROPERTY_COUNT; property++) {
        ThingText text = source->properties[property];
        if (!is_given(text))
            continue;
        if (!has_property(source->kind, property)) {
            diag_error(diags, text.loc, "bad-property", "'%s' does nothing on this %s",
                       thing_property_names[property], class_name);
            diag_help(diags, property == THING_PRESENT ? "only a boulder or hole has it; use 'when'"
                             : property == THING_HOLDS ? "only a plate has it"
                                                       : "put an item on the same cell for that");
        } else if (property == THING_GIVES && repeats(source)) {
            diag_error(diags, text.loc, "bad-effect",
                       "this %s fires every time, so what it gives would have no limit",
                       class_name);
            diag_help(diags, "use 'sets', which raises a name to 1 and no further");
        }
    }
    return diags->errors == errors;
}

static GArray *new_terms(void)
{
    return g_array_new(FALSE, FALSE, sizeof(WorldTerm));
}

static void clear_thing(WorldThing *thing)
{
    g_clear_pointer(&thing->cells, g_array_unref);
    g_array_unref(thing->when);
    g_array_unref(thing->present);
    g_array_unref(thing->effects);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorldThing, clear_thing)

static WorldThing new_thing(MpThingKind kind, Loc loc)
{
    return (WorldThing){.kind = kind,
                        .loc = loc,
                        .object = MP_NONE,
                        .when = new_terms(),
                        .present = new_terms(),
                        .effects = new_terms()};
}

static int compare_cells(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return left < right ? -1 : left > right ? 1 : 0;
}

static void place(WorldMap *map, const WorldThing *model, const uint32_t *cells, size_t count)
{
    if (!map->things) {
        map->things = g_array_new(FALSE, FALSE, sizeof(WorldThing));
        g_array_set_clear_func(map->things, (GDestroyNotify)clear_thing);
    }
    WorldThing thing = *model;
    thing.cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(thing.cells, cells, (guint)count);
    g_array_sort(thing.cells, compare_cells);
    g_array_ref(thing.when);
    g_array_ref(thing.present);
    g_array_ref(thing.effects);
    g_array_append_val(map->things, thing);
}

static bool does_something(const WorldMap *map, const WorldThing *thing)
{
    switch (thing->kind) {
    case MP_THING_GOAL:
    case MP_THING_BOULDER:
    case MP_THING_HOLE:
        return true;
    case MP_THING_GATE:
        return thing->when->len > 0 || thing->effects->len > 0;
    case MP_THING_CUTSCENE:
        return thing->effects->len > 0 || world_object(map, thing->object)->to_map;
    default:
        return thing->effects->len > 0;
    }
}

bool thing_add(WorldMap *map, const ThingSource *source, Diags *diags)
{
    MpThingKind kind = source->kind;
    g_auto(WorldThing) thing = new_thing(kind, source->loc);
    thing.name = g_intern_string(source->name);
    thing.repeats = repeats(source);
    if (kind == MP_THING_CUTSCENE || kind == MP_THING_TREASURE || kind == MP_THING_NPC)
        thing.object = source->object;

    bool ok = check_properties(source, diags);
    for (ThingProperty property = 0; property < THING_PROPERTY_COUNT; property++) {
        GArray *terms = property == THING_WHEN      ? thing.when
                        : property == THING_PRESENT ? thing.present
                                                    : thing.effects;
        if (!parse(property, thing_property_names[property], source->properties[property], terms,
                   diags))
            ok = false;
    }
    if (!ok || !does_something(map, &thing))
        return ok;
    if (kind == MP_THING_NPC && world_object(map, thing.object)->dirs) {
        diag_error(diags, source->loc, "bad-effect",
                   "this NPC walks, and only one that stays can have an effect");
        return diag_help(diags, "make it stay, or put an item where it starts");
    }

    if (kind == MP_THING_BOULDER || kind == MP_THING_PLATE || kind == MP_THING_HOLE) {
        for (size_t i = 0; i < source->cell_count; i++)
            place(map, &thing, &source->cells[i], 1);
    } else {
        place(map, &thing, source->cells, source->cell_count);
    }
    return true;
}

bool thing_add_resets(WorldMap *map, ThingText names, Diags *diags)
{
    for (guint i = 0; i < world_thing_count(map); i++)
        if (world_thing(map, i)->kind == MP_THING_RESETS)
            return parse(THING_CLEARS, "resets", names, world_thing(map, i)->effects, diags);

    g_auto(WorldThing) thing = new_thing(MP_THING_RESETS, names.loc);
    thing.repeats = true;
    bool ok = parse(THING_CLEARS, "resets", names, thing.effects, diags);
    if (ok && thing.effects->len > 0)
        place(map, &thing, NULL, 0);
    return ok;
}

static void clear_derived(void *derived)
{
    g_array_unref(((WorldDerived *)derived)->condition);
}

bool thing_add_derived(World *world, const char *name, ThingText condition, Diags *diags)
{
    if (!is_name(name) || !is_given(condition)) {
        diag_error(diags, condition.loc, "bad-condition",
                   "'%s' under 'derived' must be one name, with a condition", name);
        return diag_help(diags, "write it like 'surf: hm_surf and soulbadge'");
    }
    if (!world->derived) {
        world->derived = g_array_new(FALSE, FALSE, sizeof(WorldDerived));
        g_array_set_clear_func(world->derived, clear_derived);
    }
    WorldDerived derived = {g_intern_string(name), condition.loc, new_terms()};
    g_array_append_val(world->derived, derived);
    g_autofree char *label = g_strconcat(name, ":", NULL);
    return parse(THING_WHEN, label, condition, derived.condition, diags);
}
