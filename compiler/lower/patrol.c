/* A patrol's points in, a string of steps out.
 *
 * The points 1,1 and 3,1 make the round "RRLL". An NPC at 2,1 is already on it, so its steps are
 * "RLLR". One at 1,0 must first get there, so its steps are "D RRLL". */
#include "patrol.h"

#include <stdlib.h>

static bool same_point(WorldPoint a, WorldPoint b)
{
    return a.x == b.x && a.y == b.y;
}

/* A walker stops at the map's edge, so one cell past it is as good as any further. */
static WorldPoint point_at(const MpMap *map, const GArray *points, guint index)
{
    WorldPoint point = g_array_index(points, WorldPoint, index);
    return (WorldPoint){CLAMP(point.x, -1, (int)map->width), CLAMP(point.y, -1, (int)map->height)};
}

/* False if the ground allows no walk between the cells. */
static bool append_shortest_walk(GString *steps, const MpMap *map, uint32_t from, uint32_t to)
{
    /* Searching backwards leaves on each cell the letter of its step towards `to`. */
    g_autofree char *letters = g_malloc0(map->cell_count);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_val(queue, to);
    for (guint head = 0; head < queue->len && !letters[from]; head++) {
        uint32_t cell = g_array_index(queue, uint32_t, head);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT && !(map->cells[cell].flags & MP_CELL_NPC); dir++) {
            uint32_t before = mp_cell_beside(map, cell, mp_opposite(dir));
            if (before != MP_NONE && !letters[before] && (map->cells[before].walks >> dir & 1)) {
                letters[before] = mp_dir_letter(dir);
                g_array_append_val(queue, before);
            }
        }
    }
    for (uint32_t cell = from; letters[from] && cell != to;) {
        g_string_append_c(steps, letters[cell]);
        cell = mp_cell_ahead(map, cell, mp_dir_from_letter(letters[cell]));
    }
    return letters[from] != 0;
}

/* A straight leg is kept even through a wall, where the walker then waits for good, as in a game.
 */
static void append_leg(GString *steps, const MpMap *map, WorldPoint from, WorldPoint to)
{
    int dx = to.x - from.x, dy = to.y - from.y;
    uint32_t first = mp_cell_at(map, from.x, from.y), last = mp_cell_at(map, to.x, to.y);
    if (dx != 0 && dy != 0 && first != MP_NONE && last != MP_NONE &&
        append_shortest_walk(steps, map, first, last))
        return;
    for (int i = 0; i < abs(dx); i++)
        g_string_append_c(steps, dx < 0 ? 'L' : 'R');
    for (int i = 0; i < abs(dy); i++)
        g_string_append_c(steps, dy < 0 ? 'U' : 'D');
}

static void append_way_back(GString *steps)
{
    for (size_t i = steps->len; i-- > 0;)
        g_string_append_c(steps, mp_dir_letter(mp_opposite(mp_dir_from_letter(steps->str[i]))));
}

/* How many steps into a round from `start` the walker is first on `home`; or the round's length. */
static size_t steps_to_home(const GString *round, WorldPoint start, WorldPoint home)
{
    size_t count = 0;
    for (WorldPoint at = start; count < round->len && !same_point(at, home); count++) {
        MpDir dir = mp_dir_from_letter(round->str[count]);
        at = (WorldPoint){at.x + mp_dx(dir), at.y + mp_dy(dir)};
    }
    return count;
}

char *patrol_steps(const MpMap *map, const WorldObject *npc)
{
    WorldPoint home = {npc->x, npc->y}, start = home;
    guint count = npc->patrol->len;
    /* A loop may pass its home more than once, and one that ends there begins there. */
    if (count > 0 &&
        !(npc->patrol_loops && same_point(point_at(map, npc->patrol, count - 1), home)))
        start = point_at(map, npc->patrol, 0);

    g_autoptr(GString) round = g_string_new(NULL);
    WorldPoint at = start;
    for (guint i = 0; i < count; at = point_at(map, npc->patrol, i++))
        append_leg(round, map, at, point_at(map, npc->patrol, i));
    if (npc->patrol_loops)
        append_leg(round, map, at, start);
    else
        append_way_back(round);

    size_t offset = steps_to_home(round, start, home);
    if (offset < round->len)
        return g_strdup_printf("%s%.*s", round->str + offset, (int)offset, round->str);
    GString *steps = g_string_new(NULL);
    append_leg(steps, map, home, start);
    if (round->len > 0)
        g_string_append_printf(steps, " %s", round->str);
    else /* A lone point is the far end of a walk from home. */
        append_way_back(steps);
    return g_string_free(steps, FALSE);
}
