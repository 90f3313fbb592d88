/* mapc route: its answers, its reasons and its errors. */
#include "isle_tree.h"
#include "stage.h"

static const char *route(const char *arguments, int status)
{
    return TRANSCRIPT(status, format("mapc route %s", arguments));
}

static void two_maps(void)
{
    stage_map("field", "######/#..#.#/#..v.+/#..~.#/######",
              "start 1,1; warp 5,2 to_map=hut to_x=0 to_y=1");
    stage_map("hut", "#####/+..G./#####", "warp 0,1 to_map=field to_x=4 to_y=2");
}

static void a_route_shows_its_moves_maps_and_path(void)
{
    two_maps();
    EXPECT_GOLDEN(format("%s%s%s%s%s", route("stage field hut:2,1 --with surf", 0),
                         route("stage field hut --with surf --format json", 0),
                         route("stage hut:2,1 0,1", 0), route("stage field 1,1", 0),
                         route("stage field hut:4,1 --format json", 1)),
                  "sim/routes.txt");
}

static void a_large_map_is_cut_to_the_path(void)
{
    const char *row = keep(g_strnfill(100, '.'), g_free);
    stage_map("plain", format("%s/%s", row, row), "");
    EXPECT_HAS(route("stage 50,0 52,0", 0), " 0 ....AoB....\n");
}

/* The lines that say why there is no route across a room. */
static const char *why(const char *drawing, const char *objects, const char *arguments)
{
    stage_map("room", drawing, objects);
    Run result = run("mapc route stage/room.tmx %s", arguments);
    EXPECT_STATUS(result, 1);
    const char *text = format("%s [%s] %s\n", drawing, objects, arguments);
    for (char **line = split_lines(result.out); *line && **line; line++)
        text = format("%s%s\n", text, *line);
    return text;
}

static void a_missing_route_says_why(void)
{
    const char *reasons[] = {
        why("..~..", "", "0,0 4,0"),
        why(".~.Y./.####/.G.##", "", "0,0 4,0"),
        why("..(..", "", "0,0 4,0"),
        why("..l..", "", "0,0 4,0"),
        why("..#..", "link 3,0 to_x=1 to_y=0", "0,0 4,0"),
        why(".**./#.##", "", "0,0 1,1"),
        why("..#..", "warp 3,0 to_map=room to_x=1 to_y=0", "0,0 4,0"),
        why("..#..", "warp 1,0 to_map=room to_x=3 to_y=0", "0,0 4,0"),
        why(".....", "cutscene 2,0 repeatable=true", "0,0 4,0"),
        why(".....", "npc 2,0", "0,0 4,0"),
        why("..r..", "", "0,0 4,0 --avoid-push"),
        why(".....", "", "0,0 4,0 --block 2,0"),
        why("..,,,", "", "0,0 4,0"),
        why("..#", "", "0,0 2,0"),
        why("..T", "", "0,0 2,0"),
        why("..v", "", "0,0 2,0"),
        NULL,
    };
    EXPECT_GOLDEN(keep(g_strjoinv("\n", (char **)reasons), g_free), "sim/no-route.txt");
    EXPECT_STATUS(run("mapc route stage/room.tmx 0,0 1,0"), 0);
}

static void another_map_may_be_out_of_reach(void)
{
    two_maps();
    stage_map("moon", "..", "");
    EXPECT_GOLDEN(format("%s%s", route("stage field hut", 1), route("stage field moon", 1)),
                  "sim/no-way-there.txt");
}

static void return_warps_lead_where_last_says(void)
{
    isle_write("");
    json_t *answer =
        parse_json(run("mapc route isle House:2,2 Lane:2,2 --last Town --format json").out);
    const char *moves = json_string_value(json_object_get(answer, "moves"));
    EXPECT_TEXT(run("echo House 2 2 %s last=Town | mapc walk isle --npcs", moves).out,
                "Lane 2 2\n");
}

static void bad_places_are_explained(void)
{
    two_maps();
    stage_map("moon", "..", "");
    const char *cases[] = {"field",
                           "stage feild hut",
                           "stage field hut:9,9",
                           "stage moon hut",
                           "stage field hut --block hut",
                           "stage field hut --format xml"};
    const char *text = "";
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        text = format("%s%s", text, route(cases[i], 2));
    EXPECT_GOLDEN(text, "sim/route-usage.txt");
}

TEST_MAIN(TEST(a_route_shows_its_moves_maps_and_path), TEST(a_large_map_is_cut_to_the_path),
          TEST(a_missing_route_says_why), TEST(another_map_may_be_out_of_reach),
          TEST(return_warps_lead_where_last_says), TEST(bad_places_are_explained))
