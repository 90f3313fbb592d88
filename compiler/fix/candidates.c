/* Proposes edits: to the cells between a finding and its walkers' homes, and to the walkers. */
#include "candidates.h"

#include <stdlib.h>

#include "game_module.h"
#include "graph.h"

enum {
    MOST_CELLS = 10, /* For each walker. */
    MOST_CELLS_SEARCHED = 256,
    FARTHEST_HOME = 4
};

static void propose(GArray *fixes, FixKind kind, uint32_t cell, uint32_t walker, unsigned dirs)
{
    Fix fix = {kind, cell, walker, dirs, NULL};
    for (guint i = 0; i < fixes->len; i++) {
        const Fix *known = &g_array_index(fixes, Fix, i);
        if (known->kind == kind && known->cell == cell &&
            (kind == FIX_CONNECTOR || kind == FIX_BLOCK))
            return;
    }
    g_array_append_val(fixes, fix);
}

/* Open floor that nothing else makes use of. */
static bool is_spare(const MpMap *map, uint32_t cell)
{
    const uint32_t harmless = MP_CELL_GROUND | MP_CELL_GRASS | MP_CELL_NPC_GRASS;
    if (cell == MP_NONE || (map->cells[cell].flags & ~harmless) ||
        !(map->cells[cell].flags & MP_CELL_GROUND))
        return false;
    for (uint32_t i = 0; i < map->object_count; i++)
        if (mp_cell_at(map, map->objects[i].x, map->objects[i].y) == cell)
            return false;
    return !entry_is_on(map, cell);
}

static bool can_roam(const MpMap *map, uint32_t walker, uint32_t cell)
{
    if (walker == MP_NONE)
        return map->cells[cell].flags & MP_CELL_GROUND;
    return mp_territory_mask(map, &map->territories[map->walkers[walker].territory], cell);
}

static int count_ways(const MpMap *map, uint32_t cell)
{
    int ways = 0;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        ways += map->cells[cell].walks >> dir & 1;
    return ways;
}

/* The spare cells nearest to an actor through which it may have come. One cell keeps a walker out
 * only where the way is narrow, so the search goes no further than the first open ground. */
static GArray *cells_behind(const MpMap *map, const FindingActor *actor)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    uint32_t queue[MOST_CELLS_SEARCHED] = {actor->cell}, count = 1;
    g_hash_table_add(seen, GUINT_TO_POINTER(actor->cell));
    for (uint32_t head = 0; head < count && cells->len < MOST_CELLS; head++) {
        uint32_t cell = queue[head];
        bool narrow = count_ways(map, cell) <= 2;
        if (is_spare(map, cell))
            g_array_append_val(cells, cell);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT && (narrow || head == 0); dir++) {
            uint32_t next = mp_cell_beside(map, cell, dir);
            if (next != MP_NONE && can_roam(map, actor->walker, next) &&
                count < MOST_CELLS_SEARCHED && g_hash_table_add(seen, GUINT_TO_POINTER(next)))
                queue[count++] = next;
        }
    }
    return cells;
}

static void propose_cells(GArray *fixes, const MpMap *map, const Finding *finding, FixKind kind)
{
    for (guint i = 0; i < finding->actors->len; i++) {
        const FindingActor *actor = &g_array_index(finding->actors, FindingActor, i);
        g_autoptr(GArray) cells = cells_behind(map, actor);
        for (guint j = 0; j < cells->len; j++)
            propose(fixes, kind, g_array_index(cells, uint32_t, j), actor->walker, 0);
    }
}

static void propose_axes(GArray *fixes, const MpMap *map, uint32_t walker)
{
    const unsigned axes[] = {1 << MP_LEFT | 1 << MP_RIGHT, 1 << MP_UP | 1 << MP_DOWN};
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
        if (map->objects[map->walkers[walker].object].dirs != axes[i])
            propose(fixes, FIX_AXIS, map->walkers[walker].home, walker, axes[i]);
}

static void propose_homes(GArray *fixes, const MpMap *map, const Finding *finding, uint32_t walker)
{
    /* A free wanderer has the same territory, and so the same pins, from anywhere in it. */
    const MpWalker *rules = &map->walkers[walker];
    bool anywhere = finding->code == FINDING_SOFT_LOCK || (rules->flags & MP_WALKER_SCREEN);
    for (int distance = 1; distance <= FARTHEST_HOME; distance++) {
        for (int dy = distance; dy >= -distance; dy--) {
            int reach = distance - abs(dy);
            for (int dx = reach; dx >= -reach; dx -= MAX(2 * reach, 1)) {
                uint32_t cell = mp_cell_at(map, mp_cell_x(map, rules->home) + dx,
                                           mp_cell_y(map, rules->home) + dy);
                if (is_spare(map, cell) && (anywhere || !can_roam(map, walker, cell)))
                    propose(fixes, FIX_HOME, cell, walker, 0);
            }
        }
    }
}

static uint32_t walker_of(const Finding *finding, guint actor)
{
    return g_array_index(finding->actors, FindingActor, actor).walker;
}

/* A soft-lock needs all of its walkers, so changing any one may cure it. Each walker of a pin
 * causes it alone, so changing one helps only if it is the only one. */
static guint count_walkers_to_edit(const Finding *finding)
{
    bool one_real_walker = finding->actors->len == 1 && walker_of(finding, 0) != MP_NONE;
    return finding->code == FINDING_SOFT_LOCK || one_real_walker ? finding->actors->len : 0;
}

GArray *candidates_for(const MpMap *map, const Finding *finding, unsigned edits)
{
    GArray *fixes = g_array_new(FALSE, FALSE, sizeof(Fix));
    guint walkers = count_walkers_to_edit(finding);
    if (edits & EDIT_CONNECTOR)
        propose_cells(fixes, map, finding, FIX_CONNECTOR);
    for (guint i = 0; i < walkers && (edits & EDIT_WALKER_AXIS); i++)
        propose_axes(fixes, map, walker_of(finding, i));
    if (edits & EDIT_OBSTACLE)
        propose_cells(fixes, map, finding, FIX_BLOCK);
    for (guint i = 0; i < walkers && (edits & EDIT_WALKER_HOME); i++)
        propose_homes(fixes, map, finding, walker_of(finding, i));
    return fixes;
}
