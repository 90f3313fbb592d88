/* Lists what a map's types do not predict: hops, links, ways out and exceptions.
 *
 * Each press from each node first gets records of its own. Then those that differ only in level, in
 * direction or by one cell are merged, so that a whole ledge or map edge is one record. */
#include <string.h>

#include "compact_tables.h"

enum {
    LEVEL_COUNT = 4,
    FROM_LEVELS = 0x0F, /* Of an McMove's `levels`. */
    WIDTH_BITS = 0x0F,  /* Of its `size`. */
    HEIGHT_SHIFT = 4,
    LONGEST_SIDE = 16
};

/* The options of one press must stay in order, so only records of one rank are merged. */
typedef struct RankedMove {
    McMove move;
    uint32_t rank;
} RankedMove;

static McExit make_exit(int x, int y, uint32_t map, int to_x, int to_y, unsigned flags)
{
    McExit exit = {(uint8_t)x, (uint8_t)y, (uint8_t)to_x, (uint8_t)to_y, .flags = (uint8_t)flags};
    compact_set_word(exit.map, map == MP_NONE ? MC_NO_MAP : map);
    return exit;
}

static McExit exit_of_edge(const CompactTables *tables, const MpEdge *edge)
{
    const MpMap *map = &tables->map;
    int x = mp_cell_x(map, mp_node_cell(edge->via)), y = mp_cell_y(map, mp_node_cell(edge->via));
    int to_x = 0, to_y = 0;
    mp_locate(tables->pack, (MpPlace){edge->to_map, edge->to}, &to_x, &to_y);
    unsigned flags = (edge->kind == MP_EDGE_CONNECTION ? MC_CONNECTION : 0) |
                     (edge->kind == MP_EDGE_RETURN ? MC_RETURNS : 0) |
                     (edge->flags & MP_EDGE_REMEMBERS ? MC_REMEMBERS : 0);
    /* So one exit serves a whole side of the map, or a whole sea to dive in. */
    bool same_cell = edge->object == MP_NONE && to_x == x && to_y == y;
    if (edge->to_map != MP_NONE && (edge->kind == MP_EDGE_CONNECTION || same_cell)) {
        flags |= MC_RELATIVE;
        to_x -= x;
        to_y -= y;
    }
    McExit exit = make_exit(x, y, edge->to_map, to_x, to_y, flags);
    exit.warp = edge->kind == MP_EDGE_RETURN ? (uint8_t)MIN(edge->warp, UINT8_MAX) : 0;
    return exit;
}

static void add_warps(CompactTables *tables)
{
    const MpMap *map = &tables->map;
    g_autofree const MpEdge **first_edges = g_new0(const MpEdge *, map->object_count);
    for (uint32_t i = map->edge_count; i-- > 0;)
        if (map->edges[i].object != MP_NONE && mp_edge_leaves(&map->edges[i]))
            first_edges[map->edges[i].object] = &map->edges[i];

    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *warp = &map->objects[i];
        if (warp->kind != MP_OBJECT_WARP)
            continue;
        uint32_t cell = mp_cell_at(map, warp->x, warp->y);
        McExit exit = first_edges[i] && mp_node_cell(first_edges[i]->via) == cell
                          ? exit_of_edge(tables, first_edges[i])
                          : make_exit(warp->x, warp->y, warp->to_map, warp->to_x, warp->to_y,
                                      cell == MP_NONE ? MC_OFF_MAP : 0);
        g_array_append_val(tables->exits, exit);
        tables->warp_count++;
    }
}

static void add_connections(CompactTables *tables)
{
    const MpMap *map = &tables->map;
    for (const MpConnection *at = map->connections; at < map->connections + map->connection_count;
         at++) {
        MpMap other = mp_map(tables->pack, at->to_map);
        bool across = at->side == MP_LEFT || at->side == MP_RIGHT;
        int along = -(uint8_t)at->offset, through;
        if (at->side == MP_LEFT || at->side == MP_UP)
            through = (int)(across ? other.width : other.height) - 1;
        else
            through = 1 - (int)(across ? map->width : map->height);
        McExit exit = make_exit(0, 0, at->to_map, across ? through : along,
                                across ? along : through, MC_CONNECTION | MC_RELATIVE | at->side);
        g_array_append_val(tables->exits, exit);
        tables->connection_count++;
    }
}

static bool lead_alike(const McExit *a, const McExit *b)
{
    return MC_WORD(a->map) == MC_WORD(b->map) && a->to_x == b->to_x && a->to_y == b->to_y &&
           a->warp == b->warp && ((a->flags ^ b->flags) & ~MC_SIDE) == 0;
}

static uint8_t find_exit(CompactTables *tables, const MpEdge *edge)
{
    McExit exit = exit_of_edge(tables, edge);
    guint index = 0;
    while (index < tables->exits->len &&
           !lead_alike(&g_array_index(tables->exits, McExit, index), &exit))
        index++;
    if (index == tables->exits->len)
        g_array_append_val(tables->exits, exit);
    return (uint8_t)index;
}

static uint8_t find_presses(CompactTables *tables, const char *presses)
{
    size_t at = 0;
    while (at < tables->presses->len && strcmp(tables->presses->str + at, presses) != 0)
        at += strlen(tables->presses->str + at) + 1;
    if (at == tables->presses->len)
        g_string_append_len(tables->presses, presses, (gssize)strlen(presses) + 1);
    return (uint8_t)at;
}

/* A record for one node, boxed by the cell ahead if `by_target`, and that ends on the cell of `to`.
 */
static McMove make_move(const MpMap *map, MpNode from, MpDir dir, bool by_target, MpNode to)
{
    uint32_t cell = by_target ? mp_cell_ahead(map, mp_node_cell(from), dir) : mp_node_cell(from);
    uint8_t x = (uint8_t)mp_cell_x(map, cell), y = (uint8_t)mp_cell_y(map, cell);
    return (McMove){.y = y,
                    .x = x,
                    .dirs = dir == MP_NO_DIR ? 0 : (uint8_t)(1U << dir),
                    .levels = (uint8_t)(1U << mp_node_level(from) | mp_node_level(to) << 4),
                    .flags = by_target ? MC_BY_TARGET : 0,
                    .dx = (uint8_t)(mp_cell_x(map, mp_node_cell(to)) - x),
                    .dy = (uint8_t)(mp_cell_y(map, mp_node_cell(to)) - y),
                    .exit = MC_NO_EXIT};
}

/* The press of an option. A link that is spelled by one direction is taken by that press. */
static MpDir press_of(const MoveOption *option)
{
    bool one_letter = option->dir == MP_NO_DIR && !option->presses[1];
    return one_letter ? mp_press_dir(option->presses[0]) : option->dir;
}

/* A current takes the player from many cells to one, so its record names that cell. */
static bool is_carried(const MpMap *map, MpNode from, const MoveOption *option)
{
    uint32_t start = mp_node_cell(from), end = mp_node_cell(option->to);
    return option->edge && option->edge->kind != MP_EDGE_HOP && end != start &&
           end != mp_cell_beside(map, start, option->dir);
}

static McMove move_of(CompactTables *tables, MpNode from, const MoveOption *option)
{
    /* Boxed by their target, the steps onto a door or a spinner from every side are one record. */
    MpDir dir = press_of(option);
    bool by_target = dir != MP_NO_DIR && mp_node_cell(option->to) != mp_node_cell(from) &&
                     mp_cell_beside(&tables->map, mp_node_cell(from), dir) != MP_NONE;
    McMove move = make_move(&tables->map, from, dir, by_target, option->to);
    const MpEdge *edge = option->edge;
    move.needs = option->needs;
    move.span = option->span;
    move.flags |= (dir == MP_NO_DIR ? MC_LINK : 0) | (option->slides ? MC_SLIDES : 0) |
                  (option->guarded ? MC_GUARDED : 0) | (option->tests_end ? MC_TESTS_END : 0) |
                  (edge && edge->kind == MP_EDGE_HOP ? MC_HOPS : 0);
    if (is_carried(&tables->map, from, option)) {
        move.flags |= MC_CARRIES;
        move.dx = (uint8_t)mp_cell_x(&tables->map, mp_node_cell(option->to));
        move.dy = (uint8_t)mp_cell_y(&tables->map, mp_node_cell(option->to));
    }
    if (dir == MP_NO_DIR)
        move.dirs = find_presses(tables, option->presses);
    if (edge && mp_edge_leaves(edge)) {
        move.exit = find_exit(tables, edge);
        move.levels |= edge->to_map == MP_NONE ? 0 : (uint8_t)(mp_node_level(edge->to) << 6);
    }
    return move;
}

static bool is_predicted(const MoveOption *option, const MoveOption *step)
{
    return !option->edge && !option->guarded && option->to == step->to &&
           option->needs == step->needs && option->span == step->span;
}

/* Records one press from a node, or with MP_NO_DIR its links. */
static void add_press(CompactTables *tables, MpNode from, MpDir dir, const GArray *options,
                      GArray *records)
{
    MoveOption step;
    bool predicted = dir != MP_NO_DIR && compact_predict_step(tables, from, dir, &step);
    const MoveOption *last = NULL;
    uint32_t count = 0;
    for (guint i = 0; i < options->len; i++) {
        if (press_of(&g_array_index(options, MoveOption, i)) == dir) {
            last = &g_array_index(options, MoveOption, i);
            count++;
        }
    }
    if (count == 0 && predicted) {
        RankedMove refusal = {
            make_move(&tables->map, from, dir, true, mp_node(mp_node_cell(step.to), 0)), 0};
        refusal.move.flags |= MC_REFUSES;
        g_array_append_val(records, refusal);
    }
    if (count == 0 || (count == 1 && predicted && is_predicted(last, &step)))
        return;
    for (guint i = 0, rank = 0; i < options->len; i++) {
        const MoveOption *option = &g_array_index(options, MoveOption, i);
        if (press_of(option) == dir)
            g_array_append_vals(records, &(RankedMove){move_of(tables, from, option), rank++}, 1);
    }
}

/* ---- Merging ---- */

typedef enum Merge {
    MERGE_LEVELS,
    MERGE_DIRS,
    MERGE_ACROSS,
    MERGE_DOWN,
    MERGE_COUNT
} Merge;

/* A record without the fields that a merge combines. */
static McMove without(McMove move, Merge merge)
{
    if (merge == MERGE_LEVELS)
        move.levels &= (uint8_t)~FROM_LEVELS;
    else if (merge == MERGE_DIRS && !(move.flags & MC_LINK))
        move.dirs = 0;
    else if (merge == MERGE_ACROSS)
        move.x = move.size = 0; /* No box is higher than a row yet. */
    if (merge == MERGE_DOWN) {
        move.y = 0;
        move.size &= WIDTH_BITS;
    }
    return move;
}

static int compare_rest(const RankedMove *a, const RankedMove *b, Merge merge)
{
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    McMove left = without(a->move, merge), right = without(b->move, merge);
    return memcmp(&left, &right, sizeof left);
}

/* Puts the records that may merge side by side, from the top left. */
static int compare_records(const void *a, const void *b, void *merge)
{
    int order = compare_rest(a, b, *(Merge *)merge);
    return order ? order : memcmp(a, b, sizeof(McMove));
}

/* False if their boxes do not touch, or would be too long. */
static bool absorb(McMove *move, const McMove *next, Merge merge)
{
    int width = (move->size & WIDTH_BITS) + 1, height = (move->size >> HEIGHT_SHIFT) + 1;
    if (merge == MERGE_ACROSS) {
        if (next->x != move->x + width || width == LONGEST_SIDE)
            return false;
        move->size++;
    } else if (merge == MERGE_DOWN) {
        if (next->y != move->y + height || height == LONGEST_SIDE)
            return false;
        move->size += 1 << HEIGHT_SHIFT;
    }
    move->levels |= next->levels;
    move->dirs |= next->dirs;
    return true;
}

static void merge_records(GArray *records, Merge merge)
{
    g_array_sort_with_data(records, compare_records, &merge);
    RankedMove *all = (RankedMove *)(void *)records->data;
    guint kept = 0;
    for (guint i = 0; i < records->len; i++)
        if (kept == 0 || compare_rest(&all[kept - 1], &all[i], merge) != 0 ||
            !absorb(&all[kept - 1].move, &all[i].move, merge))
            all[kept++] = all[i];
    g_array_set_size(records, kept);
}

void compact_find_moves(CompactTables *tables)
{
    add_warps(tables);
    add_connections(tables);
    g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(MoveOption));
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(RankedMove));
    for (MpNode node = 0; node < tables->map.cell_count * LEVEL_COUNT; node++) {
        move_options_from(&tables->map, node, options);
        for (MpDir dir = MP_UP; dir <= MP_DOWN_LEFT; dir++)
            add_press(tables, node, dir, options, records);
        add_press(tables, node, MP_NO_DIR, options, records);
    }
    for (Merge merge = MERGE_LEVELS; merge < MERGE_COUNT; merge++)
        merge_records(records, merge);
    for (guint i = 0; i < records->len; i++)
        g_array_append_val(tables->moves, g_array_index(records, RankedMove, i).move);
}
