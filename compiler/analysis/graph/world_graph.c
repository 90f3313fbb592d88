/* Works out where each way out leads. */
#include "world_graph.h"

enum {
    HUBS = 2
};

/* Where the map's scripts start from, since they are tied to no cell. */
static uint32_t script_hub(const WorldGraph *world, uint32_t map)
{
    return world->first_place[map + 1] - 2;
}

/* Leads to every place that a return from the map can go back to. */
static uint32_t return_hub(const WorldGraph *world, uint32_t map)
{
    return world->first_place[map + 1] - 1;
}

uint32_t world_graph_entry(const WorldGraph *world, uint32_t map, MpNode node)
{
    uint32_t region = map == MP_NONE ? MP_NONE : regions_of_entry(world->regions[map], node);
    return region == MP_NONE ? MP_NONE : world->first_place[map] + region;
}

static void add_arc(WorldGraph *world, uint32_t from, uint32_t to, unsigned passages)
{
    if (from != MP_NONE && to != MP_NONE)
        g_array_append_vals(world->arcs, &(LabelledArc){from, to, passages}, 1);
}

static uint32_t destination(const WorldGraph *world, const MpMap *map, const MpEdge *edge,
                            bool has_scripts)
{
    const MpObject *object = edge->object == MP_NONE ? NULL : &map->objects[edge->object];
    if (edge->kind == MP_EDGE_RETURN && edge->warp == 0)
        return return_hub(world, map->index);
    if (object && (object->flags & MP_OBJECT_PLACEHOLDER))
        return has_scripts ? script_hub(world, map->index) : PLACE_UNKNOWN;
    uint32_t entry = world_graph_entry(world, edge->to_map, edge->to);
    if (entry != MP_NONE)
        return entry;
    bool is_exit = !object || object->kind == MP_OBJECT_EXIT || (object->flags & MP_OBJECT_OUTSIDE);
    return is_exit && edge->to_map == MP_NONE ? PLACE_OUTSIDE : PLACE_UNKNOWN;
}

static void add_departures(WorldGraph *world, const MpMap *map, bool has_scripts)
{
    const GArray *departures = world->regions[map->index]->departures;
    for (guint i = 0; i < departures->len; i++) {
        const Departure *departure = &g_array_index(departures, Departure, i);
        const MpEdge *edge = departure->edge;
        add_arc(world, world->first_place[map->index] + departure->place,
                destination(world, map, edge, has_scripts), PASSAGE_ALWAYS);
        if (edge->to_map == MP_NONE || edge->kind == MP_EDGE_RETURN ||
            !(world->maps[edge->to_map].header->flags & MP_MAP_RETURNS))
            continue;
        /* Coming back leaves the player on the warp's cell, free to step off on any side. */
        add_arc(world, return_hub(world, edge->to_map),
                edge->flags & MP_EDGE_REMEMBERS ? world_graph_entry(world, map->index, edge->via)
                                                : return_hub(world, map->index),
                PASSAGE_ALWAYS);
    }
}

/* Returns whether a script sends the player anywhere. */
static bool add_objects(WorldGraph *world, const MpMap *map)
{
    const Regions *regions = world->regions[map->index];
    uint32_t first = world->first_place[map->index];
    bool has_scripts = false;
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        uint32_t here = regions->by_object[i] == MP_NONE ? MP_NONE : first + regions->by_object[i];
        if (object->kind == MP_OBJECT_START && here != MP_NONE)
            g_array_append_val(world->starts, here);
        if (object->to_map == MP_NONE)
            continue;
        MpNode landing = mp_node_at(&world->maps[object->to_map], object->to_x, object->to_y);
        uint32_t there = world_graph_entry(world, object->to_map, landing);
        if (object->kind == MP_OBJECT_SCRIPT) {
            add_arc(world, script_hub(world, map->index), there, PASSAGE_ALWAYS);
            has_scripts = true;
        } else if (object->kind == MP_OBJECT_CUTSCENE && !(object->flags & MP_OBJECT_REPEATABLE)) {
            add_arc(world, here, there, PASSAGE_SCRIPT);
        }
    }
    for (uint32_t region = 0; region < regions->count && has_scripts; region++)
        add_arc(world, first + region, script_hub(world, map->index), PASSAGE_SCRIPT);
    return has_scripts;
}

void world_graph_init(WorldGraph *world, const MpPack *pack, const MpMap *maps,
                      Regions *const *regions)
{
    *world = (WorldGraph){.pack = pack,
                          .maps = maps,
                          .regions = regions,
                          .first_place = g_new(uint32_t, pack->map_count + 1),
                          .arcs = g_array_new(FALSE, FALSE, sizeof(LabelledArc)),
                          .starts = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    world->first_place[0] = FIRST_MAP_PLACE;
    for (uint32_t map = 0; map < pack->map_count; map++)
        world->first_place[map + 1] = world->first_place[map] + regions[map]->place_count + HUBS;
    world->count = world->first_place[pack->map_count];

    for (uint32_t map = 0; map < pack->map_count; map++) {
        uint32_t first = world->first_place[map];
        guint i = world->arcs->len;
        g_array_append_vals(world->arcs, regions[map]->arcs->data, regions[map]->arcs->len);
        for (; i < world->arcs->len; i++) {
            LabelledArc *arc = &g_array_index(world->arcs, LabelledArc, i);
            *arc = (LabelledArc){first + arc->from, first + arc->to, arc->labels | PASSAGE_LOCAL};
        }
        add_departures(world, &maps[map], add_objects(world, &maps[map]));
    }
}

void world_graph_clear(WorldGraph *world)
{
    g_free(world->first_place);
    g_array_unref(world->arcs);
    g_array_unref(world->starts);
}

uint32_t world_graph_map_of(const WorldGraph *world, uint32_t place)
{
    uint32_t low = 0, high = world->pack->map_count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (world->first_place[middle + 1] <= place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void world_graph_list_entries(const WorldGraph *world, uint32_t map, GArray *places)
{
    for (uint32_t entry = 0; entry < world->regions[map]->entry_count; entry++) {
        uint32_t place = world->first_place[map] + world->regions[map]->by_entry[entry];
        g_array_append_val(places, place);
    }
}

bool *world_graph_flood(const WorldGraph *world, const GArray *seeds, unsigned passages,
                        bool backward)
{
    g_auto(Digraph) graph = digraph_new(world->count, world->arcs, passages, backward);
    return digraph_flood(&graph, (const uint32_t *)seeds->data, seeds->len);
}
