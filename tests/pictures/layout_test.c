/* Where maps lie in the atlas. */
#include "canvas.h"
#include "harness.h"
#include "layout.h"
#include "scene.h"

static void connect(WorldMap *map, MpDir side, const char *to, int offset)
{
    WorldConnection connection = {side, g_intern_string(to), offset, map->loc};
    g_array_append_val(map->connections, connection);
}

static void put_on_sheet(WorldMap *map, int x, int y)
{
    map->sheet = g_intern_string("land.world");
    map->sheet_x = x;
    map->sheet_y = y;
}

static Box box_of(const Scene *scene, const Layout *layout, uint32_t index)
{
    const WorldMap *map = world_map(scene->world, index);
    return (Box){layout->places[index].x, layout->places[index].y, map->width, map->height};
}

static bool holds(Box outer, Box inner)
{
    Box both = box_intersect(outer, inner);
    return both.width == inner.width && both.height == inner.height;
}

/* Also checks what is true of every layout. */
static void lay_out(Scene *scene, Layout *layout)
{
    scene_compile(scene);
    layout_world(layout, &scene->pack);
    size_t overlaps = 0;
    for (uint32_t i = 0; i < scene->pack.map_count; i++) {
        LayoutIsland island =
            g_array_index(layout->islands, LayoutIsland, layout->places[i].island);
        Box around = {island.x, island.y, island.width, island.height};
        CU_ASSERT_TRUE(holds(around, box_of(scene, layout, i)));
        CU_ASSERT_TRUE(holds((Box){0, 0, layout->width, layout->height}, around));
        for (uint32_t j = 0; j < i; j++)
            overlaps +=
                !box_is_empty(box_intersect(box_of(scene, layout, i), box_of(scene, layout, j)));
    }
    EXPECT_INT(overlaps, 0);
}

static const char *offset(const Layout *layout, uint32_t from, uint32_t to)
{
    const LayoutPlace *a = &layout->places[from], *b = &layout->places[to];
    return a->island == b->island ? format("%d,%d", b->x - a->x, b->y - a->y) : "apart";
}

static void connections_stitch_maps_whichever_of_them_declares_it(void)
{
    Scene *scene = scene_new();
    WorldMap *town = scene_add_floor(scene, "town", 10, 8);
    connect(town, MP_UP, "north", -2);
    connect(town, MP_RIGHT, "east", 3);
    connect(town, MP_DOWN, "south", 1);
    scene_add_floor(scene, "north", 6, 20);
    scene_add_floor(scene, "east", 7, 4);
    scene_add_floor(scene, "south", 5, 5);
    connect(scene_add_floor(scene, "west", 9, 3), MP_RIGHT, "town", -4);
    connect(scene_add_floor(scene, "rival", 7, 4), MP_LEFT, "town", -3);
    g_auto(Layout) layout;
    lay_out(scene, &layout);
    EXPECT_TEXT(offset(&layout, 0, 1), "-2,-20");
    EXPECT_TEXT(offset(&layout, 0, 2), "10,3");
    EXPECT_TEXT(offset(&layout, 0, 3), "1,8");
    EXPECT_TEXT(offset(&layout, 0, 4), "-9,4");
    EXPECT_TEXT(offset(&layout, 0, 5), "apart"); /* It would lie on "east". */
}

static void a_sheet_keeps_its_places_unless_it_is_mostly_empty(void)
{
    static const int distances[] = {12, 100000, 2000000000};
    for (size_t i = 0; i < G_N_ELEMENTS(distances); i++) {
        Scene *scene = scene_new();
        put_on_sheet(scene_add_floor(scene, "a", 10, 10), -5, 7);
        put_on_sheet(scene_add_floor(scene, "b", 10, 10), -5 - distances[i], 4);
        g_auto(Layout) layout;
        lay_out(scene, &layout);
        EXPECT_INT(g_array_index(layout.islands, LayoutIsland, 0).stitched, i == 0);
        if (i == 0)
            EXPECT_TEXT(offset(&layout, 0, 1), "-12,-3");
    }
}

static void maps_on_a_sheet_may_share_a_border(void)
{
    Scene *scene = scene_new();
    put_on_sheet(scene_add_floor(scene, "a", 10, 10), 0, 0);
    put_on_sheet(scene_add_floor(scene, "b", 10, 10), 8, 0);
    put_on_sheet(scene_add_floor(scene, "upstairs", 4, 4), 2, 2);
    scene_compile(scene);
    g_auto(Layout) layout;
    layout_world(&layout, &scene->pack);
    EXPECT_TEXT(offset(&layout, 0, 1), "8,0");
    EXPECT_TEXT(offset(&layout, 0, 2), "apart");
}

static void loose_maps_are_packed_tightly_by_group_and_name(void)
{
    Scene *scene = scene_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int count = 300, area = 0;
    for (int i = 0; i < count; i++) {
        WorldMap *map =
            scene_add_floor(scene, format("m%03d", count - i), g_rand_int_range(random, 8, 40),
                            g_rand_int_range(random, 8, 40));
        map->group = g_intern_string(format("group %d", i % 4));
        area += map->width * map->height;
    }
    g_auto(Layout) layout;
    lay_out(scene, &layout);
    EXPECT_INT(layout.islands->len, 4);
    CU_ASSERT(layout.width * layout.height < 2 * area);
    LayoutPlace first = layout.places[count - 1];
    LayoutIsland island = g_array_index(layout.islands, LayoutIsland, first.island);
    EXPECT_TEXT(island.title, "group 3");
    EXPECT_INT(first.x, island.x);
    CU_ASSERT(first.y > island.y + layout.title_height && first.y < island.y + 8);
}

TEST_MAIN(TEST(connections_stitch_maps_whichever_of_them_declares_it),
          TEST(a_sheet_keeps_its_places_unless_it_is_mostly_empty),
          TEST(maps_on_a_sheet_may_share_a_border),
          TEST(loose_maps_are_packed_tightly_by_group_and_name))
