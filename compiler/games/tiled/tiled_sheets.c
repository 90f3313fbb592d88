/* Places the maps of a .world, and connects each pair that shares some of an edge. */
#include <math.h>

#include "file.h"
#include "tiled_import.h"

typedef enum Axis {
    ACROSS,
    DOWN
} Axis;

/* A map's cells in the world's pixels, by Axis. */
typedef struct Plot {
    WorldMap *map;
    Loc loc;
    int64_t start[2], end[2];
    int cell[2];
} Plot;

static void add_connection(const Plot *from, MpDir side, const Plot *to, int64_t offset)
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
static void connect(const Plot *first, const Plot *second, Axis axis, Diags *diags)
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

static void connect_all(const GArray *plots, Axis axis, Diags *diags)
{
    g_autoptr(GHashTable) by_start =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < plots->len; i++) {
        Plot *plot = &g_array_index(plots, Plot, i);
        if (!g_hash_table_contains(by_start, &plot->start[axis]))
            g_hash_table_insert(by_start, &plot->start[axis], g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_start, &plot->start[axis]), plot);
    }
    for (guint i = 0; i < plots->len; i++) {
        const Plot *plot = &g_array_index(plots, Plot, i);
        const GPtrArray *next = g_hash_table_lookup(by_start, &plot->end[axis]);
        for (guint j = 0; next && j < next->len; j++)
            connect(plot, g_ptr_array_index(next, j), axis, diags);
    }
}

static int in_cells(const Plot *plot, Axis axis)
{
    double cells = floor((double)plot->start[axis] / plot->cell[axis]);
    return (int)CLAMP(cells, INT_MIN / 2, INT_MAX / 2);
}

void tiled_sheet_lay_out(const TiledSheet *sheet, GHashTable *maps_by_name, Diags *diags)
{
    g_autoptr(GArray) plots = g_array_new(FALSE, FALSE, sizeof(Plot));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sheet->placements->len; i++) {
        const TiledPlacement *at = &g_array_index(sheet->placements, TiledPlacement, i);
        WorldMap *map = g_hash_table_lookup(maps_by_name, file_stem(at->path));
        if (!map || !map->tile_width || !g_hash_table_add(seen, map))
            continue;
        int64_t width = map->tile_width, height = map->tile_height;
        int64_t x = at->x + map->origin_x * width, y = at->y + map->origin_y * height;
        Plot plot = {map,
                     at->loc,
                     {x, y},
                     {x + map->width * width, y + map->height * height},
                     {(int)width, (int)height}};
        g_array_append_val(plots, plot);
        if (!map->sheet) {
            map->sheet = sheet->path;
            map->sheet_x = in_cells(&plot, ACROSS);
            map->sheet_y = in_cells(&plot, DOWN);
        }
    }
    connect_all(plots, ACROSS, diags);
    connect_all(plots, DOWN, diags);
}
