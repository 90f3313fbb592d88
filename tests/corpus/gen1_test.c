/* Pokémon Red, against what was recorded from the cartridge. */
#include <string.h>

#include "harness.h"

static const char *red(void)
{
    return corpus_path("data/pokered");
}

/* The rows of a table, without its heading. */
static char **read_table(const char *relative)
{
    return split_lines(read_file(corpus_path(relative), NULL)) + 1;
}

static char **fields_of(const char *row)
{
    return keep(g_strsplit(row, "\t", -1), (GDestroyNotify)g_strfreev);
}

static void every_recorded_step_ends_where_it_did_in_the_emulator(void)
{
    char **rows = read_table("expected/gen1/steps-red.tsv");
    g_autoptr(GString) input = g_string_new(NULL);
    for (char **row = rows; *row; row++) {
        char **field = fields_of(*row); /* kind, map, x, y, last map, mode, move, and the end */
        g_string_append_printf(input, "%s %s %s %s last=%s%s\n", field[1], field[2], field[3],
                               field[6], field[4], strcmp(field[5], "surf") == 0 ? " surf" : "");
    }
    write_file("steps.txt", input->str);
    Run result = run("mapc walk '%s' < steps.txt", red());
    EXPECT_STATUS(result, 0);
    char **ends = split_lines(result.out);
    CU_ASSERT_TRUE(g_strv_length(rows) > 9000);
    CU_ASSERT_EQUAL_FATAL(g_strv_length(ends), g_strv_length(rows));
    for (size_t i = 0; rows[i]; i++) {
        char **field = fields_of(rows[i]);
        EXPECT_TEXT(format("%s: %s", rows[i], ends[i]),
                    format("%s: %s %s %s", rows[i], field[7], field[8], field[9]));
    }
}

static void every_header_is_the_cartridges(void)
{
    Run result = run("mapc build '%s' --emit headers --fail-on never --sym '%s'", red(),
                     corpus_path("expected/gen1/red.sym"));
    EXPECT_STATUS(result, 0);
    EXPECT_LACKS(result.err, "missing-symbol");
    char **rows = read_table("expected/gen1/headers-red.tsv");
    EXPECT_INT(g_strv_length(split_lines(run("ls out/headers/*.bin").out)), g_strv_length(rows));
    for (; *rows; rows++) {
        char **field = fields_of(*rows);
        size_t size;
        const char *bytes = read_file(format("out/headers/%s.bin", field[0]), &size);
        g_autoptr(GString) hex = g_string_new(NULL);
        for (size_t i = 0; i < size; i++)
            g_string_append_printf(hex, "%02x", (unsigned char)bytes[i]);
        EXPECT_TEXT(format("%s %s", field[0], hex->str), format("%s %s", field[0], field[9]));
    }
}

CORPUS_TEST_MAIN(TEST(every_recorded_step_ends_where_it_did_in_the_emulator),
                 TEST(every_header_is_the_cartridges))
