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

static int number_at(const json_t *array, size_t index)
{
    return (int)json_integer_value(json_array_get(array, index));
}

/* The moves that the Pallet Town girl has on x, y; or "-" if she never gets there. */
static const char *girls_moves(const json_t *graph, int x, int y)
{
    const json_t *nodes = json_object_get(graph, "nodes"), *edges = json_object_get(graph, "edges");
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        const json_t *node = json_array_get(nodes, n);
        if (number_at(node, 0) != x || number_at(node, 1) != y)
            continue;
        const char *moves = "";
        for (size_t e = 0; e < json_array_size(edges); e++)
            if (number_at(json_array_get(edges, e), 0) == (int)n)
                moves = format("%s%s", moves,
                               json_string_value(json_array_get(json_array_get(edges, e), 2)));
        return moves;
    }
    return "-";
}

static const json_t *girls_graph(const char *npc_rules)
{
    EXPECT_STATUS(
        run("mapc build '%s' --map PalletTown --emit graphs --fail-on never --npc-rules %s", red(),
            npc_rules),
        0);
    const json_t *graph = json_array_get(
        json_object_get(parse_json(read_file("out/graphs/PalletTown.json", NULL)), "npcs"), 0);
    EXPECT_TEXT(json_string_value(json_array_get(json_object_get(graph, "names"), 0)),
                "PALLETTOWN_GIRL");
    return graph;
}

/* Her home is 3,8. */
static void the_pallet_town_girl_drifts_north_and_sticks(void)
{
    const json_t *red_rules = girls_graph("gen1-en");
    EXPECT_TEXT(girls_moves(red_rules, 10, 4), "UD");
    EXPECT_TEXT(girls_moves(red_rules, 10, 1), "U");
    EXPECT_TEXT(girls_moves(red_rules, 10, 0), "");
    EXPECT_TEXT(girls_moves(girls_graph("gen1-yellow"), 10, 0), "DR");
}

CORPUS_TEST_MAIN(TEST(the_pallet_town_girl_drifts_north_and_sticks),
                 TEST(every_recorded_step_ends_where_it_did_in_the_emulator),
                 TEST(every_header_is_the_cartridges))
