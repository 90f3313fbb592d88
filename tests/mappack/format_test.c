/* docs/pack.md says enough to write a reader, and packs that were once written stay readable. */
#include "isle_tree.h"
#include "stage.h"

/* Takes a random walk from every cell that can be stood on. */
static void expect_the_readers_to_agree(const char *arguments)
{
    const MpPack *pack = stage_build(arguments);
    int dirs = mp_features(pack) & MP_FEATURE_DIAGONALS ? 8 : 4;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) walks = g_string_new(NULL);
    for (uint32_t index = 0; index < pack->map_count; index++) {
        MpMap map = mp_map(pack, index);
        for (uint32_t cell = 0; cell < map.cell_count; cell++) {
            if (!map.cells[cell].layer)
                continue;
            g_string_append_printf(walks, "%s %d %d ", map.name, mp_cell_x(&map, cell),
                                   mp_cell_y(&map, cell));
            for (int turn = 0; turn < 20; turn++) {
                char letter = mp_dir_letter((MpDir)g_rand_int_range(random, 0, dirs));
                for (int i = g_rand_int_range(random, 0, 4); i >= 0; i--)
                    g_string_append_c(walks, letter);
            }
            g_string_append_c(walks, '\n');
        }
    }
    write_file("walks", walks->str);
    EXPECT_STATUS(run("mapc walk out/world.mappack --npcs < walks > ours && test -s ours &&"
                      " python3 \"$SOURCE/tests/mappack/reader.py\" \"$SOURCE/docs/pack.md\""
                      " out/world.mappack < walks > theirs && diff ours theirs"),
                  0);
}

static void a_reader_that_follows_the_manual_walks_as_mapc_does(void)
{
    expect_the_readers_to_agree("\"$SOURCE/maps-src\"");
    write_file("diagonals.yaml", "diagonals: true\n");
    expect_the_readers_to_agree("\"$SOURCE/maps-src\" --config diagonals.yaml");
    isle_write("");
    expect_the_readers_to_agree("isle");
    expect_the_readers_to_agree("isle --with surf,cut");
}

static void a_pack_of_format_1_stays_readable(void)
{
    EXPECT_TEXT(run("echo Town 3 3 UU | mapc walk \"$SOURCE/tests/fuzz/seeds/pack/gen1\"").out,
                "House 2 2\n");
}

TEST_MAIN(TEST(a_reader_that_follows_the_manual_walks_as_mapc_does),
          TEST(a_pack_of_format_1_stays_readable))
