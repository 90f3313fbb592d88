/* --emit json and --emit compact, and the readers that are shipped for them. */
#include "isle_tree.h"
#include "stage.h"

#define COMPARE "python3 \"$SOURCE/tests/readers/compare.py\" "

static void expect_the_schema_to_hold(void)
{
    EXPECT_STATUS(run("python3 -m jsonschema $(printf -- '-i %%s ' out/json/*.json)"
                      " \"$SOURCE/formats/readers/map.schema.json\""),
                  0);
}

static void the_readers_walk_the_demo_as_mapc_does_even_on_a_game_boy(void)
{
    EXPECT_STATUS(run(COMPARE "--game-boy \"$SOURCE/maps-src\""), 0);
    expect_the_schema_to_hold();
}

static void they_surf_and_follow_return_warps(void)
{
    isle_write("");
    EXPECT_STATUS(run(COMPARE "isle"), 0);
    expect_the_schema_to_hold();
}

static void they_step_diagonally(void)
{
    stage_map(
        "a", ".#,*./#=**~/,#_)./>.#.r",
        "map diagonals=true; warp 0,3 to_map=b to_x=0 to_y=0; npc 4,0; npc 3,3 movement=wander");
    stage_map("b", ".#/#>", "map diagonals=true; warp 1,1 to_map=a to_x=2 to_y=2");
    EXPECT_STATUS(run(COMPARE "stage"), 0);
    EXPECT_HAS(read_file("out/json/b.json", NULL), "\"press\": \"C\"");
}

static void a_territory_is_in_both_forms(void)
{
    stage_map("room", "#..#/#._.", "npc 1,0 name=kid movement=wander");
    EXPECT_STATUS(run("mapc build stage --emit json,compact"), 0);
    const json_t *map = parse_json(read_file("out/json/room.json", NULL));
    EXPECT_TEXT(json_compact(json_object_get(map, "territories")),
                "[{\"x\":1,\"y\":0,\"moves\":[[\"DR\",\"L\"],[\"U\",\"-\"]]}]");
    write_file("game.c",
               "#include <stdio.h>\n"
               "#include \"mapc_compact.c\"\n"
               "uint8_t mc_npc_is_at(uint8_t x, uint8_t y) { return 0; }\n"
               "int main(void) {\n"
               "    static uint8_t map[MC_MAX_BYTES];\n"
               "    if (fread(map, 1, sizeof map, stdin)) mc_put(map, 3, 1);\n"
               "    const McNpc *npc = (void *)(map + MC_WORD(HEADER->npcs));\n"
               "    for (int i = 0; i < 8; i++) printf(\"%x\", mc_npc_dirs(npc, i % 4, i / 4));\n"
               "}\n");
    EXPECT_TEXT(
        run("cc -I\"$SOURCE/formats/readers\" game.c && ./a.out < out/compact/room.bin").out,
        "0a400100");
}

static void they_are_written_only_when_named(void)
{
    stage_map("room", "..", "");
    EXPECT_STATUS(run("mapc build stage --emit all && ! test -e out/json -o -e out/compact"), 0);
    EXPECT_STATUS(run("mapc build stage --emit json,all && ls out/json/room.json out/atlas.txt"),
                  0);
}

static void a_map_that_does_not_fit_is_refused_by_name(void)
{
    EXPECT_STATUS(run("mkdir maps; python3 -c 'print(\".\" * 257)' > maps/wide.txt;"
                      " python3 -c 'print(\"\\n\".join([\".\" * 256] * 256))' > maps/large.txt"),
                  0);
    Run result = run("mapc build maps --emit compact");
    EXPECT_STATUS(result, 2);
    EXPECT_HAS(result.err, "'wide' does not fit --emit compact: it has 257 cells along a side, and "
                           "the limit is 256");
    EXPECT_HAS(result.err, "'large' does not fit --emit compact: it has 16416 bytes, and the limit "
                           "is 16384");
}

TEST_MAIN(TEST(the_readers_walk_the_demo_as_mapc_does_even_on_a_game_boy),
          TEST(they_surf_and_follow_return_warps), TEST(they_step_diagonally),
          TEST(a_territory_is_in_both_forms), TEST(they_are_written_only_when_named),
          TEST(a_map_that_does_not_fit_is_refused_by_name))
