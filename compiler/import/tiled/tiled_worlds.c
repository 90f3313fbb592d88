/* Places the maps of a .world, and connects each pair that shares some of an edge. */
#include "tiled_worlds.h"

#include <math.h>

#include "file.h"
#include "tiled.h"
#include "world.h"

enum {
    MOST_OVERLAPS = 50 /* That are reported. */
};

typedef enum Axis {
    ACROSS,
    DOWN
} Axis;

/* A map's cells in the world's pixels, by Axis. */
typedef struct MapBox {
    WorldMap *map;
    Loc loc;
    int64_t start[2], end[2];
    int cell[2];
} MapBox;

static void add_connection(const MapBox *from, MpDir side, const MapBox *to, int64_t offset)
{
    GArray *connections = from->map->connections;
    WorldConnection connection = {side, to->map->name, (int)offset, from->loc};
    for (guint i = 0; i < connections->len; i++) {
        const WorldConnection *other = &g_array_index(connections, WorldConnection, i);
        if (other->side == side && other->to_map == connection.to_map)
            return; /* Another world says the same. */
    }
    g_array_append_val(connections, connection);
}

/* `second` begins, along `axis`, where `first` ends. */
static void connect(const MapBox *first, const MapBox *second, Axis axis, Diags *diags)
{
    Axis along = axis == ACROSS ? DOWN : ACROSS;
    if (first->start[along] >= second->end[along] || second->start[along] >= first->end[along])
        return;
    int64_t shift = second->start[along] - first->start[along];
    if (first->cell[along] != second->cell[along] || shift % first->cell[along] != 0) {
        diag_warning(diags, second->loc, "misaligned-maps",
                     "'%s' and '%s' touch, but their cells do not line up, so they are not "
                     "connected",
                     first->map->name, second->map->name);
        diag_help(diags, "give them one tile size, and place them a whole number of cells apart");
        return;
    }
    shift /= first->cell[along];
    add_connection(first, axis == ACROSS ? MP_RIGHT : MP_DOWN, second, shift);
    add_connection(second, axis == ACROSS ? MP_LEFT : MP_UP, first, -shift);
}

static void connect_all(const GArray *placed, Axis axis, Diags *diags)
{
    g_autoptr(GHashTable) by_start =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < placed->len; i++) {
        MapBox *box = &g_array_index(placed, MapBox, i);
        if (!g_hash_table_contains(by_start, &box->start[axis]))
            g_hash_table_insert(by_start, &box->start[axis], g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_start, &box->start[axis]), box);
    }
    for (guint i = 0; i < placed->len; i++) {
        const MapBox *box = &g_array_index(placed, MapBox, i);
        const GPtrArray *next = g_hash_table_lookup(by_start, &box->end[axis]);
        for (guint j = 0; next && j < next->len; j++)
            connect(box, g_ptr_array_index(next, j), axis, diags);
    }
}

static int in_cells(const MapBox *box, Axis axis)
{
    double cells = floor((double)box->start[axis] / box->cell[axis]);
    return (int)CLAMP(cells, INT_MIN / 2, INT_MAX / 2);
}

static int compare_left_edges(const void *a, const void *b)
{
    int64_t left = ((const MapBox *)a)->start[ACROSS], right = ((const MapBox *)b)->start[ACROSS];
    if (left == right)
        return 0;
    return left < right ? -1 : 1;
}

/* Nothing says at which cell the player would leave one such map for the other. */
static void report_overlaps(GArray *placed, Diags *diags)
{
    g_array_sort(placed, compare_left_edges);
    const MapBox *end = &g_array_index(placed, MapBox, placed->len);
    int count = 0;
    for (const MapBox *a = (MapBox *)(void *)placed->data; a < end; a++) {
        for (const MapBox *b = a + 1; b < end && b->start[ACROSS] < a->end[ACROSS]; b++) {
            if (a->start[DOWN] >= b->end[DOWN] || b->start[DOWN] >= a->end[DOWN])
                continue;
            diag_warning(diags, b->loc, "overlapping-maps",
                         "'%s' and '%s' overlap, so they are not connected", a->map->name,
                         b->map->name);
            diag_help(diags, "move one until their edges only touch, or join them with warps");
            if (++count == MOST_OVERLAPS)
                return;
        }
    }
}

void tiled_world_connect(const TiledWorld *world, GHashTable *maps, Diags *diags)
{
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(MapBox));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < world->placements->len; i++) {
        const TiledPlacement *at = &g_array_index(world->placements, TiledPlacement, i);
        g_autofree char *real = file_real_path(at->path);
        WorldMap *map = g_hash_table_lookup(maps, real);
        if (!map || !map->tile_width || !g_hash_table_add(seen, map))
            continue;
        int64_t width = map->tile_width, height = map->tile_height;
        int64_t x = at->x + map->origin_x * width, y = at->y + map->origin_y * height;
        MapBox box = {map,
                      at->loc,
                      {x, y},
                      {x + map->width * width, y + map->height * height},
                      {(int)width, (int)height}};
        g_array_append_val(placed, box);
        if (!map->sheet) {
            map->sheet = world->path;
            map->sheet_x = in_cells(&box, ACROSS);
            map->sheet_y = in_cells(&box, DOWN);
        }
    }
    connect_all(placed, ACROSS, diags);
    connect_all(placed, DOWN, diags);
    if (placed->len > 0)
        report_overlaps(placed, diags);
}
