/* Every code that the source can report is in a golden file, and has a row in docs/messages.md. */
#include <string.h>

#include "finding.h"
#include "harness.h"
#include "messages.h"

/* A call that makes a diagnostic, with its third argument as the first group. */
static const char call_pattern[] =
    "(?<!bool |void )\\bdiag_(?:error|warning|note|skipped)\\((?&arg),(?&arg),((?&arg)),"
    "(?(DEFINE)(?<arg>(?:[^,(){}\"]++|\"(?:[^\"\\\\]|\\\\.)*+\"|[({](?:(?&arg)|,)*+[)}])++))";

static void expect_known_code(const char *golden, const char *code)
{
    const char *not_in_a_golden_file = strstr(golden, format(" [%s]\n", code)) ? "" : code;
    EXPECT_TEXT(not_in_a_golden_file, "");
    if (!*message_help(code).meaning)
        EXPECT_TEXT(format("docs/messages.md has no row for %s", code), "");
}

static const char *read_golden(void)
{
    return run("find \"$SOURCE/tests/golden\" -type f -exec cat {} +").out;
}

static void each_diagnostic(void)
{
    const char *golden = read_golden();
    const char *source =
        run("cd \"$SOURCE\"; find compiler formats -name '*.c' -exec cat {} +").out;
    g_autoptr(GRegex) call = g_regex_new(call_pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int calls = 0;
    for (g_regex_match(call, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), calls++) {
        g_autofree char *argument = g_match_info_fetch(match, 1);
        g_auto(GStrv) parts = g_strsplit(argument, "\"", -1);
        if (!parts[1]) /* Only a code that is passed on may hide from this search. */
            EXPECT_HAS(argument, "->code");
        for (guint i = 1; i < g_strv_length(parts); i += 2)
            expect_known_code(golden, parts[i]);
    }
    Run plain = run(
        "cd \"$SOURCE\"; grep -rhoE --include='*.c' "
        "'(bool |void )?diag_(error|warning|note|skipped)\\(' compiler formats | grep -c ^diag");
    EXPECT_TEXT(format("%d\n", calls), plain.out);
}

static void each_finding(void)
{
    const char *golden = read_golden();
    for (const char *const *code = finding_codes; code < &finding_codes[FINDING_INPUT]; code++)
        expect_known_code(golden, *code);
}

static void each_row_is_of_one_code_that_the_source_has(void)
{
    const char *source =
        run("cd \"$SOURCE\"; find compiler formats -name '*.c' -exec cat {} +").out;
    for (const char *const *code = message_codes(); *code; code++) {
        if (!strstr(source, format("\"%s\"", *code)))
            EXPECT_TEXT(format("remove the row for %s from docs/messages.md", *code), "");
        if (g_strv_contains(code + 1, *code))
            EXPECT_TEXT(format("docs/messages.md has two rows for %s", *code), "");
    }
}

TEST_MAIN(TEST(each_diagnostic), TEST(each_finding),
          TEST(each_row_is_of_one_code_that_the_source_has))
