/* What the compiler puts in atlas.html, read without a browser. */
#include "image.h"
#include "pack_writer.h"
#include "stage.h"
#include "village.h"

/* Fields of a profile: see page/data.d.ts. */
enum {
    PROFILE_LEVELS = 4,
    PROFILE_STEPS,
    PROFILE_ONE_WAY,
    PROFILE_REACH
};

static const char *script_text(const char *id)
{
    const char *start = strstr(read_file("out/atlas.html", NULL), format("id=\"%s\">", id));
    start = start ? strchr(start, '>') + 1 : "";
    return keep(g_strndup(start, strcspn(start, "<")), g_free);
}

static json_t *build_map(const char *arguments, const char *name)
{
    EXPECT_STATUS(run("mapc build %s --emit html --fail-on never", arguments), 0);
    json_t *maps = json_object_get(parse_json(script_text("atlas-data")), "maps"), *map;
    size_t i;
    json_array_foreach (maps, i, map) {
        if (g_strcmp0(json_string_value(json_object_get(map, "name")), name) == 0)
            return map;
    }
    return NULL;
}

static const char *member(const json_t *object, const char *key)
{
    return json_compact(json_object_get(object, key));
}

/* A hexadecimal digit for each cell: one field of its profile, shifted down. */
static const char *grid(const json_t *map, size_t field, int shift)
{
    GString *text = g_string_new(NULL);
    json_int_t width = json_integer_value(json_object_get(map, "width")), digit = 0, count = 0;
    json_t *run;
    size_t i;
    json_array_foreach (json_object_get(map, "cells"), i, run) {
        json_int_t number = json_integer_value(run);
        json_t *profile = json_array_get(json_object_get(map, "profiles"), number);
        if (number >= 0)
            digit = json_integer_value(json_array_get(profile, field)) >> shift & 15;
        for (json_int_t n = 0; n < MAX(-number, 1); n++)
            g_string_append_printf(text, "%llx%s", digit, ++count % width ? "" : "\n");
    }
    return keep_text(text);
}

static void reach_tells_standing_from_passing_and_from_needing_an_ability(void)
{
    village_write();
    EXPECT_TEXT(grid(build_map("game", "town"), PROFILE_REACH, 0), "0000000000\n"
                                                                   "0033331110\n"
                                                                   "0333330000\n"
                                                                   "0203000000\n"
                                                                   "0333322230\n"
                                                                   "0000000000\n");
    EXPECT_HAS(grid(build_map("game --with surf", "town"), PROFILE_REACH, 0), "\n0033333330\n");
}

static void leaps_are_listed_with_where_they_end(void)
{
    village_write();
    const char *moves = member(build_map("game", "town"), "moves");
    EXPECT_HAS(moves, "[21,1,\"D\",\"hop\",41,0,1]");
    EXPECT_HAS(moves, "[13,1,\"R\",\"warp\",14,0,0,[[1,12]]]");
    EXPECT_HAS(moves, "[44,1,\"R\",\"slide\",48,0,0]");
}

static void only_a_step_that_cannot_be_undone_is_one_way(void)
{
    write_file("hall.txt", "######\n"
                           ">.r..#\n"
                           "######\n");
    /* Onto the push square from either side, and off it to the right, which a step undoes. */
    EXPECT_TEXT(grid(build_map("hall.txt", "hall"), PROFILE_ONE_WAY, 4), "000000\n"
                                                                         "080000\n"
                                                                         "000000\n");
}

static void a_bridge_has_moves_on_each_level(void)
{
    write_file("span.txt", "##,##\n"
                           ">.=.#\n"
                           "#_,##\n");
    json_t *map = build_map("span.txt", "span");
    EXPECT_HAS(grid(map, PROFILE_LEVELS, 0), "\n82620\n");
    EXPECT_HAS(grid(map, PROFILE_STEPS, 4), "c40\n");     /* Left and right beneath it. */
    EXPECT_HAS(grid(map, PROFILE_STEPS, 8), "\n00300\n"); /* Up and down over it. */
}

static void connected_maps_know_where_their_neighbours_lie(void)
{
    village_write_tiles(16);
    village_write_map("west", ".../...", "");
    village_write_map("east", "../..", "");
    write_file("game/all.world",
               "{\"maps\": [{\"fileName\": \"west.tmx\", \"x\": 0, \"y\": 0},"
               "            {\"fileName\": \"east.tmx\", \"x\": 48, \"y\": 16}]}");
    json_t *east = build_map("game", "east");
    EXPECT_HAS(member(east, "connections"), "\"side\":\"left\",\"x\":-3,\"y\":-1}");
    EXPECT_HAS(member(east, "moves"), "[0,1,\"L\",\"connection\",");
}

static void art_too_large_for_a_browser_is_shrunk(void)
{
    village_write_tiles(64);
    village_write_map("road", keep(g_strnfill(129, '.'), g_free), "");
    EXPECT_HAS(member(build_map("game", "road"), "art"),
               "\"width\":129.0,\"height\":1.0,\"pixels\":132096,\"shrunk\":true");
    size_t size;
    void *png = keep(g_base64_decode(strchr(script_text("art-0"), ',') + 1, &size), g_free);
    write_bytes("art.png", png, size);
    g_auto(Diags) diags = {0};
    int width = 0, height = 0;
    image_size("art.png", (Loc){0}, &width, &height, &diags);
    EXPECT_INT(width, 129 * 32);
    EXPECT_INT(height, 32);
}

static void the_page_is_the_same_alone_at_any_jobs_and_names_no_folder(void)
{
    village_write();
    run("mapc build \"$PWD/game\" -j 1 -o alone --emit html; mapc build \"$PWD/game\" -j 4");
    EXPECT_STATUS(run("cmp alone/atlas.html out/atlas.html"), 0);
    EXPECT_HAS(script_text("atlas-data"), "\"file\":\"game/cellar.tmx\"");
    EXPECT_LACKS(read_file("out/atlas.html", NULL), "mapc-test-");
}

static void an_object_of_a_kind_from_a_newer_mapc_is_still_shown(void)
{
    MpPack pack = *stage_room("..", "sign 1,0");
    ((MpObject *)mp_map(&pack, 0).objects)->kind = UINT8_MAX;
    g_auto(Diags) diags = {0};
    g_autoptr(GBytes) bytes = pack_write(pack.sections, &diags);
    write_bytes("newer.mappack", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    EXPECT_HAS(member(build_map("newer.mappack", "room"), "objects"),
               "{\"kind\":\"object\",\"x\":1");
}

static void the_title_is_the_folder_unless_the_settings_give_one(void)
{
    village_write();
    build_map("game", "town");
    EXPECT_HAS(read_file("out/atlas.html", NULL), "<title>game</title>");
    write_file("game/mapc.yaml", "title: Rats & <Co>\n");
    build_map("game", "town");
    EXPECT_HAS(read_file("out/atlas.html", NULL), "<title>Rats &amp; &lt;Co&gt;</title>");
}

static void an_image_that_will_not_decode_costs_only_its_picture(void)
{
    village_write();
    Run result = run("truncate -s 60 game/tiles.png; mapc build game --emit html --fail-on never");
    EXPECT_STATUS(result, 0);
    EXPECT_HAS(result.err, "tiles.png");
    CU_ASSERT_TRUE(g_file_test("out/atlas.html", G_FILE_TEST_EXISTS));
}

TEST_MAIN(TEST(reach_tells_standing_from_passing_and_from_needing_an_ability),
          TEST(leaps_are_listed_with_where_they_end),
          TEST(only_a_step_that_cannot_be_undone_is_one_way),
          TEST(a_bridge_has_moves_on_each_level),
          TEST(connected_maps_know_where_their_neighbours_lie),
          TEST(art_too_large_for_a_browser_is_shrunk),
          TEST(the_page_is_the_same_alone_at_any_jobs_and_names_no_folder),
          TEST(an_object_of_a_kind_from_a_newer_mapc_is_still_shown),
          TEST(the_title_is_the_folder_unless_the_settings_give_one),
          TEST(an_image_that_will_not_decode_costs_only_its_picture))
