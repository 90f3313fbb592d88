/* Finds the places with no way out, and says what shuts each one. */
#include "lints.h"
#include "text.h"
#include "wording.h"

/* How the player gets into the trap at `vertex`. */
static const char *way_in(const Graph *graph, const uint32_t *exits, uint32_t vertex)
{
    if (vertex < graph->entry_count)
        return "arrives here";
    for (uint32_t i = graph->first_source[vertex]; i < graph->first_source[vertex + 1]; i++) {
        uint32_t from = graph->sources[i];
        for (const Arc *arc = graph_arcs(graph, from); arc < graph_arcs(graph, from + 1); arc++) {
            if (arc->to != vertex || exits[from] == MP_NONE)
                continue;
            MpMove move = graph_move(graph, from, arc);
            if (move.edge)
                return move.edge->kind == MP_EDGE_HOP    ? "hops down to here"
                       : move.edge->kind == MP_EDGE_LINK ? "takes the link to here"
                                                         : "is spun to here";
            if (move.span > 1)
                return "slides to here";
        }
    }
    return "steps here";
}

static char *remedy(const Graph *graph, const GArray *component)
{
    const MpMap *map = graph->map;
    uint32_t gate = MP_NONE, npc = MP_NONE;
    for (guint i = 0; i < component->len; i++) {
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_beside(map, g_array_index(component, uint32_t, i), dir);
            if (next != MP_NONE && !mp_has(graph->player.abilities, map->cells[next].needs))
                gate = MIN(gate, next);
            if (next != MP_NONE && (map->cells[next].flags & MP_CELL_NPC))
                npc = MIN(npc, next);
        }
    }
    GString *help = g_string_new("open a way out, or close the way in");
    if (gate != MP_NONE)
        g_string_append_printf(help, "; if the player always has what %s needs by now, use --with",
                               wording_cell(map, gate).text);
    else if (npc != MP_NONE)
        g_string_append_printf(help, "; if the NPC at %s steps aside, mark it removable",
                               wording_cell(map, npc).text);
    return g_string_free(help, FALSE);
}

static void report_trap(const Graph *graph, const uint32_t *exits, uint32_t vertex,
                        const GArray *component, MapReport *report)
{
    const MpMap *map = graph->map;
    uint32_t cell = graph_cell(graph, vertex);
    bool pinned_to_the_spot = graph->first_arc[vertex] == graph->first_arc[vertex + 1];
    Finding *finding;
    if (pinned_to_the_spot && (map->cells[cell].flags & MP_CELL_PUSH)) {
        finding = finding_add(report, FINDING_TRAP, map, cell,
                              "this square lets the player go only %s, and that way is blocked",
                              wording_dir((MpDir)map->cells[cell].dir));
        finding->help = g_strdup("clear the cell that it pushes into, or make it an obstacle");
    } else {
        finding =
            finding_add(report, FINDING_TRAP, map, cell,
                        "a player who %s can never leave the map (%u cell%s with no way out)",
                        way_in(graph, exits, vertex), component->len, text_plural(component->len));
        finding->help = remedy(graph, component);
    }
    finding_set_cells(finding, component);
    finding->player_cell = cell;
    if (map->header->flags & MP_MAP_SCRIPTED)
        finding->severity = SEVERITY_WARNING;
}

void check_traps(const Graph *graph, const uint32_t *exits, MapReport *report)
{
    g_autofree bool *marks = g_new0(bool, graph->map->cell_count);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        marks[graph_cell(graph, vertex)] |= exits[vertex] == MP_NONE;

    /* Vertices are in the order of discovery, so a component's first is where the player gets in.
     */
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        if (exits[vertex] != MP_NONE || !marks[graph_cell(graph, vertex)])
            continue;
        g_autoptr(GArray) component =
            connected_component(graph->map, marks, graph_cell(graph, vertex));
        report_trap(graph, exits, vertex, component, report);
    }
}
