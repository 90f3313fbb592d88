/* The part of lowering that is the same under every rule set. */
#include "lowering.h"

#include <string.h>

#include "parallel.h"
#include "story_records.h"

static GArray *array_of(size_t record_size)
{
    return g_array_new(FALSE, TRUE, (guint)record_size);
}

static uint32_t add_string(Lowering *lowering, const char *text)
{
    return string_table_add(&lowering->strings, text);
}

static void add_attribute(Lowering *lowering, const char *key, const char *value, bool listed)
{
    MpAttribute attribute = {.flags = listed ? MP_ATTRIBUTE_LISTED : 0};
    attribute.key = add_string(lowering, key);
    attribute.value = add_string(lowering, value);
    g_array_append_val(lowering->attributes, attribute);
}

static void copy_attributes(Lowering *lowering, const GArray *attributes)
{
    for (guint i = 0; attributes && i < attributes->len; i++) {
        const WorldAttribute *attribute = &g_array_index(attributes, WorldAttribute, i);
        add_attribute(lowering, attribute->key, attribute->value, attribute->listed);
    }
}

static void copy_header(Lowering *lowering)
{
    const WorldMap *map = lowering->source;
    MpMapHeader *header = &lowering->header;
    *header = (MpMapHeader){
        .id = map->id == MP_NONE ? lowering->index : map->id,
        .flags = map->flags,
        .width = (uint32_t)map->width,
        .height = (uint32_t)map->height,
        .grass_tile = map->grass_tile,
        .tileset_size = map->tileset_size,
        .sheet = MP_NONE,
        .sheet_x = map->sheet_x,
        .sheet_y = map->sheet_y,
        .own_attributes = map->attributes->len,
    };
    header->name = add_string(lowering, map->name);
    header->group = add_string(lowering, map->group);
    header->music = add_string(lowering, map->music);
    header->rules = add_string(lowering, map->rules->name);
    header->npc_rules = add_string(lowering, map->npc_rules->name);
    copy_attributes(lowering, map->attributes);

    for (guint i = 0; i < map->encounters->len; i++) {
        const WorldEncounter *source = &g_array_index(map->encounters, WorldEncounter, i);
        MpEncounter encounter = {.rate = (uint16_t)source->rate, .level = (uint16_t)source->level};
        encounter.terrain = add_string(lowering, source->terrain);
        encounter.species = add_string(lowering, source->species);
        g_array_append_val(lowering->encounters, encounter);
    }
    for (guint i = 0; i < map->connections->len; i++) {
        const WorldConnection *source = &g_array_index(map->connections, WorldConnection, i);
        MpConnection connection = {source->side, linker_find_map(lowering->linker, source->to_map),
                                   source->offset};
        if (connection.to_map != MP_NONE)
            g_array_append_val(lowering->connections, connection);
    }
}

static void copy_cells(void *context, uint32_t first, uint32_t end)
{
    const Lowering *lowering = context;
    const WorldMap *map = lowering->source;
    for (uint32_t i = first; i < end; i++) {
        const WorldCell *source = &map->cells[i];
        if (i > first && memcmp(source, source - 1, sizeof *source) == 0) {
            lowering->cells[i] = lowering->cells[i - 1];
            continue;
        }
        uint8_t layer = linker_layer(lowering->linker, source);
        bool transition = !map->own_transitions && (layer & MP_LAYER_TRANSITION);
        lowering->cells[i] = (MpCell){
            .flags = (source->flags & ~WORLD_CELL_LATCHES) | (transition ? MP_CELL_TRANSITION : 0),
            .layer = layer,
            .needs = linker_ability(lowering->linker, map, source->needs),
            .levels = linker_keeps_level(map, layer) ? LEVELS_KEPT
                                                     : levels_always(layer & MP_LAYER_LEVELS),
            .walls = source->walls,
            .dir = source->dir & 3,
        };
    }
}

static bool is_wall(const WorldObject *object)
{
    return object->kind == MP_OBJECT_NPC && !object->dirs && !(object->flags & MP_OBJECT_REMOVABLE);
}

bool lowering_npc_blocks(const WorldMap *map, uint32_t cell)
{
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *object = world_object(map, i);
        if (is_wall(object) && world_cell(map, object->x, object->y) == &map->cells[cell])
            return true;
    }
    return false;
}

/* The flags that an object gives to its cell. */
static uint32_t flags_from(const WorldObject *object, const MpCell *cell)
{
    bool repeats = object->flags & MP_OBJECT_REPEATABLE;
    bool sends_away = repeats && object->to_map && cell->layer != LAYER_OBSTACLE;
    switch (object->kind) {
    case MP_OBJECT_NPC:
        return is_wall(object) ? MP_CELL_NPC : 0;
    case MP_OBJECT_LINK:
        return MP_CELL_LINK;
    case MP_OBJECT_CUTSCENE:
        return MP_CELL_CUTSCENE | (repeats ? MP_CELL_REPEATS : 0) |
               (sends_away ? MP_CELL_TRANSITION : 0);
    default:
        return 0;
    }
}

/* For people: the territory is what binds. */
static void add_leash_attribute(Lowering *lowering, WorldBox box)
{
    g_autofree char *corners = g_strdup_printf("%d,%d to %d,%d", box.x, box.y,
                                               box.x + box.width - 1, box.y + box.height - 1);
    add_attribute(lowering, "leash", corners, false);
}

static void copy_objects(Lowering *lowering)
{
    const WorldMap *map = lowering->source;
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *source = world_object(map, i);
        MpObject object = {
            .x = source->x,
            .y = source->y,
            .attributes.first = lowering->attributes->len,
            .flags = (uint16_t)source->flags,
            .kind = (uint8_t)source->kind,
            .facing = (uint8_t)source->facing,
            .dirs = (uint8_t)source->dirs,
        };
        object.name = add_string(lowering, source->name);
        object.to_name = add_string(lowering, source->to_map);
        if (source->patrol) /* lowering_add_walkers fills it in, once the ground is known. */
            add_attribute(lowering, "patrol", "", false);
        copy_attributes(lowering, source->attributes);
        if (source->leash.width > 0)
            add_leash_attribute(lowering, source->leash);
        if (source->to_name)
            add_attribute(lowering, "to", source->to_name, false);
        if (source->presses)
            add_attribute(lowering, "moves", source->presses, false);
        object.attributes.count = lowering->attributes->len - object.attributes.first;
        linker_resolve(lowering->linker, lowering->index, source, &object);
        g_array_append_val(lowering->objects, object);

        if (world_cell(map, source->x, source->y)) {
            MpCell *cell = &lowering->cells[source->y * map->width + source->x];
            cell->flags |= flags_from(source, cell);
        }
    }
}

static int compare_edges(const void *a, const void *b)
{
    const MpEdge *left = a, *right = b;
    if (left->from != right->from)
        return left->from < right->from ? -1 : 1;
    return left->dir - right->dir;
}

static bool is_open_floor(const MpCell *cell, uint8_t levels)
{
    const uint32_t special = MP_CELL_ICE | MP_CELL_PUSH | MP_CELL_REPEATS | MP_CELL_NPC |
                             MP_CELL_UNDERPASS | MP_CELL_PASS_LEVELS;
    return cell->levels == levels && !cell->needs && !(cell->flags & special);
}

static void mark_open_cells(void *context, uint32_t first, uint32_t end)
{
    const Lowering *lowering = context;
    ptrdiff_t width = lowering->source->width;
    for (MpCell *cell = lowering->cells + first; cell < lowering->cells + end; cell++) {
        uint8_t levels = cell->levels;
        unsigned level = levels & 3, steps = cell->steps >> 4 * level & MP_MASK_MOVES;
        cell->open = steps && levels == levels_always(level) && steps << 4 * level == cell->steps &&
                     !cell->edges && !cell->diagonals &&
                     !(cell->flags & (MP_CELL_LINK | MP_CELL_DIAGONAL_EDGES)) &&
                     (!(steps >> MP_UP & 1) || is_open_floor(cell - width, levels)) &&
                     (!(steps >> MP_DOWN & 1) || is_open_floor(cell + width, levels)) &&
                     (!(steps >> MP_LEFT & 1) || is_open_floor(cell - 1, levels)) &&
                     (!(steps >> MP_RIGHT & 1) || is_open_floor(cell + 1, levels));
    }
}

void lowering_run(Lowering *lowering, const Linker *linker, uint32_t index, const WorldMap *source,
                  MpCell *cells)
{
    *lowering = (Lowering){
        .linker = linker,
        .source = source,
        .index = index,
        .cells = cells,
        .objects = array_of(sizeof(MpObject)),
        .edges = array_of(sizeof(MpEdge)),
        .entries = array_of(sizeof(MpEntry)),
        .walkers = array_of(sizeof(MpWalker)),
        .territories = array_of(sizeof(MpTerritory)),
        .masks = array_of(1),
        .connections = array_of(sizeof(MpConnection)),
        .attributes = array_of(sizeof(MpAttribute)),
        .encounters = array_of(sizeof(MpEncounter)),
    };
    string_table_init(&lowering->strings, false);
    copy_header(lowering);
    uint32_t cell_count = (uint32_t)(source->width * source->height);
    parallel_slices(cell_count, copy_cells, lowering);
    copy_objects(lowering);
    story_records_mark_goals(source, lowering->cells);
    source->rules->lower(lowering);
    g_array_sort(lowering->edges, compare_edges);
    lowering_add_walkers(lowering);
    parallel_slices(cell_count, mark_open_cells, lowering);
}

void lowering_clear(Lowering *lowering)
{
    GArray *arrays[] = {lowering->objects,     lowering->edges,       lowering->entries,
                        lowering->walkers,     lowering->territories, lowering->masks,
                        lowering->connections, lowering->attributes,  lowering->encounters};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    string_table_clear(&lowering->strings);
}

MpMap lowering_view(const Lowering *lowering)
{
    const MpMapHeader *header = &lowering->header;
    return (MpMap){
        .index = lowering->index,
        .width = header->width,
        .height = header->height,
        .name = lowering->source->name,
        .strings = lowering->strings.bytes->str,
        .header = header,
        .cells = lowering->cells,
        .edges = (const MpEdge *)lowering->edges->data,
        .entries = (const MpEntry *)lowering->entries->data,
        .objects = (const MpObject *)lowering->objects->data,
        .walkers = (const MpWalker *)lowering->walkers->data,
        .territories = (const MpTerritory *)lowering->territories->data,
        .masks = (const uint8_t *)lowering->masks->data,
        .connections = (const MpConnection *)lowering->connections->data,
        .attributes = (const MpAttribute *)lowering->attributes->data,
        .encounters = (const MpEncounter *)lowering->encounters->data,
        .cell_count = header->width * header->height,
        .edge_count = lowering->edges->len,
        .entry_count = lowering->entries->len,
        .object_count = lowering->objects->len,
        .walker_count = lowering->walkers->len,
        .territory_count = lowering->territories->len,
        .connection_count = lowering->connections->len,
        .attribute_count = lowering->attributes->len,
        .encounter_count = lowering->encounters->len,
    };
}
