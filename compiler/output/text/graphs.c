/* The reachability graphs of one map, as JSON. */
#include "data_files.h"
#include "graph.h"
#include "json_out.h"

/* Opens an item of a list whose own bracket may be the last thing written. */
static void open_item(GString *out)
{
    if (out->str[out->len - 1] != '[')
        g_string_append_c(out, ',');
    g_string_append_c(out, '[');
}

static void append_pair(GString *out, uint32_t first, uint32_t second)
{
    open_item(out);
    json_append_number(out, first);
    g_string_append_c(out, ',');
    json_append_number(out, second);
    g_string_append_c(out, ',');
}

static void append_node(GString *out, const MpMap *map, uint32_t cell, uint32_t level)
{
    append_pair(out, cell % map->width, cell / map->width);
    json_append_number(out, level);
    g_string_append_c(out, ']');
}

static void append_step(GString *out, uint32_t from, uint32_t to, MpDir dir)
{
    append_pair(out, from, to);
    const char tail[] = {'"', mp_dir_letter(dir), '"', ']'};
    for (size_t i = 0; i < sizeof tail; i++)
        g_string_append_c(out, tail[i]);
}

/* A step onto a transition is an edge to its node, which the player also arrives on. `numbers` has
 * each vertex's place in the list of nodes. */
static void append_arcs(GString *out, const Graph *graph, const uint32_t *numbers, uint32_t vertex)
{
    uint8_t last_dir = MP_NO_DIR;
    for (Arcs arcs = graph_arcs_from(graph, vertex); arcs_next(&arcs); last_dir = arcs.arc.dir) {
        Arc arc = arcs.arc;
        uint32_t to = arc.leaves ? graph_vertex(graph, graph_move(graph, arc).to) : arc.to;
        if (to == MP_NONE)
            continue;
        if (arc.dir == MP_NO_DIR) {
            MpMove link = graph_move(graph, arc);
            append_pair(out, numbers[vertex], numbers[to]);
            json_append_new(out, json_text(mp_move_presses(graph->map, &link)));
            g_string_append_c(out, ']');
        } else if (!arc.leaves || (to != vertex && arc.dir != last_dir)) {
            append_step(out, numbers[vertex], numbers[to], (MpDir)arc.dir);
        }
    }
}

static void append_player(GString *out, const MpMap *map, const MpPlayer *player)
{
    g_auto(Graph) graph = {0};
    graph_build(&graph, map, player, &(GraphOptions){0});
    g_autofree uint32_t *numbers = g_new(uint32_t, graph.limit);
    g_string_append(out, "{\"player\": {\"nodes\": [");
    for (uint32_t i = 0; i < graph.count; i++) {
        MpNode node = graph_node(&graph, graph.order[i]);
        numbers[graph.order[i]] = i;
        append_node(out, map, mp_node_cell(node), mp_node_level(node));
    }
    g_string_append(out, "],\n  \"edges\": [");
    for (uint32_t i = 0; i < graph.count; i++)
        append_arcs(out, &graph, numbers, graph.order[i]);
    g_string_append(out, "]},\n");
}

static uint32_t npc_level(const MpMap *map, uint32_t cell)
{
    return map->cells[cell].layer & MP_LAYER_LEVELS;
}

static void open_npc(GString *out, json_t *names)
{
    g_string_append(out, out->str[out->len - 1] == '[' ? "\n  {\"names\": " : ",\n  {\"names\": ");
    json_append_new(out, names);
    g_string_append(out, ", \"nodes\": [");
}

static void append_territory(GString *out, const MpMap *map, const MpTerritory *box, json_t *names)
{
    const uint8_t *masks = map->masks + box->first_mask;
    uint32_t area = box->width * box->height, count = 0;
    g_autofree uint32_t *numbers = g_new0(uint32_t, area);
    open_npc(out, names);
    for (uint32_t i = 0; i < area; i++) {
        uint32_t cell = (box->y + i / box->width) * map->width + box->x + i % box->width;
        if (masks[i]) {
            numbers[i] = count++;
            append_node(out, map, cell, npc_level(map, cell));
        }
    }
    g_string_append(out, "], \"edges\": [");
    for (uint32_t i = 0; i < area; i++) {
        uint32_t cell = (box->y + i / box->width) * map->width + box->x + i % box->width;
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            if (!(masks[i] >> dir & 1))
                continue;
            uint32_t next = mp_cell_ahead(map, cell, dir); /* Perhaps round the map's side. */
            uint32_t row = next / map->width - box->y, column = next % map->width - box->x;
            append_step(out, numbers[i], numbers[row * box->width + column], dir);
        }
    }
    g_string_append(out, "]}");
}

static void append_npcs(GString *out, const MpMap *map)
{
    g_autofree json_t **names = g_new(json_t *, map->territory_count);
    for (uint32_t i = 0; i < map->territory_count; i++)
        names[i] = json_array();
    for (uint32_t i = 0; i < map->walker_count; i++)
        json_array_append_new(names[map->walkers[i].territory], json_text(walker_name(map, i)));

    g_string_append(out, " \"npcs\": [");
    for (uint32_t i = 0; i < map->territory_count; i++)
        append_territory(out, map, &map->territories[i], names[i]);
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *npc = &map->objects[i];
        uint32_t cell = mp_cell_at(map, npc->x, npc->y);
        if (npc->kind != MP_OBJECT_NPC || npc->dirs || cell == MP_NONE)
            continue;
        open_npc(out, json_pack("[o]", json_text(map->strings + npc->name)));
        append_node(out, map, cell, npc_level(map, cell));
        g_string_append(out, "], \"edges\": []}");
    }
    g_string_append(out, "]}\n");
}

void emit_graphs(GString *out, const EmitInput *input, uint32_t index)
{
    MpMap map = mp_map(input->pack, index);
    append_player(out, &map, &input->player);
    append_npcs(out, &map);
}
