/* Numbers the names of a story, checks how they are used, and writes its records.
 *
 * "gate; when 2 Gem" and "item; gives gem" become one name, two terms and two things. */
#include "story_records.h"

#include "text.h"
#include "thing.h"

/* What the world does with one name. */
typedef struct NameFacts {
    const char *spelling;
    const WorldTerm *asked, *changed, *held; /* The first term that does so, or NULL. */
    const WorldDerived *derived;
    bool given;
} NameFacts;

typedef struct StoryWriter {
    const Linker *linker;
    StringTable *strings;
    GArray *names, *terms, *things, *cells;
    GArray *facts;       /* NameFacts, by name. */
    GHashTable *numbers; /* From a folded name to 1 + its number. */
    GHashTable *runs;    /* From the bytes of a run of terms to 1 + where it is. */
    bool has_goal;
    Diags *diags;
} StoryWriter;

static NameFacts *facts_of(const StoryWriter *writer, uint32_t name)
{
    return &g_array_index(writer->facts, NameFacts, name);
}

static uint32_t add_name(StoryWriter *writer, const char *name, bool held)
{
    const LinkOptions *options = &writer->linker->options;
    NameFacts facts = {.spelling = name, .given = held || text_is_among(options->assumed, name)};
    MpName record = {.name = string_table_add(writer->strings, name)};
    if (facts.given && !text_is_among(options->without, name))
        record.flags = MP_NAME_HELD;
    g_array_append_val(writer->names, record);
    g_array_append_val(writer->facts, facts);
    g_hash_table_insert(writer->numbers, text_fold(name), GUINT_TO_POINTER(writer->names->len));
    return writer->names->len - 1;
}

static uint32_t number_of(StoryWriter *writer, const char *name)
{
    g_autofree char *folded = text_fold(name);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->numbers, folded));
    return number ? number - 1 : add_name(writer, name, false);
}

static void note_use(NameFacts *facts, const WorldTerm *term)
{
    MpTermKind kind = term->kind;
    bool reads = kind == MP_TERM_HAS || kind == MP_TERM_LACKS;
    if (!facts->asked && (reads || kind == MP_TERM_TAKES))
        facts->asked = term;
    if (!facts->held && kind == MP_TERM_HOLDS)
        facts->held = term;
    if (!facts->changed && !reads && kind != MP_TERM_HOLDS)
        facts->changed = term;
    if (!reads && kind != MP_TERM_TAKES && kind != MP_TERM_CLEARS)
        facts->given = true;
}

/* Equal runs are stored once, so a reader can tell that two conditions are the same. */
static MpRange add_terms(StoryWriter *writer, const GArray *terms)
{
    if (terms->len == 0)
        return (MpRange){0};
    MpTerm *records = g_new0(MpTerm, terms->len);
    for (guint i = 0; i < terms->len; i++) {
        const WorldTerm *term = &g_array_index(terms, WorldTerm, i);
        records[i] = (MpTerm){number_of(writer, term->name), (uint16_t)term->count,
                              (uint8_t)term->kind, term->after_or ? 1 : 0};
        note_use(facts_of(writer, records[i].name), term);
    }
    g_autoptr(GBytes) run = g_bytes_new_take(records, terms->len * sizeof *records);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->runs, run));
    if (!number) {
        number = writer->terms->len + 1;
        g_array_append_vals(writer->terms, records, terms->len);
        g_hash_table_insert(writer->runs, g_bytes_ref(run), GUINT_TO_POINTER(number));
    }
    return (MpRange){number - 1, terms->len};
}

static void add_thing(StoryWriter *writer, uint32_t map, const WorldThing *thing)
{
    MpThing record = {.map = map,
                      .name = string_table_add(writer->strings, thing->name),
                      .object = thing->object,
                      .cells = {writer->cells->len, thing->cells->len},
                      .kind = (uint8_t)thing->kind,
                      .flags = thing->repeats ? MP_THING_REPEATS : 0};
    record.when = add_terms(writer, thing->when);
    record.present = add_terms(writer, thing->present);
    record.effects = add_terms(writer, thing->effects);
    g_array_append_vals(writer->cells, thing->cells->data, thing->cells->len);
    g_array_append_val(writer->things, record);
    if (thing->kind == MP_THING_GOAL)
        writer->has_goal = true;
}

static void add_map(StoryWriter *writer, uint32_t index)
{
    const WorldMap *map = world_map(writer->linker->world, index);
    g_autofree bool *covered = g_new0(bool, map->objects->len + 1);
    for (guint i = 0; i < world_thing_count(map); i++) {
        const WorldThing *thing = world_thing(map, i);
        add_thing(writer, index, thing);
        for (guint j = 0; thing->kind == MP_THING_CUTSCENE && j < thing->cells->len; j++)
            covered[MIN(thing->object + j, map->objects->len)] = true;
    }
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *scene = world_object(map, i);
        if (scene->kind != MP_OBJECT_CUTSCENE || !scene->to_map || covered[i] ||
            !world_cell(map, scene->x, scene->y))
            continue;
        MpThing record = {.map = index,
                          .name = string_table_add(writer->strings, scene->name),
                          .object = i,
                          .cells = {writer->cells->len, 1},
                          .kind = MP_THING_CUTSCENE,
                          .flags = scene->flags & MP_OBJECT_REPEATABLE ? MP_THING_REPEATS : 0};
        g_array_append_vals(writer->cells, &(uint32_t){scene->y * map->width + scene->x}, 1);
        g_array_append_val(writer->things, record);
    }
}

static void add_derived(StoryWriter *writer, const GArray *all)
{
    for (guint i = 0; i < all->len; i++) {
        const WorldDerived *derived = &g_array_index(all, WorldDerived, i);
        uint32_t name = number_of(writer, derived->name);
        MpRange condition = add_terms(writer, derived->condition);
        g_array_index(writer->names, MpName, name).derived = condition;
        facts_of(writer, name)->derived = derived;
        facts_of(writer, name)->given = true;
    }
    for (guint i = 0; i < all->len; i++) {
        const WorldDerived *derived = &g_array_index(all, WorldDerived, i);
        for (guint j = 0; j < derived->condition->len; j++) {
            const char *used = g_array_index(derived->condition, WorldTerm, j).name;
            if (!facts_of(writer, number_of(writer, used))->derived)
                continue;
            diag_error(writer->diags, derived->loc, "bad-condition",
                       "'%s' is derived from '%s', which is derived too", derived->name, used);
            diag_help(writer->diags, "write out the condition of '%s' in its place", used);
        }
    }
}

static void warn_never_given(const StoryWriter *writer, const NameFacts *facts)
{
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    for (guint i = 0; i < writer->facts->len; i++)
        if (facts_of(writer, i)->given)
            g_ptr_array_add(given, (void *)facts_of(writer, i)->spelling);
    g_ptr_array_add(given, NULL);
    diag_warning(writer->diags, facts->asked->loc, "unknown-name",
                 "'%s' is asked for, but nothing gives it", facts->spelling);
    const char *closest = text_closest(facts->spelling, (const char *const *)given->pdata);
    if (closest)
        diag_help(writer->diags, "did you mean '%s'?", closest);
    else
        diag_help(writer->diags, "let an item give it, or list it under 'with' in mapc.yaml");
}

static void check_name(const StoryWriter *writer, const NameFacts *facts)
{
    const WorldTerm *effect = facts->changed ? facts->changed : facts->held;
    if (facts->derived && effect) {
        diag_error(writer->diags, effect->loc, "bad-effect",
                   "'%s' is derived, so no effect can change it", facts->spelling);
        diag_help(writer->diags, "change a name that its condition uses");
    } else if (facts->held && facts->changed) {
        diag_error(writer->diags, effect->loc, "bad-effect",
                   "a plate holds '%s', so no effect can change it", facts->spelling);
        diag_help(writer->diags, "use another name here, and ask for either with 'or'");
    } else if (facts->asked && !facts->given && writer->has_goal) {
        warn_never_given(writer, facts);
    }
}

/* A cutscene that only sends the player on is no story: format 1 says that much. */
static bool has_story(const World *world)
{
    for (guint i = 0; i < world->maps->len; i++) {
        const WorldMap *map = world_map(world, i);
        for (guint j = 0; j < world_thing_count(map); j++) {
            const WorldThing *thing = world_thing(map, j);
            if (thing->kind != MP_THING_CUTSCENE || thing->when->len > 0 || thing->effects->len > 0)
                return true;
        }
    }
    return false;
}

bool story_records_add(const Linker *linker, StringTable *strings,
                       GArray *sections[MP_SECTION_SLOTS], Diags *diags)
{
    const World *world = linker->world;
    if (!has_story(world))
        return true;
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(NameFacts));
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) runs =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    StoryWriter writer = {
        .linker = linker,
        .strings = strings,
        .names = sections[MP_SECTION_NAMES] = g_array_new(FALSE, FALSE, sizeof(MpName)),
        .terms = sections[MP_SECTION_TERMS] = g_array_new(FALSE, FALSE, sizeof(MpTerm)),
        .things = sections[MP_SECTION_THINGS] = g_array_new(FALSE, FALSE, sizeof(MpThing)),
        .cells = sections[MP_SECTION_THING_CELLS] = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .facts = facts,
        .numbers = numbers,
        .runs = runs,
        .diags = diags};

    size_t errors = diags->errors;
    for (guint i = 0; i < linker->abilities->len; i++)
        add_name(&writer, linker->abilities->pdata[i], linker->options.assume_all);
    for (guint i = 0; i < world->maps->len; i++)
        add_map(&writer, i);
    if (world->derived)
        add_derived(&writer, world->derived);
    for (guint i = 0; i < facts->len; i++)
        check_name(&writer, facts_of(&writer, i));
    return diags->errors == errors;
}

void story_records_mark_goals(const WorldMap *map, MpCell *cells)
{
    for (guint i = 0; i < world_thing_count(map); i++) {
        const WorldThing *goal = world_thing(map, i);
        if (goal->kind != MP_THING_GOAL)
            continue;
        for (guint j = 0; j < goal->cells->len; j++)
            cells[g_array_index(goal->cells, uint32_t, j)].flags |= MP_CELL_GOAL;
        for (int cell = 0; goal->cells->len == 0 && cell < map->width * map->height; cell++)
            if (cells[cell].layer != LAYER_OBSTACLE)
                cells[cell].flags |= MP_CELL_GOAL;
    }
}
