/* Indexes a pack's things by map and cell, and notes what can happen to each name. */
#include "story.h"

#include "story_text.h"
#include "text.h"

const MpObject *story_destination(const Story *story, uint32_t thing)
{
    const MpThing *scene = &story->things[thing];
    if (scene->kind != MP_THING_CUTSCENE || scene->object == MP_NONE)
        return NULL;
    const MpObject *object = &story->maps[scene->map].objects[scene->object];
    return object->to_name ? object : NULL;
}

bool story_has_effect(const Story *story, uint32_t thing, MpTermKind kind)
{
    return story_text_effect(story->pack, &story->things[thing], kind);
}

bool story_is_trigger(const Story *story, uint32_t thing)
{
    const MpThing *record = &story->things[thing];
    if (record->kind == MP_THING_GATE || record->kind == MP_THING_RESETS)
        return false;
    /* `holds` comes last, and is not an effect of firing. */
    return (record->effects.count > 0 &&
            story_term(story, record->effects, 0)->kind != MP_TERM_HOLDS) ||
           story_destination(story, thing);
}

bool story_is_idle(const Story *story, uint32_t thing)
{
    MpRange effects = story->things[thing].effects;
    for (uint32_t i = 0; i < effects.count; i++) {
        const MpTerm *effect = story_term(story, effects, i);
        const StoryName *name = &story->by_name[effect->name];
        if (effect->kind == MP_TERM_TAKES || (name->read && !name->barred))
            return false;
    }
    return story_is_trigger(story, thing) && !story_destination(story, thing);
}

bool story_is_lasting(const Story *story, MpRange condition)
{
    for (uint32_t i = 0; i < condition.count; i++) {
        const MpTerm *term = story_term(story, condition, i);
        if (term->kind == MP_TERM_LACKS || story->by_name[term->name].falls)
            return false;
    }
    return true;
}

uint32_t story_find(const Story *story, uint32_t map, uint32_t cell, MpThingKind kind)
{
    const uint32_t *thing = story_things_at(story, map, cell);
    while (*thing != MP_NONE && story->things[*thing].kind != kind)
        thing++;
    return *thing;
}

/* ---- Names ---- */

static void describe_names(Story *story, const GPtrArray *with, const GPtrArray *without)
{
    for (uint32_t i = 0; i < story->name_count; i++) {
        StoryName *name = &story->by_name[i];
        bool held =
            (story->names[i].flags & MP_NAME_HELD) || text_is_among(with, story_name(story, i));
        name->barred = text_is_among(without, story_name(story, i));
        name->initial = held && !name->barred ? 1 : 0;
        name->read = i < story->pack->ability_count;
    }
    for (uint32_t i = 0; i < story->pack->sections[MP_SECTION_TERMS].count; i++) {
        MpTermKind kind = story->terms[i].kind;
        StoryName *name = &story->by_name[story->terms[i].name];
        if (kind == MP_TERM_HAS || kind == MP_TERM_LACKS || kind == MP_TERM_TAKES)
            name->read = true;
        if (kind == MP_TERM_TAKES || kind == MP_TERM_CLEARS || kind == MP_TERM_TOGGLES ||
            kind == MP_TERM_HOLDS)
            name->falls = true;
    }
    for (uint32_t i = 0; i < story->name_count; i++)
        if (!story_is_lasting(story, story->names[i].derived))
            story->by_name[i].falls = true;
}

/* ---- Maps ---- */

typedef struct Placement {
    uint32_t cell, thing;
} Placement;

static int compare_placements(const void *a, const void *b)
{
    const Placement *left = a, *right = b;
    return left->cell < right->cell ? -1 : left->cell > right->cell ? 1 : 0;
}

static void list_things_by_cell(Story *story, uint32_t map)
{
    StoryMap *own = &story->by_map[map];
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(Placement));
    for (uint32_t thing = own->things.first; thing < own->things.first + own->things.count;
         thing++) {
        const MpThing *record = &story->things[thing];
        bool everywhere = record->kind == MP_THING_GOAL && record->cells.count == 0;
        uint32_t count = everywhere ? story->maps[map].cell_count : record->cells.count;
        for (uint32_t i = 0; i < count && record->kind != MP_THING_BOULDER; i++) {
            Placement placement = {everywhere ? i : story->cells[record->cells.first + i], thing};
            g_array_append_val(placed, placement);
        }
    }
    g_array_sort(placed, compare_placements); /* It is stable, so the file's order stays. */

    own->lists = g_new0(uint32_t, story->maps[map].cell_count);
    const Placement *placements = (const Placement *)placed->data;
    for (guint i = 0; i < placed->len; i++) {
        if (!own->lists[placements[i].cell])
            own->lists[placements[i].cell] = story->lists->len;
        indices_add(story->lists, placements[i].thing);
        if (i + 1 == placed->len || placements[i + 1].cell != placements[i].cell)
            indices_add(story->lists, MP_NONE);
    }
}

static void index_things(Story *story)
{
    for (uint32_t i = 0; i < story->thing_count; i++) {
        MpThingKind kind = story->things[i].kind;
        StoryMap *own = &story->by_map[story->things[i].map];
        if (own->things.count++ == 0)
            own->things.first = i;
        if (kind == MP_THING_RESETS)
            own->resets = i;
        if ((kind == MP_THING_BOULDER || kind == MP_THING_HOLE) && !own->movables)
            own->movables = indices_new();
    }
    for (uint32_t i = 0; i < story->thing_count; i++) {
        MpThingKind kind = story->things[i].kind;
        GArray *movables = story->by_map[story->things[i].map].movables;
        if (movables &&
            (kind == MP_THING_BOULDER || kind == MP_THING_HOLE || kind == MP_THING_PLATE))
            indices_add(movables, i);
    }
    for (uint32_t map = 0; map < story->pack->map_count; map++)
        if (story->by_map[map].things.count > 0)
            list_things_by_cell(story, map);
}

static bool can_unwind(const Story *story, const MpMap *map)
{
    for (uint32_t i = 0; i < map->edge_count; i++) {
        const MpEdge *edge = &map->edges[i];
        if (edge->kind == MP_EDGE_RETURN
                ? edge->warp == 0
                : edge->to_map != MP_NONE && !(edge->flags & MP_EDGE_REMEMBERS) &&
                      story->by_map[edge->to_map].unwinds)
            return true;
    }
    return false;
}

static void mark_unwinding_maps(Story *story)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < story->pack->map_count; i++) {
            if (!story->by_map[i].unwinds && (story->maps[i].header->flags & MP_MAP_RETURNS) &&
                can_unwind(story, &story->maps[i]))
                changed = story->by_map[i].unwinds = true;
        }
    }
}

static void find_starts(Story *story, const MpMap *map)
{
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        MpPlace start = {map->index, mp_node_at(map, object->x, object->y)};
        if (object->kind == MP_OBJECT_START && start.node != MP_NONE)
            g_array_append_val(story->starts, start);
    }
}

void story_init(Story *story, const MpPack *pack, const GPtrArray *with, const GPtrArray *without)
{
    const MpSection *sections = pack->sections;
    *story = (Story){
        .pack = pack,
        .maps = g_new(MpMap, pack->map_count),
        .names = sections[MP_SECTION_NAMES].records,
        .terms = sections[MP_SECTION_TERMS].records,
        .things = sections[MP_SECTION_THINGS].records,
        .cells = sections[MP_SECTION_THING_CELLS].records,
        .name_count = sections[MP_SECTION_NAMES].count,
        .thing_count = sections[MP_SECTION_THINGS].count,
        .variable_count = sections[MP_SECTION_NAMES].count + sections[MP_SECTION_THINGS].count,
        .by_map = g_new0(StoryMap, pack->map_count),
        .by_name = g_new0(StoryName, sections[MP_SECTION_NAMES].count),
        .lists = indices_new(),
        .starts = g_array_new(FALSE, FALSE, sizeof(MpPlace)),
        .returns = record_set_of(3),
    };
    indices_add(story->lists, MP_NONE);
    for (uint32_t i = 0; i < pack->map_count; i++) {
        story->maps[i] = mp_map(pack, i);
        story->by_map[i].resets = MP_NONE;
        find_starts(story, &story->maps[i]);
    }
    describe_names(story, with, without);
    index_things(story);
    mark_unwinding_maps(story);
}

void story_clear(Story *story)
{
    for (uint32_t i = 0; i < story->pack->map_count; i++) {
        g_free(story->by_map[i].lists);
        g_clear_pointer(&story->by_map[i].movables, g_array_unref);
    }
    g_free(story->maps);
    g_free(story->by_map);
    g_free(story->by_name);
    g_array_unref(story->lists);
    g_array_unref(story->starts);
    record_set_clear(&story->returns);
}
