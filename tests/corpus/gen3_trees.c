#include "gen3_trees.h"

#include <stdio.h>

const char *const gen3_games[] = {"emerald", "firered", NULL};

const char *gen3_tree_of(const char *game)
{
    return corpus_path(format("data/poke%s", game));
}

char **gen3_step_rows(const char *game)
{
    const char *table = corpus_path(format("expected/gen3/steps-%s.tsv.gz", game));
    return split_lines(run("gzip -dc '%s'", table).out) + 1;
}

int run_with_gen3_trees(const Test *tests, size_t count, int argc, char **argv)
{
    const char *corpus = g_getenv("MAPC_CORPUS");
    g_autofree char *tree = g_strconcat(corpus ? corpus : "", "/data/pokeemerald", NULL);
    if (g_file_test(tree, G_FILE_TEST_IS_DIR))
        return run_corpus_tests(tests, count, argc, argv);
    puts("Skipped: MAPC_CORPUS has no data/pokeemerald.");
    return TEST_SKIPPED;
}
