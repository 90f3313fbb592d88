/* Thumbnails, annotated maps and the atlas. */
#include "glyph.h"
#include "harness.h"
#include "map_marks.h"
#include "page.h"
#include "scene.h"
#include "shot.h"
#include "symbol_shapes.h"

static Canvas view_of(Scene *scene, ViewDetail detail, SymbolSet *shown)
{
    RenderContext render = {&scene->input, keep(image_cache_new(), (GDestroyNotify)once_cache_free),
                            keep(symbol_bitmaps_new(), (GDestroyNotify)symbol_bitmaps_free)};
    g_autoptr(MapView) view =
        map_view_new(&render, 0, (Zoom){SYMBOL_SIZE, 1}, detail, &scene->diags);
    CU_ASSERT_TRUE_FATAL(map_marks_add(view, &scene->diags));
    Canvas canvas = canvas_new((Box){0, 0, view->width, view->height});
    keep(canvas.pixels, g_free);
    map_view_paint(view, &canvas);
    if (shown)
        *shown = view->shown;
    return canvas;
}

static Box cell_at(int x, int y)
{
    return (Box){x * SYMBOL_SIZE, y * SYMBOL_SIZE, SYMBOL_SIZE, SYMBOL_SIZE};
}

static bool cell_shows(Canvas shot, int x, int y, Symbol symbol)
{
    return shot_count(shot, cell_at(x, y), symbol_ink(symbol)) > 0;
}

static const char *legend(SymbolSet shown)
{
    const char *text = "";
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        if (shown & SYMBOL_BIT(symbol))
            text = format("%s%s%s", text, *text ? ", " : "", symbol_name(symbol));
    return text;
}

static WorldObject *add(WorldMap *map, MpObjectKind kind, int x, int y)
{
    return world_map_add_object(map, kind, x, y, map->loc);
}

static void no_two_symbols_differ_only_in_colour(void)
{
    for (Symbol a = 0; a < SYMBOL_COUNT; a++) {
        for (Symbol b = 0; b < a; b++) {
            int differences = 0;
            for (int i = 0; i < SYMBOL_SIZE * SYMBOL_SIZE; i++)
                differences += (symbol_shapes_dot(a, i % SYMBOL_SIZE, i / SYMBOL_SIZE) == '.') !=
                               (symbol_shapes_dot(b, i % SYMBOL_SIZE, i / SYMBOL_SIZE) == '.');
            if (differences < 4)
                EXPECT_TEXT(symbol_name(a), format("unlike %s", symbol_name(b)));
        }
    }
}

/* Where a thumbnail's colour changes, which is all that is left of it without colour. */
static const char *outline_of(Canvas shot, Box box)
{
    GString *text = g_string_new(NULL);
    for (int y = box.y + 1; y < box.y + box.height; y++)
        for (int x = box.x + 1; x < box.x + box.width; x++)
            g_string_append_c(
                text, *canvas_at(&shot, x, y) == *canvas_at(&shot, x - 1, y - 1) ? '.' : '#');
    return keep_text(text);
}

static void floor_that_nobody_can_reach_is_dimmed(void)
{
    Scene *scene = scene_new();
    scene_add_diagram(scene, "filler", ">.#.~.");
    scene_add_diagram(scene, "gated", ">.~.");
    scene_add_diagram(scene, "unentered", "..#.");
    Renderer *renderer = scene_compile(scene);
    for (uint32_t map = 0; map < 3; map++) {
        Canvas shot = shot_of(renderer_art(renderer, map, &scene->diags));
        Pixel near = *canvas_at(&shot, SYMBOL_SIZE + 2, 2),
              far = *canvas_at(&shot, 3 * SYMBOL_SIZE + 2, 2);
        EXPECT_INT((far & 0xFF) < (near & 0xFF) / 2, map == 0);
    }
}

static void a_map_without_art_gives_every_kind_of_cell_its_own_shape(void)
{
    Scene *scene = scene_new();
    g_autoptr(GString) row = g_string_new(NULL);
    for (size_t i = 0; i < glyph_count; i++)
        g_string_append_c(row, glyphs[i].letter == ':' ? '.' : glyphs[i].letter);
    int first_wall = (int)row->len;
    WorldMap *map = scene_add_diagram(scene, "all", format("%s............", row->str));
    map->cells[strrchr(row->str, '.') - row->str].flags = MP_CELL_TEXT_TILE;
    for (MpDir side = MP_UP; side <= MP_RIGHT; side++) {
        WorldCell *cells = &map->cells[first_wall + 3 * side];
        cells[0].walls = 1 << side;
        cells[1].walls = 1 << (4 + mp_opposite(side));
        cells[2].walls = cells[0].walls | cells[1].walls;
    }

    Canvas shot = shot_of(renderer_art(scene_compile(scene), 0, &scene->diags));
    EXPECT_INT(shot.box.width, map->width * SYMBOL_SIZE);
    EXPECT_INT(shot_count(shot, cell_at(0, 0), 0), SYMBOL_SIZE * SYMBOL_SIZE); /* Void. */
    g_autoptr(GHashTable) shapes = g_hash_table_new(g_str_hash, g_str_equal);
    for (int x = 0; x < map->width; x++)
        g_hash_table_add(shapes, (void *)outline_of(shot, cell_at(x, 0)));
    EXPECT_INT(g_hash_table_size(shapes), map->width);
    for (MpDir side = MP_UP; side <= MP_RIGHT; side++) {
        Box cell = cell_at(first_wall + 3 * side + 2, 0);
        Pixel *middle = canvas_at(&shot, cell.x + 8 + 7 * mp_dx(side), 8 + 7 * mp_dy(side));
        EXPECT_INT(*middle, symbol_ink(SYMBOL_WALL));
    }
}

static void the_legend_lists_just_what_is_on_the_map(void)
{
    Scene *scene = scene_new();
    WorldMap *map = scene_add_diagram(scene, "map", "...#...../...#.....");
    add(map, MP_OBJECT_NPC, 0, 0)->dirs = 15;
    add(map, MP_OBJECT_NPC, 4, 0);
    add(map, MP_OBJECT_NPC, 5, 0)->flags = MP_OBJECT_REMOVABLE;
    add(map, MP_OBJECT_START, 6, 0);
    add(map, MP_OBJECT_SIGN, 7, 0);
    add(map, MP_OBJECT_CUTSCENE, 8, 0);
    WorldObject *link = add(map, MP_OBJECT_LINK, 4, 1);
    link->to_x = 8;
    link->to_y = 1;
    link->presses = "R";
    scene_compile(scene);

    SymbolSet shown;
    Canvas shot = view_of(scene, DETAIL_FULL, &shown);
    EXPECT_TEXT(legend(shown),
                "obstacle, layer 1, link, cutscene, walker's territory, start, sign, "
                "stationary NPC, removable NPC, walker, out of reach");
    CU_ASSERT_TRUE(cell_shows(shot, 0, 0, SYMBOL_WALKER));
    CU_ASSERT_TRUE(cell_shows(shot, 2, 1, SYMBOL_TERRITORY));
    CU_ASSERT_FALSE(cell_shows(shot, 5, 1, SYMBOL_TERRITORY));
    CU_ASSERT_TRUE(cell_shows(shot, 6, 1, SYMBOL_LINK));
}

static Finding *add_finding(Scene *scene, FindingCode code, uint32_t cell)
{
    MpMap map = mp_map(&scene->pack, 0);
    return finding_add(&scene->report.maps[0], code, &map, cell, "%s",
                       (char *)keep(g_strnfill(400, 'm'), g_free));
}

static void a_soft_lock_shows_its_actors_where_they_end_and_its_fix(void)
{
    Scene *scene = scene_new();
    add(scene_add_floor(scene, "map", 12, 8), MP_OBJECT_NPC, 1, 2)->dirs = 15;
    scene_compile(scene);
    Finding *lock = add_finding(scene, FINDING_SOFT_LOCK, 2 * 12 + 7);
    lock->player_cell = lock->cell;
    finding_add_actor(lock, 0, 2 * 12 + 5);
    const WitnessStep steps[] = {{0, "R", mp_node(2 * 12 + 5, 0)},
                                 {MP_NONE, "U", mp_node(lock->cell, 1)}};
    lock->witness = (Witness){mp_node(6 * 12 + 7, 1), g_array_new(FALSE, FALSE, sizeof *steps)};
    g_array_append_vals(lock->witness.steps, steps, G_N_ELEMENTS(steps));
    lock->fix = (Fix){.kind = FIX_BLOCK, .cell = 6 * 12 + 2, .text = g_strdup("block 2,6")};

    Canvas shot = view_of(scene, DETAIL_FULL, NULL);
    CU_ASSERT_TRUE(cell_shows(shot, 5, 2, SYMBOL_WALKER));
    CU_ASSERT_TRUE(cell_shows(shot, 3, 2, SYMBOL_WALKER)); /* Its trail. */
    CU_ASSERT_TRUE(cell_shows(shot, 7, 2, SYMBOL_PLAYER));
    CU_ASSERT_TRUE(cell_shows(shot, 7, 5, SYMBOL_PLAYER));
    CU_ASSERT_FALSE(cell_shows(shot, 8, 5, SYMBOL_PLAYER));
    CU_ASSERT_TRUE(cell_shows(shot, 2, 6, SYMBOL_FIX));

    Canvas page = shot_of(renderer_map_page(scene->renderer, 0, &scene->diags));
    Box words = {0, page.box.height - 2 * PAGE_LINE, page.box.width, 2 * PAGE_LINE};
    CU_ASSERT(shot_count(page, words, symbol_ink(SYMBOL_FIX)) > 0);
}

static void every_cell_of_a_finding_is_shaded_by_its_severity(void)
{
    Scene *scene = scene_new();
    scene_add_floor(scene, "map", 20, 2);
    scene_compile(scene);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(cells, ((uint32_t[]){0, 1, 2}), 3);
    finding_set_cells(add_finding(scene, FINDING_TRAP, 0), cells);
    add_finding(scene, FINDING_DEAD_END, 18);
    add_finding(scene, FINDING_BAD_WARP, 6);
    add_finding(scene, FINDING_PIN, 9);
    add_finding(scene, FINDING_UNREACHABLE, 12);
    add_finding(scene, FINDING_NPC_STUCK, 15);
    add_finding(scene, FINDING_UNDECIDED, MP_NONE);

    SymbolSet shown;
    Canvas shot = view_of(scene, DETAIL_OVERVIEW, &shown);
    EXPECT_TEXT(legend(shown), "layer 1, trap, pin, dead end, bad warp, unreachable");
    CU_ASSERT(shot_count(shot, cell_at(2, 0), page_severity_colour(SEVERITY_ERROR)) > 0);
    EXPECT_INT(shot_count(shot, cell_at(3, 0), page_severity_colour(SEVERITY_ERROR)), 0);
    CU_ASSERT(shot_count(shot, cell_at(9, 0), page_severity_colour(SEVERITY_WARNING)) > 0);
    view_of(scene, DETAIL_FULL, &shown);
    EXPECT_HAS(legend(shown), "other finding");
}

static void numbers_hide_neither_each_other_nor_a_finding(void)
{
    Scene *scene = scene_new();
    scene_add_floor(scene, "map", 12, 8);
    scene_compile(scene);
    add_finding(scene, FINDING_TRAP, 4 * 12 + 5);
    Canvas alone = view_of(scene, DETAIL_FULL, NULL);
    add_finding(scene, FINDING_PIN, 3 * 12 + 6); /* Under the first one's usual place. */
    add_finding(scene, FINDING_PIN, 3 * 12 + 6);
    Canvas shot = view_of(scene, DETAIL_FULL, NULL);
    Pixel red = page_severity_colour(SEVERITY_ERROR);
    Box middle = box_grow(cell_at(6, 3), -2);
    CU_ASSERT(shot_count(alone, middle, red) > 0);
    EXPECT_INT(shot_count(shot, middle, red), 0);
    CU_ASSERT(shot_count(shot, shot.box, red) > shot_count(alone, alone.box, red) * 9 / 10);
}

static void a_large_atlas_frames_its_errors(void)
{
    Scene *scene = scene_new();
    scene_add_floor(scene, "map", 90, 8);
    scene_compile(scene);
    add_finding(scene, FINDING_TRAP, 4 * 90 + 80);
    g_autoptr(GPtrArray) pages = renderer_atlas(scene->renderer, &scene->diags);
    Canvas shot = shot_of(g_bytes_ref(pages->pdata[0]));
    Box left = {0, 0, shot.box.width / 2, shot.box.height}, right = left;
    right.x = left.width;
    Pixel red = page_severity_colour(SEVERITY_ERROR);
    CU_ASSERT(shot_count(shot, left, red) > 0); /* The map's name. */
    CU_ASSERT(shot_count(shot, right, red) > 2 * SYMBOL_SIZE * SYMBOL_SIZE);
}

/* A cell of art whose left half is white, under a sprite whose left half is red. */
static Canvas sprite_on(const char *ground, bool has_backdrop, bool mirrored)
{
    Scene *scene = scene_new();
    WorldMap *map = scene_add_diagram(scene, "map", ground);
    WorldArt *art = scene_add_art(map, 2);
    if (map->cells[0].flags & MP_CELL_GRASS)
        map->cells[0].flags |= MP_CELL_NPC_GRASS; /* As every importer with sprites does. */
    art->has_backdrop = has_backdrop;
    art->backdrop = 0xFFFFFF;
    WorldImage image = shot_save("tiles.png", "wgrb/wgrb");
    scene_add_tile(art, image, 0, 0, 2, 2);
    scene_add_layer(art, (uint32_t[]){1});
    WorldTile sprite = {image, 2, 0, 2, 2, 2, 2, 0, 0, mirrored};
    add(map, MP_OBJECT_NPC, 0, 0)->sprite = g_memdup2(&sprite, sizeof sprite);
    scene_compile(scene);

    Canvas shot = view_of(scene, DETAIL_OVERVIEW, NULL), corners = shot_from_text("../..");
    for (int i = 0; i < 4; i++)
        corners.pixels[i] = *canvas_at(&shot, i % 2 * 15, i / 2 * 15);
    return corners;
}

static void a_sprite_on_grass_has_its_lower_half_behind_the_background(void)
{
    EXPECT_TEXT(shot_text(sprite_on(".", true, false)), "rb/rb");
    EXPECT_TEXT(shot_text(sprite_on(".", true, true)), "br/br");
    EXPECT_TEXT(shot_text(sprite_on("\"", true, false)), "rb/rg");
    EXPECT_TEXT(shot_text(sprite_on("\"", false, false)), "rb/?\?");
}

static void the_void_around_a_room_is_cropped(void)
{
    Scene *scene = scene_new();
    WorldMap *rip = scene_add_floor(scene, "rip", 64, 64);
    for (int i = 0; i < 64 * 64; i++)
        rip->cells[i] = glyph_for_letter(i == 40 * 64 + 50 ? ',' : ' ')->cell;
    scene_add_diagram(scene, "room", "   / , /   ");
    Renderer *renderer = scene_compile(scene);
    Canvas cropped = shot_of(renderer_map_page(renderer, 0, &scene->diags));
    Canvas whole = shot_of(renderer_map_page(renderer, 1, &scene->diags));
    EXPECT_INT(cropped.box.height, whole.box.height);
    EXPECT_INT(shot_count(cropped, cropped.box, symbol_ink(SYMBOL_LAYER_2)),
               shot_count(whole, whole.box, symbol_ink(SYMBOL_LAYER_2)));
}

static void the_atlas_puts_its_legend_in_a_free_corner(void)
{
    Scene *scene = scene_new();
    scene_add_floor(scene, "wide", 40, 12)->group = g_intern_string("a");
    scene_add_floor(scene, "small", 10, 10)->cells[0].layer = LAYER_FLOOR_2;
    g_autoptr(GPtrArray) pages = renderer_atlas(scene_compile(scene), &scene->diags);
    Canvas shot = shot_of(g_bytes_ref(pages->pdata[0]));
    Box corner = {shot.box.width * 3 / 10, shot.box.height / 2, shot.box.width, shot.box.height};
    size_t in_corner = shot_count(shot, corner, symbol_ink(SYMBOL_LAYER_2));
    CU_ASSERT(in_corner > 0);
    EXPECT_INT(shot_count(shot, shot.box, symbol_ink(SYMBOL_LAYER_2)), 2 * in_corner);
}

static void expect_within_limit(GBytes *png)
{
    const uint32_t *words = g_bytes_get_data(png, NULL);
    CU_ASSERT(GUINT32_FROM_BE(words[4]) <= PAGE_MAX_SIDE);
    CU_ASSERT(GUINT32_FROM_BE(words[5]) <= PAGE_MAX_SIDE);
}

static void the_longest_maps_are_scaled_to_fit(void)
{
    for (int tall = 0; tall < 2; tall++) {
        Scene *scene = scene_new();
        scene_add_floor(scene, "long", tall ? 3 : MP_MAX_SIDE, tall ? MP_MAX_SIDE : 3);
        Renderer *renderer = scene_compile(scene);
        for (uint32_t i = 0; i < 20; i++)
            add_finding(scene, FINDING_TRAP, 2000 * i);
        g_autoptr(GBytes) art = renderer_art(renderer, 0, &scene->diags);
        g_autoptr(GBytes) annotated = renderer_map_page(renderer, 0, &scene->diags);
        g_autoptr(GPtrArray) pages = renderer_atlas(renderer, &scene->diags);
        expect_within_limit(art);
        expect_within_limit(annotated);
        expect_within_limit(pages->pdata[0]);
    }
}

static void a_large_world_is_split_between_pages(void)
{
    Scene *scene = scene_new();
    for (int i = 0; i < 2; i++) { /* Each pair is an L, which takes much room for few cells. */
        WorldMap *stem = scene_add_floor(scene, format("stem %d", i), 2, 200);
        WorldMap *foot = scene_add_floor(scene, format("foot %d", i), 8000, 4);
        WorldConnection connection = {MP_DOWN, foot->name, 0, stem->loc};
        g_array_append_val(stem->connections, connection);
    }
    g_autoptr(GPtrArray) pages = renderer_atlas(scene_compile(scene), &scene->diags);
    EXPECT_INT(pages->len, 2);
    for (guint i = 0; i < pages->len; i++)
        expect_within_limit(pages->pdata[i]);
}

static void the_atlas_has_every_map_with_or_without_the_sources(void)
{
    Scene *scene = scene_new();
    WorldMap *west = scene_add_diagram(scene, "west", ",,,/,,,");
    WorldConnection connection = {MP_RIGHT, g_intern_string("east"), 0, west->loc};
    g_array_append_val(west->connections, connection);
    scene_add_diagram(scene, "east", "___/___");
    scene_add_diagram(scene, "Café", "=")->group = g_intern_string("Intérieurs");
    scene_compile(scene);
    scene->input.world = NULL;
    g_autoptr(GPtrArray) pages = renderer_atlas(scene->renderer, &scene->diags);
    EXPECT_INT(pages->len, 1);
    Canvas shot = shot_of(g_bytes_ref(pages->pdata[0]));
    Box above_legend = {0, 0, shot.box.width, shot.box.height - 2 * PAGE_LINE};
    const Symbol floors[] = {SYMBOL_LAYER_2, SYMBOL_CONNECTOR, SYMBOL_BRIDGE};
    for (size_t i = 0; i < G_N_ELEMENTS(floors); i++) {
        size_t on_maps = shot_count(shot, above_legend, symbol_ink(floors[i]));
        CU_ASSERT(on_maps > 0);
        CU_ASSERT(shot_count(shot, shot.box, symbol_ink(floors[i])) > on_maps);
    }
}

TEST_MAIN(TEST(no_two_symbols_differ_only_in_colour), TEST(floor_that_nobody_can_reach_is_dimmed),
          TEST(a_map_without_art_gives_every_kind_of_cell_its_own_shape),
          TEST(the_legend_lists_just_what_is_on_the_map),
          TEST(a_soft_lock_shows_its_actors_where_they_end_and_its_fix),
          TEST(every_cell_of_a_finding_is_shaded_by_its_severity),
          TEST(numbers_hide_neither_each_other_nor_a_finding),
          TEST(a_large_atlas_frames_its_errors),
          TEST(a_sprite_on_grass_has_its_lower_half_behind_the_background),
          TEST(the_void_around_a_room_is_cropped), TEST(the_atlas_puts_its_legend_in_a_free_corner),
          TEST(the_longest_maps_are_scaled_to_fit), TEST(a_large_world_is_split_between_pages),
          TEST(the_atlas_has_every_map_with_or_without_the_sources))
