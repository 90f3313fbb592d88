/* The corpus's lists of the stock games' behaviours, on a tiny tree: this needs no real game. */
#include <string.h>

#include "cove.h"

enum {
    WIDTH = 256
};

/* Three rows, in which the middle cell of column n has behaviour n, and the rest behaviour 0. */
static void write_tree(const char *header)
{
    const char *row = keep(g_strnfill(WIDTH, '.'), g_free);
    COVE_WITH(format("==> include/constants/metatile_behaviors.h\n%s", header),
              {"Cove", format("%s/%s/%s", row, row, row), NULL, NULL});
    uint8_t words[3][WIDTH][2] = {0};
    for (int i = 0; i < WIDTH; i++)
        words[1][i][0] = (uint8_t)i;
    write_bytes("cove/data/layouts/Cove/map.bin", words, sizeof words);
    write_bytes("cove/data/tilesets/beach/metatile_attributes.bin", words[1], sizeof words[1]);
}

static void check_game(const char *game)
{
    const char *header = "", *ledge = NULL;
    for (char **line = corpus_rows("expected/gen3/behaviours.tsv"); *line; line++) {
        char **row = fields_of(*line, "\t");
        if (strcmp(row[0], game) != 0)
            continue;
        header = format("%s#define MB_%s %s\n", header, row[2], row[1]);
        if (strcmp(row[2], "JUMP_SOUTH") == 0)
            ledge = format("Cove %d", (int)g_ascii_strtoull(row[1], NULL, 0));
    }
    write_tree(header);
    EXPECT_LACKS(run("mapc dump cove").err, "unknown-behaviour");
    EXPECT_TEXT(cove_walk("", format("%s 0 D;", ledge)), format("%s 2;", ledge));
    write_tree(format("%s#define MB_QUICKSAND 0xFF\n", header));
    EXPECT_HAS(run("mapc dump cove").err, "MB_QUICKSAND");
}

static void every_behaviour_of_emerald_is_known(void)
{
    check_game("emerald");
}

static void every_behaviour_of_firered_is_known(void)
{
    check_game("firered");
}

CORPUS_TEST_MAIN(TEST(every_behaviour_of_emerald_is_known),
                 TEST(every_behaviour_of_firered_is_known))
