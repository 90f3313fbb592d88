/* Findings on maps whose answers came from brute force, and on Tuxemon. */
#include <string.h>

#include "findings.h"

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The words of a text, sorted and each once, without "-". */
static const char *as_set(const char *text)
{
    char **words = fields_of(text, " ");
    qsort(words, g_strv_length(words), sizeof *words, compare_words);
    const char *set = "";
    for (char **word = words; *word; word++)
        if (**word && **word != '-' && (word == words || strcmp(word[-1], *word) != 0))
            set = format("%s %s ", set, *word);
    return set;
}

static const char *cells_found(const json_t *report, const char *map, const char *code)
{
    const char *cells = "";
    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (g_str_equal(text_of(finding, "map"), map) &&
            g_str_equal(text_of(finding, "code"), code))
            cells = format("%s %s", cells, list_cells(json_object_get(finding, "cells")));
    }
    return as_set(cells);
}

static void generated_maps_have_their_verdicts_traps_and_pins(void)
{
    const json_t *report = check_json(format("'%s'", corpus_path("cases/movement")));
    const json_t *maps = json_object_get(report, "maps");
    char **rows = corpus_rows("cases/movement/expected.tsv");
    EXPECT_INT(json_array_size(maps), g_strv_length(rows));
    for (size_t i = 0; rows[i]; i++) {
        char **row = fields_of(rows[i], "\t");
        EXPECT_TEXT(
            format("%s %s, traps%s, pins%s", text_of(json_array_get(maps, i), "name"),
                   text_of(json_array_get(maps, i), "verdict"), cells_found(report, row[0], "trap"),
                   cells_found(report, row[0], "pin")),
            format("%s %s, traps%s, pins%s", row[0], row[1], as_set(row[2]), as_set(row[3])));
    }
}

static void rooms_have_their_pins_for_any_npc(void)
{
    for (char **rows = corpus_rows("cases/rooms/expected.tsv"); *rows; rows++) {
        char **row = fields_of(*rows, "\t");
        const char *path = corpus_path(format("cases/rooms/%s.txt", row[0]));
        EXPECT_TEXT(cells_found(check_json(format("--any-npc '%s'", path)), row[0], "pin"),
                    as_set(row[2]));
    }
}

static void tuxemon_shows_its_known_faults_and_few_others(void)
{
    const json_t *report = check_json(format("--preset tuxemon '%s'", corpus_path("data/tuxemon")));
    for (char **rows = corpus_rows("expected/tuxemon/tuxemon-faults.tsv"); *rows; rows++) {
        char **row = fields_of(*rows, "\t"), **detail = fields_of(row[4], " ");
        bool dead_end = g_str_equal(row[1], "teleport-into-dead-end");
        const char *map = fields_of(dead_end ? detail[1] : row[0], ".")[0];
        const char *cell = dead_end ? format(" %.*s ", (int)strlen(detail[2]) - 1, detail[2])
                                    : format(" %s,%s ", row[2], row[3]);
        bool is_trap = dead_end || g_str_equal(row[1], "ledge-trap");
        EXPECT_HAS(cells_found(report, map, is_trap ? "trap" : "bad-warp"), cell);
    }

    int errors = 0;
    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        errors += g_str_equal(text_of(json_array_get(findings, i), "severity"), "error");
    EXPECT_INT(errors, 13);
    EXPECT_TEXT(list_findings(report, "undecided"), "");
}

CORPUS_TEST_MAIN(TEST(generated_maps_have_their_verdicts_traps_and_pins),
                 TEST(rooms_have_their_pins_for_any_npc),
                 TEST(tuxemon_shows_its_known_faults_and_few_others))
