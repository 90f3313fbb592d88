/* A name stays text in every output, whatever it holds. */
#include "folders.h"

static const char *const names[] = {
    "a\"];\nextra [label=\"b",
    "end\\",
    "\\N &amp; <b>",
    "#define MAP_COUNT 0",
    "%s%n {x}; 'é'",
    "9",
    "a b",
    "A-B",
    "\x1b[2J",
};
enum {
    NAME_COUNT = G_N_ELEMENTS(names)
};

/* No map has a way out, so the reports name each. */
static void build(const char *kinds)
{
    for (size_t i = 0; i < NAME_COUNT; i++)
        write_file(format("maps/%s.txt", names[i]), ROOM);
    EXPECT_STATUS(run("mapc build maps --fail-on never --emit %s", kinds), 0);
}

static void in_c_each_is_a_symbol_of_its_own(void)
{
    build("headers");
    write_file("game.c", format("#include \"out/headers/maps.h\"\n"
                                "_Static_assert(MAP_COUNT == %d, \"\");\n"
                                "#ifdef MAP_ID_A_B\n#error Two maps could mean it.\n#endif\n"
                                "_Static_assert(MAP_WIDTH_9 == 5, \"\");\n",
                                NAME_COUNT));
    EXPECT_STATUS(run("cc -std=c11 -pedantic -Wall -Werror -fsyntax-only game.c"), 0);
}

static void a_constant_never_changes_its_meaning(void)
{
    write_file("maps/森.txt", ROOM);
    write_file("maps/Café.txt", ROOM);
    write_file("maps/+.txt", ROOM);
    const char *widths = "mapc build maps --emit headers >&2; grep WIDTH out/headers/maps.h";
    EXPECT_TEXT(
        run("%s", widths).out,
        "#define MAP_WIDTH_A318C242 5\n#define MAP_WIDTH_CAFE 5\n#define MAP_WIDTH_U68EE 5\n");
    write_file("maps/村.txt", OTHER_ROOM);
    write_file("maps/!.txt", OTHER_ROOM);
    EXPECT_TEXT(
        run("%s | grep ' 5$'", widths).out,
        "#define MAP_WIDTH_A318C242 5\n#define MAP_WIDTH_CAFE 5\n#define MAP_WIDTH_U68EE 5\n");
}

static void in_assembly_each_line_defines_a_new_symbol(void)
{
    build("headers");
    EXPECT_TEXT(run("sed 1d out/headers/maps.inc | grep -vE '^(DEF [A-Z0-9_]+ EQU [0-9]+)?$'").out,
                "");
    EXPECT_TEXT(run("grep -o 'DEF [^ ]*' out/headers/maps.inc | sort | uniq -d").out, "");
    EXPECT_TEXT(run("grep -c MAP_ID_ out/headers/maps.inc").out, format("%d\n", NAME_COUNT));
}

static void graphviz_draws_each_as_it_is(void)
{
    build("graphs");
    Run drawn = run("dot -Tsvg out/graphs/world.dot");
    EXPECT_STATUS(drawn, 0);
    EXPECT_TEXT(run("dot -Tplain out/graphs/world.dot | grep -c ^node").out,
                format("%d\n", NAME_COUNT));
    EXPECT_HAS(drawn.out, ">end\\</text>");
    EXPECT_HAS(drawn.out, ">\\N &amp;amp; &lt;b&gt;</text>");
}

static void expect_every_name(const char *text)
{
    json_t *maps = json_object_get(parse_json(text), "maps"), *map;
    size_t found = 0, i;
    json_array_foreach (maps, i, map) {
        for (size_t j = 0; j < NAME_COUNT; j++)
            found += g_strcmp0(json_string_value(json_object_get(map, "name")), names[j]) == 0;
    }
    EXPECT_INT(found, NAME_COUNT);
}

static void json_gives_each_back(void)
{
    build("pack,report");
    expect_every_name(read_file("out/report.json", NULL));
    const char *sarif = json_compact(parse_json(run("mapc check maps --format sarif").out));
    for (size_t i = 0; i < NAME_COUNT; i++)
        EXPECT_HAS(sarif, json_compact(keep_json(json_string(names[i]))));
    expect_every_name(run("mapc dump maps").out);
    expect_every_name(run("mapc dump out/world.mappack").out);
}

static void none_sends_a_terminal_a_control_code(void)
{
    build("ascii");
    const char *printed = run("mapc show maps 2>&1; mapc check maps 2>&1; cat out/atlas.txt;"
                              " printf '\\033[2J 1 1 R' | mapc walk maps")
                              .out;
    EXPECT_HAS(printed, "\\x1b[2J 2 1\n");
    EXPECT_LACKS(printed, "\x1b");
}

TEST_MAIN(TEST(a_constant_never_changes_its_meaning), TEST(in_c_each_is_a_symbol_of_its_own),
          TEST(in_assembly_each_line_defines_a_new_symbol), TEST(graphviz_draws_each_as_it_is),
          TEST(json_gives_each_back), TEST(none_sends_a_terminal_a_control_code))
