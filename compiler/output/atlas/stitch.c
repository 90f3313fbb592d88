/* Sheets are taken as they are. Connections are followed breadth first, in both directions; a game
 * need not be flat, so a map that would cover another is left for a later set. */
#include "stitch.h"

enum {
    MAX_SPREAD = 64,     /* Maps that fill less of their set's box are better shown loose. */
    MAX_REACH = 1 << 24, /* From a set's first map. */
};

/* A neighbour, and its corner's place from this map's. */
typedef struct Seam {
    uint32_t map;
    int64_t x, y;
} Seam;

typedef struct Stitcher {
    const MpPack *pack;
    bool *taken;      /* By map. */
    GPtrArray *seams; /* By map: a GArray of Seam. */
} Stitcher;

static const MpMapHeader *header_of(const Stitcher *stitcher, uint32_t map)
{
    return (const MpMapHeader *)stitcher->pack->sections[MP_SECTION_MAPS].records + map;
}

static void add_seam(Stitcher *stitcher, uint32_t from, uint32_t to, int64_t x, int64_t y)
{
    Seam there = {to, x, y}, back = {from, -x, -y};
    g_array_append_val(g_ptr_array_index(stitcher->seams, from), there);
    g_array_append_val(g_ptr_array_index(stitcher->seams, to), back);
}

Box stitch_neighbour(const MpPack *pack, const MpMap *map, const MpConnection *connection)
{
    MpMap other = mp_map(pack, connection->to_map);
    Box box = {connection->offset, connection->offset, (int)other.width, (int)other.height};
    if (connection->side == MP_UP || connection->side == MP_DOWN)
        box.y = connection->side == MP_UP ? -box.height : (int)map->height;
    else
        box.x = connection->side == MP_LEFT ? -box.width : (int)map->width;
    return box;
}

static void add_connections(Stitcher *stitcher, uint32_t index)
{
    MpMap map = mp_map(stitcher->pack, index);
    for (uint32_t i = 0; i < map.connection_count; i++) {
        uint32_t to = map.connections[i].to_map;
        Box box = stitch_neighbour(stitcher->pack, &map, &map.connections[i]);
        if (map.header->sheet == MP_NONE || map.header->sheet != header_of(stitcher, to)->sheet)
            add_seam(stitcher, index, to, box.x, box.y);
    }
}

static void add_sheets(Stitcher *stitcher)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL); /* By sheet: 1 + a map. */
    for (uint32_t i = 0; i < stitcher->pack->map_count; i++) {
        const MpMapHeader *header = header_of(stitcher, i);
        if (header->sheet == MP_NONE || stitcher->taken[i])
            continue;
        void *key = GUINT_TO_POINTER(header->sheet);
        uint32_t found = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, key));
        if (!found) {
            g_hash_table_insert(firsts, key, GUINT_TO_POINTER(i + 1));
            continue;
        }
        const MpMapHeader *first = header_of(stitcher, found - 1);
        add_seam(stitcher, found - 1, i, (int64_t)header->sheet_x - first->sheet_x,
                 (int64_t)header->sheet_y - first->sheet_y);
    }
}

/* Maps may share a border, but not half of either. */
static bool covers_any(const GArray *placed_maps, Box box)
{
    for (guint i = 0; i < placed_maps->len; i++) {
        Box other = g_array_index(placed_maps, PlacedMap, i).box;
        if (2 * box_area(box_intersect(other, box)) >= MIN(box_area(other), box_area(box)))
            return true;
    }
    return false;
}

static void try_place(Stitcher *stitcher, GArray *placed_maps, uint32_t map, int64_t x, int64_t y)
{
    if (stitcher->taken[map] || llabs(x) > MAX_REACH || llabs(y) > MAX_REACH)
        return;
    const MpMapHeader *header = header_of(stitcher, map);
    PlacedMap placed = {map, {(int)x, (int)y, (int)header->width, (int)header->height}};
    if (covers_any(placed_maps, placed.box))
        return;
    stitcher->taken[map] = true;
    g_array_append_val(placed_maps, placed);
}

static GArray *gather(Stitcher *stitcher, uint32_t first)
{
    GArray *placed_maps = g_array_new(FALSE, FALSE, sizeof(PlacedMap));
    try_place(stitcher, placed_maps, first, 0, 0);
    int left = 0, top = 0;
    for (guint i = 0; i < placed_maps->len; i++) {
        PlacedMap placed = g_array_index(placed_maps, PlacedMap, i);
        left = MIN(left, placed.box.x);
        top = MIN(top, placed.box.y);
        const GArray *seams = g_ptr_array_index(stitcher->seams, placed.map);
        for (guint j = 0; j < seams->len; j++) {
            const Seam *seam = &g_array_index(seams, Seam, j);
            try_place(stitcher, placed_maps, seam->map, placed.box.x + seam->x,
                      placed.box.y + seam->y);
        }
    }
    for (guint i = 0; i < placed_maps->len; i++) {
        g_array_index(placed_maps, PlacedMap, i).box.x -= left;
        g_array_index(placed_maps, PlacedMap, i).box.y -= top;
    }
    return placed_maps;
}

Box stitch_bounds(const GArray *placed_maps)
{
    Box all = {0};
    for (guint i = 0; i < placed_maps->len; i++) {
        Box box = g_array_index(placed_maps, PlacedMap, i).box;
        all.width = MAX(all.width, box.x + box.width);
        all.height = MAX(all.height, box.y + box.height);
    }
    return all;
}

static bool is_worth_showing(const GArray *placed_maps)
{
    int64_t area = 0;
    for (guint i = 0; i < placed_maps->len; i++)
        area += box_area(g_array_index(placed_maps, PlacedMap, i).box);
    return placed_maps->len > 1 && box_area(stitch_bounds(placed_maps)) <= area * MAX_SPREAD;
}

GPtrArray *stitch_maps(const MpPack *pack, const bool *chosen)
{
    g_autofree bool *taken = g_new(bool, pack->map_count);
    g_autoptr(GPtrArray) seams = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Stitcher stitcher = {pack, taken, seams};
    for (uint32_t i = 0; i < pack->map_count; i++) {
        taken[i] = chosen && !chosen[i];
        g_ptr_array_add(seams, g_array_new(FALSE, FALSE, sizeof(Seam)));
    }
    add_sheets(&stitcher);
    for (uint32_t i = 0; i < pack->map_count; i++)
        add_connections(&stitcher, i);

    GPtrArray *sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (uint32_t i = 0; i < pack->map_count; i++) {
        g_autoptr(GArray) placed_maps = gather(&stitcher, i);
        if (is_worth_showing(placed_maps))
            g_ptr_array_add(sets, g_steal_pointer(&placed_maps));
    }
    return sets;
}
