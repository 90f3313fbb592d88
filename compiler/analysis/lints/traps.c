/* Finds the places with no way out, and says what shuts each one. */
#include <string.h>

#include "lints.h"
#include "text.h"
#include "wording.h"

/* Finds the most telling move from outside the trap to `vertex`. False if there is none. */
static bool move_in(const Graph *graph, const bool *trapped, uint32_t vertex, MpMove *move)
{
    bool found = false;
    for (Arcs in = graph_arcs_to(graph, vertex); arcs_next(&in);) {
        bool off_a_transition =
            in.arc.plain &&
            (graph->map->cells[graph_cell(graph, in.arc.from)].flags & MP_CELL_TRANSITION);
        if (trapped[in.arc.from] || off_a_transition)
            continue;
        *move = graph_move(graph, in.arc);
        found = true;
        if (move->edge || move->span > 1)
            return true;
    }
    return found;
}

static const char *way_in(const Graph *graph, const bool *trapped, uint32_t vertex, TrapKind kind)
{
    if (graph_is_entry(graph, vertex) && kind == TRAP_ON_THE_MAP)
        return "arrives here";
    MpMove move = {0};
    move_in(graph, trapped, vertex, &move);
    if (!move.edge)
        return move.span > 1 ? "slides to here" : "steps here";
    return move.edge->kind == MP_EDGE_HOP      ? "hops down to here"
           : move.edge->kind == MP_EDGE_LINK   ? "takes the link to here"
           : move.edge->kind == MP_EDGE_FORCED ? "is spun to here"
                                               : "steps here";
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

static void report_trap(const Graph *graph, const bool *trapped, uint32_t vertex,
                        const GArray *component, TrapKind kind, MapReport *report)
{
    const MpMap *map = graph->map;
    uint32_t cell = graph_cell(graph, vertex);
    bool pinned_to_the_spot = graph_count_arcs(graph, vertex, (Arc[2]){0}) == 0;
    Finding *finding;
    if (kind == TRAP_ACROSS_MAPS) {
        finding = finding_add(report, FINDING_TRAP, map, cell,
                              "a player who %s can never get back to the rest of the game: every "
                              "way out leads to a dead end",
                              way_in(graph, trapped, vertex, kind));
        finding->help = remedy(graph, component);
    } else if (pinned_to_the_spot && (map->cells[cell].flags & MP_CELL_PUSH)) {
        finding = finding_add(report, FINDING_TRAP, map, cell,
                              "this square lets the player go only %s, and that way is blocked",
                              wording_dir((MpDir)map->cells[cell].dir));
        finding->help = g_strdup("clear the cell that it pushes into, or make it an obstacle");
    } else {
        finding = finding_add(report, FINDING_TRAP, map, cell,
                              "a player who %s can never leave the map (%u cell%s with no way out)",
                              way_in(graph, trapped, vertex, kind), component->len,
                              text_plural(component->len));
        finding->help = remedy(graph, component);
    }
    finding_set_cells(finding, component);
    finding->player_cell = cell;
    if (map->header->flags & MP_MAP_SCRIPTED)
        finding->severity = SEVERITY_WARNING;
}

/* From a cell to 1 + the index of the trap that holds it. */
static GHashTable *index_traps(const MapReport *report)
{
    GHashTable *by_cell = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = finding_at(report, i);
        for (guint j = 0; finding->code == FINDING_TRAP && j < finding->cells->len; j++)
            g_hash_table_insert(by_cell,
                                GUINT_TO_POINTER(g_array_index(finding->cells, uint32_t, j)),
                                GUINT_TO_POINTER(i + 1));
    }
    return by_cell;
}

/* Another set of abilities mostly finds the same traps again, some of them larger. */
static bool join_known_trap(GHashTable *by_cell, GArray *component, const MapReport *report)
{
    for (guint i = 0; i < component->len; i++) {
        void *cell = GUINT_TO_POINTER(g_array_index(component, uint32_t, i));
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(by_cell, cell));
        if (number == 0)
            continue;
        Finding *known = finding_at(report, number - 1);
        finding_set_cells(known,
                          g_array_append_vals(component, known->cells->data, known->cells->len));
        return true;
    }
    return false;
}

void check_traps(const Graph *graph, const bool *trapped, TrapKind kind, MapReport *report)
{
    if (!memchr(trapped, true, graph->limit))
        return;
    g_autoptr(GHashTable) known = index_traps(report);
    g_autofree bool *marks = g_new0(bool, graph->map->cell_count);
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < graph->limit; vertex++) {
        if (trapped[vertex])
            marks[graph_cell(graph, vertex)] = true;
        count += trapped[vertex];
    }

    /* In the order of discovery, a trap's first vertex is where the player gets in. Across
     * maps it may be the way back from the dead end, so there the one-way moves go first. */
    for (int pass = kind == TRAP_ACROSS_MAPS ? 0 : 1; pass <= 1; pass++) {
        for (uint32_t i = 0; i < graph->count; i++) {
            uint32_t vertex = graph->order[i], cell = graph_cell(graph, vertex);
            if (!trapped[vertex] || !marks[cell] ||
                (pass == 0 && !move_in(graph, trapped, vertex, &(MpMove){0})))
                continue;
            g_autoptr(GArray) component = connected_component(graph->map, marks, cell);
            if (!join_known_trap(known, component, report))
                report_trap(graph, trapped, vertex, component, kind, report);
            /* A room that only a script leads out of needs saying once, in however many parts. */
            if ((graph->map->header->flags & MP_MAP_SCRIPTED) && count == graph->count)
                return;
        }
    }
}
