/* Emerald and FireRed, if the corpus has their decompilations in data/. */
#include <string.h>

#include "findings.h"
#include "gen3_trees.h"

/* The recorded moves that use that ability, or with "-" none. */
static void walk_steps(const char *game, char **rows, const char *use)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (; *rows; rows++) {
        g_auto(GStrv) row = g_strsplit(*rows, "\t", -1);
        if (strcmp(row[STEP_USE], use) != 0)
            continue;
        bool has_last = strcmp(row[STEP_LAST], "-") != 0;
        g_string_append_printf(lines, "%s %s %s %s elevation=%s %s %s%s\n", row[STEP_MAP],
                               row[STEP_X], row[STEP_Y],
                               strcmp(use, "dive") == 0 ? "A" : row[STEP_MOVE], row[STEP_ELEVATION],
                               strcmp(row[STEP_MODE], "surf") == 0 ? "surf" : "",
                               has_last ? "last=" : "", has_last ? row[STEP_LAST] : "");
        g_string_append_printf(expected, "%s %s %s\n", row[STEP_TO_MAP], row[STEP_TO_X],
                               row[STEP_TO_Y]);
    }
    write_file("lines", lines->str);
    write_file("expected", expected->str);
    const char *with = strcmp(use, "-") == 0 ? "" : format("--with %s", use);
    EXPECT_TEXT(
        run("mapc walk '%s' %s < lines | diff - expected | head", gen3_tree_of(game), with).out,
        "");
}

static void every_recorded_move_ends_where_it_did(void)
{
    static const char *const uses[] = {"-", "surf", "waterfall", "dive"};
    for (size_t i = 0; gen3_games[i]; i++) {
        char **rows = gen3_step_rows(gen3_games[i]);
        CU_ASSERT(g_strv_length(rows) > 4000);
        for (size_t j = 0; j < G_N_ELEMENTS(uses); j++)
            walk_steps(gen3_games[i], rows, uses[j]);
    }
}

static void the_stock_games_have_no_error_and_few_warnings(void)
{
    static const size_t map_counts[] = {518, 425};
    for (size_t i = 0; gen3_games[i]; i++) {
        const json_t *report = check_json(format("'%s'", gen3_tree_of(gen3_games[i])));
        const json_t *findings = json_object_get(report, "findings");
        int warnings = 0;
        for (size_t j = 0; j < json_array_size(findings); j++) {
            const json_t *finding = json_array_get(findings, j);
            warnings += strcmp(text_of(finding, "severity"), "warning") == 0;
            if (strcmp(text_of(finding, "severity"), "error") == 0)
                EXPECT_TEXT(json_compact(finding), "");
        }
        EXPECT_INT(json_array_size(json_object_get(report, "maps")), map_counts[i]);
        CU_ASSERT(warnings <= 60);
        EXPECT_LACKS(json_compact(json_object_get(report, "maps")), "undecided");
    }
}

TEST_MAIN_WITH(run_with_gen3_trees, TEST(every_recorded_move_ends_where_it_did),
               TEST(the_stock_games_have_no_error_and_few_warnings))
