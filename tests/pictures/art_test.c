/* A map's art, pixel for pixel, on images of a few pixels. */
#include "art.h"
#include "harness.h"
#include "scene.h"
#include "shot.h"

#define SQUARES(...) ((const uint32_t[]){__VA_ARGS__})

enum {
    QUARTERS = 1, /* rg/by */
    BLACK,
    CORNER, /* w./.. */
    HALF
};

/* A map of 2 x 2 pixel cells, with the tiles above. */
static WorldArt *small_art(Scene *scene, int width, int height)
{
    WorldArt *art = scene_add_art(scene_add_floor(scene, "map", width, height), 2);
    WorldImage image = shot_save("tiles.png", "rgkkw.hh/bykk..hh");
    for (int x = 0; x < 8; x += 2)
        scene_add_tile(art, image, x, 0, 2, 2);
    return art;
}

static Canvas drawn(Scene *scene)
{
    return shot_of(renderer_art(scene_compile(scene), 0, &scene->diags));
}

static void the_diagonal_flip_comes_first(void)
{
    Scene *scene = scene_new();
    uint32_t squares[8];
    for (uint32_t i = 0; i < 8; i++)
        squares[i] = QUARTERS | (i & 1 ? ART_FLIP_X : 0) | (i & 2 ? ART_FLIP_Y : 0) |
                     (i & 4 ? ART_FLIP_DIAGONAL : 0);
    scene_add_layer(small_art(scene, 4, 2), squares);
    EXPECT_TEXT(shot_text(drawn(scene)), "rggrbyyb/byybrggr/rbbrgyyg/gyygrbbr");
}

static void layers_stack_on_a_transparent_canvas(void)
{
    Scene *scene = scene_new();
    WorldArt *art = small_art(scene, 5, 1);
    scene_add_layer(art, SQUARES(QUARTERS, QUARTERS, 0, 0, 0));
    scene_add_layer(art, SQUARES(BLACK, CORNER, CORNER, HALF, 0));
    EXPECT_TEXT(shot_text(drawn(scene)), "kkwgw.hh../kkby..hh..");
}

static void a_large_tile_stands_on_its_bottom_left_and_is_cut_at_the_edge(void)
{
    Scene *scene = scene_new();
    WorldArt *art = small_art(scene, 3, 2);
    WorldImage image = shot_save("tall.png", "rrr/ggg/bbb/yyy");
    scene_add_tile(art, image, 0, 0, 3, 4)->offset_y = -1;
    scene_add_layer(art, SQUARES(0, 0, 0, HALF + 1, 0, (HALF + 1) | ART_FLIP_DIAGONAL));
    EXPECT_TEXT(shot_text(drawn(scene)), "ggg.rg/bbb.rg/yyy.rg/......");
}

static const char *overlapped(bool right_to_left, bool bottom_to_top)
{
    Scene *scene = scene_new();
    WorldArt *art = small_art(scene, 2, 2);
    art->right_to_left = right_to_left;
    art->bottom_to_top = bottom_to_top;
    for (int i = 0; i < 4; i++) {
        WorldTile *tile = scene_add_tile(art, shot_save("dots.png", "rgby"), i, 0, 1, 1);
        tile->draw_width = tile->draw_height = 4;
    }
    scene_add_layer(art, SQUARES(5, 6, 7, 8));
    return shot_text(drawn(scene));
}

static void the_render_order_decides_which_tile_is_in_front(void)
{
    EXPECT_TEXT(overlapped(false, false), "bbyy/bbyy/bbyy/bbyy");
    EXPECT_TEXT(overlapped(true, false), "bbbb/bbbb/bbbb/bbbb");
    EXPECT_TEXT(overlapped(false, true), "rrgg/rrgg/bbyy/bbyy");
    EXPECT_TEXT(overlapped(true, true), "rrrr/rrrr/bbbb/bbbb");
}

static void an_opaque_tile_hides_only_what_it_really_covers(void)
{
    Scene *scene = scene_new();
    WorldArt *art = small_art(scene, 3, 1);
    scene_add_tile(art, shot_save("wide.png", "ggg/ggg"), 0, 0, 3, 2);
    scene_add_layer(art, SQUARES(HALF + 1, 0, QUARTERS));
    scene_add_layer(art, SQUARES(BLACK, 0, 0));
    scene_add_layer(art, SQUARES(0, 0, BLACK))->x = 0.6;
    EXPECT_TEXT(shot_text(drawn(scene)), "kkg.rk/kkg.bk");
}

static void tint_opacity_and_mode_belong_to_the_layer(void)
{
    Scene *scene = scene_new();
    WorldArt *art = small_art(scene, 3, 1);
    scene_add_layer(art, SQUARES(QUARTERS, 0, 0))->tint = 0xFF00FFFF;
    scene_add_layer(art, SQUARES(0, QUARTERS, QUARTERS));
    scene_add_layer(art, SQUARES(0, QUARTERS | ART_FLIP_X, 0))->blend = "add";
    WorldArtLayer *faint = scene_add_layer(art, SQUARES(0, 0, BLACK));
    faint->opacity = 0.5;
    faint->tint = 0x80FFFFFF;
    Canvas shot = drawn(scene);
    EXPECT_TEXT(shot_text(shot), "kgyy?\?/bgww?\?");
    EXPECT_INT(*canvas_at(&shot, 4, 0), PIXEL_RGB(0xBF0000));
}

static void a_colour_key_belongs_to_the_tileset_and_not_the_file(void)
{
    Scene *scene = scene_new();
    WorldArt *art = small_art(scene, 2, 1);
    WorldImage keyed = {.path = g_intern_string("tiles.png"), .keyed = true, .key = 0xFF0000};
    scene_add_tile(art, keyed, 0, 0, 2, 2);
    scene_add_layer(art, SQUARES(QUARTERS, HALF + 1));
    EXPECT_TEXT(shot_text(drawn(scene)), "rg.g/byby");
}

static void an_image_layer_repeats_both_ways_from_its_offset(void)
{
    Scene *scene = scene_new();
    WorldArt *art = small_art(scene, 3, 2);
    WorldArtLayer *across = scene_add_layer(art, NULL);
    across->image = shot_save("across.png", "rgb");
    across->repeat_x = true;
    across->x = 4;
    across->y = 1;
    WorldArtLayer *down = scene_add_layer(art, NULL);
    down->image = shot_save("down.png", "w/./k");
    down->repeat_y = true;
    down->y = -3;
    EXPECT_TEXT(shot_text(drawn(scene)), "w...../brgbrg/k...../w.....");
}

static const char *zoomed(Scene *scene, Zoom zoom, Box box)
{
    ImageCache *images = keep(image_cache_new(), (GDestroyNotify)once_cache_free);
    g_autoptr(Art) art =
        art_new(world_map(scene->world, 0), 0, 0, zoom, zoom, images, &scene->diags);
    g_auto(Canvas) canvas = canvas_new(box);
    art_paint(art, &canvas);
    return shot_text(canvas);
}

static void any_part_can_be_drawn_at_any_size(void)
{
    Scene *scene = scene_new();
    WorldArt *art = small_art(scene, 2, 2);
    scene_add_tile(art, shot_save("tall.png", "gg/gg/rr/rr"), 0, 0, 2, 4);
    scene_add_layer(art, SQUARES(QUARTERS, 0, BLACK, HALF + 1));
    EXPECT_TEXT(zoomed(scene, ZOOM_NONE, (Box){0, 0, 4, 1}), "rggg");
    EXPECT_TEXT(zoomed(scene, (Zoom){2, 1}, (Box){1, 3, 4, 2}), "byyg/kkkr");
    EXPECT_TEXT(zoomed(scene, (Zoom){1, 2}, (Box){0, 0, 2, 2}), "?g/kr");
}

static void an_image_is_read_once(void)
{
    Scene *scene = scene_new();
    scene_add_layer(small_art(scene, 1, 1), SQUARES(QUARTERS));
    Renderer *renderer = scene_compile(scene);
    shot_of(renderer_map_page(renderer, 0, &scene->diags));
    write_file("tiles.png", "gone");
    for (int i = 0; i < 2; i++)
        EXPECT_TEXT(shot_text(shot_of(renderer_art(renderer, 0, &scene->diags))), "rg/by");
}

static void pictures_that_cannot_be_drawn_say_why(void)
{
    Scene *scene = scene_new();
    scene_add_layer(small_art(scene, 1, 1), SQUARES(QUARTERS));
    write_file("tiles.png", "not a picture");
    scene_add_art(scene_add_floor(scene, "vast", 33, 32), 1024);
    scene_add_art(scene_add_floor(scene, "long", 4097, 1), 64);
    WorldArt *heap = scene_add_art(scene_add_floor(scene, "heap", 128, 128), 16);
    WorldTile *tile = scene_add_tile(heap, shot_save("dot.png", "r"), 0, 0, 1, 1);
    tile->draw_width = tile->draw_height = 2048;
    g_autofree uint32_t *squares = g_new(uint32_t, 128 * 128);
    for (int i = 0; i < 128 * 128; i++)
        squares[i] = 1;
    scene_add_layer(heap, squares);

    Renderer *renderer = scene_compile(scene);
    g_autoptr(GBytes) blank = renderer_art(renderer, 0, &scene->diags);
    CU_ASSERT_PTR_NOT_NULL(blank);
    for (uint32_t i = 1; i < scene->pack.map_count; i++)
        CU_ASSERT_PTR_NULL(renderer_art(renderer, i, &scene->diags));
    CU_ASSERT_PTR_NULL(renderer_atlas(renderer, &scene->diags));
    EXPECT_GOLDEN(format_diags(&scene->diags), "pictures/refused.txt");
}

TEST_MAIN(TEST(the_diagonal_flip_comes_first), TEST(layers_stack_on_a_transparent_canvas),
          TEST(a_large_tile_stands_on_its_bottom_left_and_is_cut_at_the_edge),
          TEST(the_render_order_decides_which_tile_is_in_front),
          TEST(an_opaque_tile_hides_only_what_it_really_covers),
          TEST(tint_opacity_and_mode_belong_to_the_layer),
          TEST(a_colour_key_belongs_to_the_tileset_and_not_the_file),
          TEST(an_image_layer_repeats_both_ways_from_its_offset),
          TEST(any_part_can_be_drawn_at_any_size), TEST(an_image_is_read_once),
          TEST(pictures_that_cannot_be_drawn_say_why))
