/* The JavaScript, Lua and compact readers against `mapc walk`, from every cell of the real games.
 */
#include "harness.h"

/* Returns the size of the compact files. */
static gint64 compare(const char *game, const char *options)
{
    Run result =
        run("python3 \"$SOURCE/tests/readers/compare.py\" '%s' %s", corpus_path(game), options);
    EXPECT_STATUS(result, 0);
    return g_ascii_strtoll(result.out, NULL, 10);
}

static void they_agree_on_red_which_fits_in_96_kb(void)
{
    gint64 size = compare("data/pokered", "");
    CU_ASSERT_TRUE(size > 0 && size <= 96000);
}

static void they_agree_on_tuxemon(void)
{
    compare("data/tuxemon", "--preset tuxemon");
}

static void they_agree_on_final_fantasy_iv(void)
{
    compare("data/ff4", "");
}

CORPUS_TEST_MAIN(TEST(they_agree_on_red_which_fits_in_96_kb), TEST(they_agree_on_tuxemon),
                 TEST(they_agree_on_final_fantasy_iv))
