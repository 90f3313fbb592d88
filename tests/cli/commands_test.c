/* show, dump, walk and the graphs, as scripts rely on them. */
#include <string.h>

#include "town.h"

static void show_draws_each_view(void)
{
    write_game();
    EXPECT_GOLDEN(TRANSCRIPT(0, "mapc show maps", "mapc show maps --map town --view player",
                             "mapc show maps --map town --view npcs",
                             "mapc show maps --map town --view pins | head -n 6",
                             "mapc show maps/inn.tmx"),
                  "cli/show.txt");
}

static void plain_is_a_diagram_that_reads_back(void)
{
    write_game();
    const char *grid = "...#+\n.#...\n\"\".#T\n";
    EXPECT_TEXT(run("mapc show maps --map town --plain | tee copy.txt").out, grid);
    EXPECT_TEXT(run("mapc show copy.txt --plain").out, grid);
}

static void many_warnings_of_one_kind_are_folded(void)
{
    run("for name in a b c d e f g; do printf '###\\n\\n#.>\\n###\\n' > $name.txt; done");
    EXPECT_TEXT(run("mapc show . 2>&1 | grep -c 'warning: .*blank-row'").out, "5\n");
    EXPECT_HAS(run("mapc show .").err, "'mapc check --all' shows them [blank-row]");
    EXPECT_TEXT(run("mapc check . --all | grep -c 'warning: .*blank-row'").out, "7\n");
}

static void dump_has_the_promised_fields(void)
{
    write_game();
    json_t *maps = json_object_get(parse_json(run("mapc dump maps --map 't*'").out), "maps");
    json_t *town = json_array_get(maps, 0);
    EXPECT_INT(json_array_size(maps), 1);
    const char *const fields[][2] = {
        {"name", "\"town\""},
        {"width", "5"},
        {"height", "3"},
        {"layers", "[[1,1,1,0,17],[1,0,1,1,1],[1,1,1,0,0]]"},
        {"warps", "[{\"x\":4,\"y\":0,\"to_map\":\"inn\",\"to_x\":0,\"to_y\":0}]"},
        {"treasures", "[{\"x\":4,\"y\":2}]"},
        {"grass", "[[0,2],[1,2]]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        EXPECT_TEXT(json_compact(json_object_get(town, fields[i][0])), fields[i][1]);
    EXPECT_HAS(json_compact(json_object_get(town, "npcs")),
               "{\"name\":\"cat\",\"x\":3,\"y\":1,\"movement\":\"left-right\"");
}

static void a_pack_answers_as_its_sources_do(void)
{
    write_game();
    EXPECT_STATUS(run("mapc build maps --emit pack --fail-on never"), 0);
    EXPECT_TEXT(run("mapc dump out/world.mappack").out, run("mapc dump maps").out);
    EXPECT_STATUS(run("mapc dump out/world.mappack --rules layers"), 0);
    EXPECT_TEXT(run("mapc show out/world.mappack").out, run("mapc show maps").out);
}

static void walk_follows_each_line(void)
{
    const char *const walks[][2] = {
        {"town 0 0 RRDRR", "town 4 1"},    {"town 0 0 ULRD", "town 1 0"},
        {"town 4 1 U", "inn 0 0"},         {"town 4 1 URR", "town 4 1"},
        {"town 4 1 D", "town 4 1"},        {"town 2 1 D", "town 2 2"},
        {"  TOWN\t0 0  rr\r", "town 2 0"}, {"town 2 1", "town 2 1"},
        {"pond 2 1 R", "pond 3 1"},        {"pond 2 1 R level=2", "pond 2 1"},
        {"pond 3 1 D", "pond 3 1"},        {"pond 2 2 RU surf", "pond 3 1"},
    };
    const char *lines = "\xEF\xBB\xBF", *answers = "";
    for (size_t i = 0; i < G_N_ELEMENTS(walks); i++) {
        lines = format("%s%s\n\n", lines, walks[i][0]);
        answers = format("%s%s\n", answers, walks[i][1]);
    }
    write_game();
    write_file("lines", lines);
    Run result = run("mapc walk maps <lines");
    EXPECT_STATUS(result, 0);
    EXPECT_TEXT(result.out, answers);
    EXPECT_TEXT(run("echo town 2 1 D | mapc walk maps --npcs").out, "town 2 1\n");
    EXPECT_TEXT(run("echo town 4 1 UL | mapc walk maps/town.tmx").out, "town 4 0\n");
}

/* Each edge as its two nodes around its move, sorted, since the order of nodes is no promise. */
static const char *edges_of(const json_t *graph)
{
    const json_t *nodes = json_object_get(graph, "nodes"), *edge;
    g_autoptr(GString) lines = g_string_new(NULL);
    size_t i;
    json_array_foreach (json_object_get(graph, "edges"), i, edge) {
        const json_t *from = json_array_get(nodes, json_integer_value(json_array_get(edge, 0)));
        const json_t *to = json_array_get(nodes, json_integer_value(json_array_get(edge, 1)));
        g_string_append_printf(lines, "%s%s%s\n", json_compact(from),
                               json_string_value(json_array_get(edge, 2)), json_compact(to));
    }
    write_file("edges", lines->str);
    return run("LC_ALL=C sort edges | xargs").out;
}

static void graphs_hold_the_player_and_each_walker(void)
{
    write_game();
    EXPECT_STATUS(run("mapc build maps --emit graphs --fail-on never"), 0);
    json_t *inn = parse_json(read_file("out/graphs/inn.json", NULL));
    EXPECT_HAS(edges_of(json_object_get(inn, "player")),
               "[0,0,1]R[1,0,1] [1,0,1]L[0,0,1] [1,0,1]R[2,0,1]");
    EXPECT_TEXT(json_compact(json_object_get(inn, "npcs")), "[]");

    json_t *town = parse_json(read_file("out/graphs/town.json", NULL)), *npc;
    const char *cat = NULL;
    size_t i;
    json_array_foreach (json_object_get(town, "npcs"), i, npc) {
        if (strcmp(json_compact(json_object_get(npc, "names")), "[\"cat\"]") == 0)
            cat = edges_of(npc);
    }
    EXPECT_TEXT(cat, "[2,1,1]R[3,1,1] [3,1,1]L[2,1,1] [3,1,1]R[4,1,1] [4,1,1]L[3,1,1]\n");
    EXPECT_TEXT(run("dot -Tplain out/graphs/world.dot | grep ^edge | cut -d' ' -f2,3").out,
                "m0 m2\nm2 m0\n");
}

TEST_MAIN(TEST(show_draws_each_view), TEST(plain_is_a_diagram_that_reads_back),
          TEST(many_warnings_of_one_kind_are_folded), TEST(dump_has_the_promised_fields),
          TEST(a_pack_answers_as_its_sources_do), TEST(walk_follows_each_line),
          TEST(graphs_hold_the_player_and_each_walker))
