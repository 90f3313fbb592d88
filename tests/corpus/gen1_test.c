/* Pokémon Red, against what was recorded from the cartridge. */
#include <string.h>

#include "file.h"
#include "harness.h"

static const char *red(void)
{
    return corpus_path("data/pokered");
}

static void every_recorded_step_ends_where_it_did_in_the_emulator(void)
{
    char **rows = corpus_rows("expected/gen1/steps-red.tsv");
    g_autoptr(GString) input = g_string_new(NULL);
    for (char **row = rows; *row; row++) {
        char **field =
            fields_of(*row, "\t"); /* kind, map, x, y, last map, mode, move, and the end */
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
        char **field = fields_of(rows[i], "\t");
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
    char **rows = corpus_rows("expected/gen1/headers-red.tsv");
    EXPECT_INT(g_strv_length(split_lines(run("ls out/headers/*.bin").out)), g_strv_length(rows));
    for (; *rows; rows++) {
        char **field = fields_of(*rows, "\t");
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

/* The errors, a line each. Every map that has none must have been proved safe. */
static const char *errors_under(const char *options)
{
    const json_t *report = parse_json(run("mapc check '%s' --format json %s", red(), options).out);
    const json_t *findings = json_object_get(report, "findings");
    const json_t *maps = json_object_get(report, "maps");
    const char *errors = "";
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const char *severity = "", *code = "", *map = "";
        int x = -1, y = -1;
        json_unpack(json_array_get(findings, i), "{s:s, s:s, s:s, s:i, s:i}", "severity", &severity,
                    "code", &code, "map", &map, "x", &x, "y", &y);
        if (strcmp(severity, "error") == 0)
            errors = format("%s%s %s %d,%d\n", errors, code, map, x, y);
    }
    EXPECT_INT(json_array_size(maps), 223);
    for (size_t i = 0; i < json_array_size(maps); i++) {
        const char *name = "", *verdict = "";
        json_unpack(json_array_get(maps, i), "{s:s, s:s}", "name", &name, "verdict", &verdict);
        bool has_no_door = g_str_equal(name, "TradeCenter") || g_str_equal(name, "Colosseum");
        EXPECT_TEXT(verdict, strstr(errors, format(" %s ", name)) ? "soft-lock"
                             : has_no_door                        ? "unchecked"
                                                                  : "safe");
    }
    return errors;
}

/* The headings in a report that are at least so severe, and that name a file's map. */
static const char *findings_about(const char *report, const char *file, const char *severity)
{
    return run("grep -E ': (error|%s): ' %s | grep -F '%s'", severity, report, file_stem(file)).out;
}

static void each_of_the_usual_slips_gets_a_new_finding(void)
{
    run("cp -RL '%s' red && chmod -R u+w red && mapc check red --all > before", red());
    for (char **row = corpus_rows("cases/gen1-slips.tsv"); *row; row++) {
        char **fields = fields_of(*row, "\t");
        const char *path = format("red/%s", fields[1]), *sound = read_file(path, NULL);
        const char *before = findings_about("before", path, fields[4]);
        g_autoptr(GString) text = g_string_new(sound);
        CU_ASSERT(g_string_replace(text, fields[2], fields[3], 0) > 0);
        write_file(path, text->str);
        run("mapc check red --all > after");
        bool found = strlen(findings_about("after", path, fields[4])) > strlen(before);
        EXPECT_TEXT(found ? "" : fields[0], "");
        write_file(path, sound);
    }
}

static void diff_names_the_lab_that_an_npc_seals(void)
{
    run("cp -RL '%s' red && chmod -R u+w red", red());
    EXPECT_TEXT(run("mapc diff '%s' red", red()).out, "");
    run("sed -i.old 's/11, 14, SPRITE_FISHER, WALK/12, 12, SPRITE_FISHER, STAY/' "
        "red/data/maps/objects/PalletTown.asm");
    Run diff = run("mapc diff '%s' red", red());
    EXPECT_STATUS(diff, 1);
    EXPECT_HAS(diff.out, "Can no longer be reached:\n  the map OaksLab\n");
    EXPECT_HAS(diff.out,
               "PalletTown.asm:23: PalletTown:12,12: the standing NPC 'PALLETTOWN_FISHER'");
}

/* Whether some sphere has the map, or a trigger that gives the name. */
static bool spheres_hold(const json_t *report, const char *kind, const char *target)
{
    const char *quoted = format("\"%s\"", target);
    const json_t *spheres = json_object_get(report, "spheres");
    bool found = false;
    for (size_t i = 0; i < json_array_size(spheres); i++) {
        const char *key = g_str_equal(kind, "map") ? "maps" : "triggers";
        found |=
            strstr(json_compact(json_object_get(json_array_get(spheres, i), key)), quoted) != NULL;
    }
    return found;
}

static void the_story_needs_what_a_randomisers_logic_says(void)
{
    const char *without = "";
    const json_t *report = NULL;
    for (char **row = corpus_rows("expected/gen1/progress-red.tsv"); *row; row++) {
        char **fields = fields_of(*row, "\t");
        bool whole = g_str_equal(fields[0], "-");
        if (!g_str_equal(fields[0], without))
            report = parse_json(run("mapc progress '%s' --preset pokered --format json %s%s", red(),
                                    whole ? "" : "--without ", whole ? "" : fields[0])
                                    .out);
        without = fields[0];
        if (whole)
            EXPECT_TEXT(json_string_value(json_object_get(report, "verdict")), "safe");
        EXPECT_TEXT(format("%s %s %s", without, fields[2],
                           spheres_hold(report, fields[1], fields[2]) ? "yes" : "no"),
                    format("%s %s %s", without, fields[2], fields[3]));
    }
}

static void the_only_errors_are_the_known_soft_locks(void)
{
    EXPECT_TEXT(errors_under(""), "soft-lock ViridianCity 6,13\nsoft-lock CeladonCity 14,10\n");
    EXPECT_TEXT(errors_under("--with cut"), "soft-lock CeladonCity 14,10\n");
    EXPECT_TEXT(errors_under("--npc-rules gen1-yellow"), "");
    /* The Japanese games have these same rooms. */
    EXPECT_TEXT(errors_under("--npc-rules gen1-jp"), "soft-lock CeladonCity 14,10\n"
                                                     "soft-lock CeruleanMart 0,2\n"
                                                     "soft-lock RockTunnelPokecenter 0,3\n"
                                                     "soft-lock CeladonPokecenter 0,3\n"
                                                     "soft-lock CinnabarPokecenter 0,3\n"
                                                     "soft-lock SaffronMart 0,2\n"
                                                     "soft-lock SaffronMart 0,7\n");
}

static void the_report_is_short_and_points_at_the_walkers(void)
{
    Run result = run("cd '%s' && mapc check .", red());
    EXPECT_STATUS(result, 1);
    EXPECT_HAS(result.out, "data/maps/objects/ViridianCity.asm:29: error: ViridianCity:6,13: ");
    CU_ASSERT_TRUE(g_strv_length(split_lines(result.out)) < 175);
}

CORPUS_TEST_MAIN(TEST(each_of_the_usual_slips_gets_a_new_finding),
                 TEST(diff_names_the_lab_that_an_npc_seals),
                 TEST(the_story_needs_what_a_randomisers_logic_says),
                 TEST(the_only_errors_are_the_known_soft_locks),
                 TEST(the_report_is_short_and_points_at_the_walkers),
                 TEST(the_pallet_town_girl_drifts_north_and_sticks),
                 TEST(every_recorded_step_ends_where_it_did_in_the_emulator),
                 TEST(every_header_is_the_cartridges))
