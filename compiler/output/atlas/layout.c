/* Stitched maps keep their places. The rest are packed by group, in the order of their names; then
 * all the islands are packed, the stitched and the tall first. */
#include "layout.h"

#include <string.h>

#include "box_pack.h"
#include "emit.h"
#include "font.h"
#include "stitch.h"

/* In pixels of lettering. */
enum {
    NAME_HEIGHT = 13,
    NAME_MAX_WIDTH = 200,
    TITLE_HEIGHT = 16,
    MAP_GAP = 8,
    ISLAND_GAP = 20
};

#define WORLD_ASPECT 1.3
#define GROUP_ASPECT 1.6

typedef struct Island {
    LayoutIsland shown;
    GArray
        *placed_maps; /* PlacedMap: each map's box within the island, as wide as its name needs. */
} Island;

typedef struct IslandList {
    const MpPack *pack;
    int lettering;
    GArray *islands; /* Island */
} IslandList;

static int to_cells(const IslandList *list, int pixels)
{
    return (pixels + list->lettering - 1) / list->lettering;
}

static int text_cells(const IslandList *list, const char *text)
{
    g_autofree char *spelt = font_spell(text);
    return to_cells(list, MIN(font_width(spelt), NAME_MAX_WIDTH));
}

static const char *group_of(const MpPack *pack, uint32_t index)
{
    MpMap map = mp_map(pack, index);
    return map.strings + map.header->group;
}

/* Takes a reference to `placed maps`. */
static void add_island(IslandList *list, GArray *placed_maps, const char *title, bool stitched)
{
    int top = *title ? to_cells(list, TITLE_HEIGHT) : 0;
    for (guint i = 0; i < placed_maps->len; i++)
        g_array_index(placed_maps, PlacedMap, i).box.y += top;
    Box all = stitch_bounds(placed_maps);
    int width = MAX(all.width, (text_cells(list, title) * 3 + 1) / 2);
    Island island = {{*title ? title : NULL, stitched, 0, 0, width, all.height},
                     g_array_ref(placed_maps)};
    g_array_append_val(list->islands, island);
}

static void add_stitched(IslandList *list, GArray *placed_maps)
{
    const char *title = group_of(list->pack, g_array_index(placed_maps, PlacedMap, 0).map);
    for (guint i = 0; i < placed_maps->len; i++)
        if (strcmp(title, group_of(list->pack, g_array_index(placed_maps, PlacedMap, i).map)) != 0)
            title = "";
    add_island(list, placed_maps, title, true);
}

static void add_group(IslandList *list, const uint32_t *maps, guint count, double aspect)
{
    int name_height = to_cells(list, NAME_HEIGHT);
    g_autofree Box *boxes = g_new0(Box, count);
    for (guint i = 0; i < count; i++) {
        MpMap map = mp_map(list->pack, maps[i]);
        g_autofree char *label = emit_map_label(&map);
        boxes[i].width = MAX((int)map.width, text_cells(list, label));
        boxes[i].height = (int)map.height + name_height;
    }
    box_pack(boxes, count, to_cells(list, MAP_GAP), aspect);

    g_autoptr(GArray) placed_maps = g_array_new(FALSE, FALSE, sizeof(PlacedMap));
    for (guint i = 0; i < count; i++) {
        PlacedMap placed = {maps[i], boxes[i]};
        placed.box.y += name_height;
        placed.box.height -= name_height;
        g_array_append_val(placed_maps, placed);
    }
    add_island(list, placed_maps, group_of(list->pack, maps[0]), false);
}

static int by_group_then_name(const void *a, const void *b, void *pack)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    int order = strcmp(group_of(pack, first), group_of(pack, second));
    return order ? order : strcmp(mp_map(pack, first).name, mp_map(pack, second).name);
}

static void add_groups(IslandList *list, GArray *loose)
{
    g_array_sort_with_data(loose, by_group_then_name, (void *)list->pack);
    const uint32_t *maps = (const uint32_t *)(const void *)loose->data;
    for (guint first = 0, end = 0; first < loose->len; first = end) {
        const char *group = group_of(list->pack, maps[first]);
        while (end < loose->len && strcmp(group, group_of(list->pack, maps[end])) == 0)
            end++;
        bool alone = end - first == loose->len && list->islands->len == 0;
        add_group(list, maps + first, end - first, alone ? WORLD_ASPECT : GROUP_ASPECT);
    }
}

static void find_islands(IslandList *list, const bool *chosen)
{
    g_autoptr(GPtrArray) sets = stitch_maps(list->pack, chosen);
    g_autofree bool *stitched = g_new0(bool, list->pack->map_count);
    for (guint i = 0; i < sets->len; i++) {
        GArray *placed_maps = g_ptr_array_index(sets, i);
        for (guint j = 0; j < placed_maps->len; j++)
            stitched[g_array_index(placed_maps, PlacedMap, j).map] = true;
        add_stitched(list, placed_maps);
    }
    g_autoptr(GArray) loose = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < list->pack->map_count; i++)
        if (!stitched[i] && (!chosen || chosen[i]))
            g_array_append_val(loose, i);
    add_groups(list, loose);
}

static int stitched_then_tallest(const void *a, const void *b)
{
    const LayoutIsland *first = &((const Island *)a)->shown, *second = &((const Island *)b)->shown;
    if (first->stitched != second->stitched)
        return first->stitched ? -1 : 1;
    return second->height - first->height;
}

static void place_island(Layout *layout, const Island *island, Box box)
{
    for (guint i = 0; i < island->placed_maps->len; i++) {
        const PlacedMap *placed = &g_array_index(island->placed_maps, PlacedMap, i);
        layout->places[placed->map] = (LayoutPlace){layout->islands->len, box.x + placed->box.x,
                                                    box.y + placed->box.y, placed->box.width};
    }
    LayoutIsland shown = island->shown;
    shown.x = box.x;
    shown.y = box.y;
    g_array_append_val(layout->islands, shown);
}

static void clear_island(void *island)
{
    g_array_unref(((Island *)island)->placed_maps);
}

void layout_maps(Layout *layout, const MpPack *pack, const bool *chosen, int lettering)
{
    g_autoptr(GArray) islands = g_array_new(FALSE, FALSE, sizeof(Island));
    g_array_set_clear_func(islands, clear_island);
    IslandList list = {pack, lettering, islands};
    find_islands(&list, chosen);
    g_array_sort(islands, stitched_then_tallest);

    g_autofree Box *boxes = g_new0(Box, islands->len);
    for (guint i = 0; i < islands->len; i++) {
        const LayoutIsland *shown = &g_array_index(islands, Island, i).shown;
        boxes[i] = (Box){0, 0, shown->width, shown->height};
    }
    Box all = box_pack(boxes, islands->len, to_cells(&list, ISLAND_GAP), WORLD_ASPECT);

    *layout = (Layout){.width = all.width,
                       .height = all.height,
                       .title_height = to_cells(&list, TITLE_HEIGHT),
                       .islands = g_array_new(FALSE, FALSE, sizeof(LayoutIsland)),
                       .places = g_new0(LayoutPlace, pack->map_count)};
    for (uint32_t i = 0; i < pack->map_count; i++)
        layout->places[i].island = MP_NONE;
    for (guint i = 0; i < islands->len; i++)
        place_island(layout, &g_array_index(islands, Island, i), boxes[i]);
}

void layout_world(Layout *layout, const MpPack *pack)
{
    layout_maps(layout, pack, NULL, LAYOUT_LETTERING);
}

void layout_clear(Layout *layout)
{
    g_clear_pointer(&layout->islands, g_array_unref);
    g_clear_pointer(&layout->places, g_free);
}
