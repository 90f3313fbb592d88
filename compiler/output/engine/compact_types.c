/* Sorts a map's cells into a few types, whose masks predict its plain steps.
 *
 * The pack lists each cell's steps, at 16 bytes a cell. Here cells that look alike share a type,
 * and a type can be entered in the ways that most of its cells can. The rest become exceptions. */
#include <string.h>

#include "compact_tables.h"

enum {
    LEVEL_COUNT = 4,
    DIR_COUNT = MP_DOWN_LEFT + 1
};

/* Cells that look alike. Each vote is those for, less those against. */
typedef struct CellGroup {
    McType type;
    int enter_votes[LEVEL_COUNT][DIR_COUNT];
    int needs_votes[LEVEL_COUNT], pass_votes[LEVEL_COUNT];
} CellGroup;

static McType type_of(const MpCell *cell)
{
    static const uint32_t flags[] = {MP_CELL_ICE,     MP_CELL_STEP_OUT, MP_CELL_GRASS,
                                     MP_CELL_WATER,   MP_CELL_DOOR,     MP_CELL_TREASURE,
                                     MP_CELL_COUNTER, MP_CELL_DAMAGE};
    McType type = {.layer = cell->layer, .needs = cell->needs, .new_levels = cell->levels};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        type.flags |= cell->flags & flags[i] ? 1U << i : 0;
    return type;
}

/* Fills `cell_types` with each cell's group. */
static GArray *group_cells(CompactTables *tables)
{
    GArray *groups = g_array_new(FALSE, TRUE, sizeof(CellGroup));
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < tables->map.cell_count; i++) {
        const MpCell *cell = &tables->map.cells[i];
        McType type = type_of(cell);
        const uint8_t look[sizeof(gint64)] = {
            type.layer,      type.flags,  type.needs,
            type.new_levels, cell->walls, cell->flags & MP_CELL_PUSH ? 1 + cell->dir : 0};
        gint64 key;
        memcpy(&key, look, sizeof key);
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, &key));
        if (!number) {
            number = g_array_append_vals(groups, &(CellGroup){.type = type}, 1)->len;
            g_hash_table_insert(numbers, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(number));
        }
        tables->cell_types[i] = number - 1;
    }
    return groups;
}

static CellGroup *group_of(const CompactTables *tables, GArray *groups, uint32_t cell)
{
    return &g_array_index(groups, CellGroup, tables->cell_types[cell]);
}

static void find_ways_off(const CompactTables *tables, GArray *groups, MpNode node,
                          const GArray *options)
{
    McType *type = &group_of(tables, groups, mp_node_cell(node))->type;
    for (guint i = 0; i < options->len; i++) {
        const MoveOption *option = &g_array_index(options, MoveOption, i);
        if (!option->edge) {
            type->leave_dirs |= 1U << option->dir;
            type->step_levels |= 1U << mp_node_level(node);
        }
    }
}

static const MoveOption *first_option(const GArray *options, MpDir dir)
{
    for (guint i = 0; i < options->len; i++)
        if (g_array_index(options, MoveOption, i).dir == dir)
            return &g_array_index(options, MoveOption, i);
    return NULL;
}

static bool can_leave(const McType *type, uint32_t level, MpDir dir)
{
    return (type->leave_dirs >> dir & 1) && (type->step_levels >> level & 1);
}

/* A press that takes an edge has no vote, as it is an exception whatever the types say. */
static void vote(const CompactTables *tables, GArray *groups, MpNode node, const GArray *options)
{
    uint32_t cell = mp_node_cell(node), level = mp_node_level(node);
    for (MpDir dir = MP_UP; dir <= MP_DOWN_LEFT; dir++) {
        if (!can_leave(&group_of(tables, groups, cell)->type, level, dir))
            continue;
        uint32_t ahead = mp_cell_beside(&tables->map, cell, dir);
        const MoveOption *step = first_option(options, dir);
        if (ahead == MP_NONE || (step && step->edge))
            continue;
        CellGroup *group = group_of(tables, groups, ahead);
        group->enter_votes[level][dir] += step ? 1 : -1;
        if (step) {
            group->needs_votes[level] += step->needs ? 1 : -1;
            group->pass_votes[level] += step->span == 0 ? 1 : -1;
        }
    }
}

static McType count_votes(const CellGroup *group)
{
    McType type = group->type;
    int dir_votes[DIR_COUNT] = {0};
    for (int level = 0; level < LEVEL_COUNT; level++) {
        bool enters = false;
        for (int dir = 0; dir < DIR_COUNT; dir++)
            enters |= group->enter_votes[level][dir] > 0;
        for (int dir = 0; dir < DIR_COUNT && enters; dir++)
            dir_votes[dir] += group->enter_votes[level][dir];
        type.step_levels |= enters ? 0x10U << level : 0;
        type.rule_levels |= group->needs_votes[level] > 0 ? 1U << level : 0;
        type.rule_levels |= group->pass_votes[level] > 0 ? 0x10U << level : 0;
    }
    for (int dir = 0; dir < DIR_COUNT; dir++)
        type.enter_dirs |= dir_votes[dir] > 0 ? 1U << dir : 0;
    return type;
}

typedef void (*NodeVisitor)(const CompactTables *, GArray *groups, MpNode, const GArray *options);

static void visit_nodes(const CompactTables *tables, GArray *groups, NodeVisitor visit)
{
    g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(MoveOption));
    for (MpNode node = 0; node < tables->map.cell_count * LEVEL_COUNT; node++) {
        move_options_from(&tables->map, node, options);
        visit(tables, groups, node, options);
    }
}

void compact_find_types(CompactTables *tables)
{
    g_autoptr(GArray) groups = group_cells(tables);
    visit_nodes(tables, groups, find_ways_off);
    visit_nodes(tables, groups, vote);
    for (guint i = 0; i < groups->len; i++) {
        McType type = count_votes(&g_array_index(groups, CellGroup, i));
        g_array_append_val(tables->types, type);
    }
}

bool compact_predict_step(const CompactTables *tables, MpNode from, MpDir dir, MoveOption *step)
{
    const McType *types = (const McType *)tables->types->data;
    uint32_t cell = mp_node_cell(from), level = mp_node_level(from);
    if (!can_leave(&types[tables->cell_types[cell]], level, dir))
        return false;
    cell = mp_cell_beside(&tables->map, cell, dir);
    const McType *ahead = cell == MP_NONE ? NULL : &types[tables->cell_types[cell]];
    if (!ahead || !(ahead->enter_dirs >> dir & 1) || !(ahead->step_levels >> (4 + level) & 1))
        return false;
    *step = (MoveOption){.dir = dir,
                         .to = mp_node(cell, ahead->new_levels >> 2 * level & 3),
                         .needs = ahead->rule_levels >> level & 1 ? ahead->needs : 0,
                         .span = ahead->rule_levels >> (4 + level) & 1 ? 0 : 1,
                         .slides = ahead->flags & MC_ICE};
    return true;
}
