/* The RGBDS preprocessor, against what rgbasm(5) says of each feature. */
#include "harness.h"
#include "rgbds.h"

static RgbdsFileKind kind_by_name(const char *relative)
{
    return g_str_has_prefix(relative, "defs") ? RGBDS_DEFINITIONS : RGBDS_DATA;
}

static bool is_row(const char *op)
{
    return g_str_equal(op, "row");
}

static void ignore(G_GNUC_UNUSED Rgbds *source, G_GNUC_UNUSED const RgbdsStatement *statement)
{
}

static Rgbds *parse(const char *text, const RgbdsStatement **statements)
{
    static const RgbdsDialect dialect = {kind_by_name, is_row, ignore};
    Diags *diags = keep(g_new0(Diags, 1), g_free);
    Rgbds *source = keep(rgbds_new(".", &dialect, diags), (GDestroyNotify)rgbds_free);
    write_file("a.asm", text);
    const RgbdsStatement *first = rgbds_read(source, "a.asm");
    if (statements)
        *statements = first;
    return source;
}

/* The value of every argument of every `db`, once the whole text has been read; then messages. */
static const char *bytes_of(const char *text)
{
    const RgbdsStatement *at;
    Rgbds *source = parse(text, &at);
    GString *out = g_string_new(NULL);
    for (; at->op; at++)
        for (int i = 0; rgbds_is(at, "db") && i < at->count; i++)
            g_string_append_printf(out, "%d ", rgbds_value_or(source, at, rgbds_arg(at, i), 999));
    for (size_t i = 0; i < source->diags->count; i++)
        g_string_append_printf(out, "[%s] ", source->diags->items[i].code);
    diags_clear(source->diags);
    return g_strchomp((char *)keep_text(out));
}

static void operators_bind_as_in_rgbds(void)
{
    static const struct {
        const char *text;
        int value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"1 + 1 << 2", 5},
        {"2 + 1 & 1", 3},
        {"1 | 2 ^ 1", 2},
        {"-7 / 2", -4},
        {"-7 % 4", 1},
        {"-8 >> 1", -4},
        {"(1 + 2) * +3", 9},
        {"~0", -1},
        {"!0 && 1 || 0", 1},
        {"1 == 1 && 2 != 2", 0},
        {"(1 < 2) + (2 <= 2)", 2},
        {"(1 > 2) + (2 >= 2)", 1},
        {"%1_01 + 0b10 + $fF", 262},
        {"HIGH($1234) + low($1234)", 70},
        {"$ffffffff", -1},
        {"$7fffffff + 1 < 0", 1},
        {"DEF(_RS) - def(_BLUE)", 1},
        {"&17 + 0o10 + 0X10", 39},
        {"2 ** 3 ** 2", 512},
        {"-2 ** 2", -4},
        {"-1 >>> 28", 15},
        {"1 << 40", 0},
        {"8 << -1", 4},
        {"`01012323", 0x0F55},
        {"BITWIDTH(5) + TZCOUNT(8)", 6},
        {"MUL(2.5, 4.0) / 1.0", 10},
        {"789.25q8", 0x31540},
        {"SIN(0.25)", 65536},
        {"DEF(X) && X", 0},
        {"X || 1", 1},
        {"ISCONST(X)", 0},
        {"\"a\" ++ \"b\" === STRLWR(\"AB\")", 1},
        {"STRCMP(STRSLICE(\"abcd\", 1, -1), STRSUB(\"abcd\", 2, 2))", 0},
        {"STRFIND(\"abab\", \"b\") + STRRFIND(\"abab\", \"b\") + STRIN(\"ab\", \"b\")", 6},
        {"STRFMT(\"%#05b %+d %-3x|%%\", 2, 7, 10) === \"%0010 +7 a  |%\"", 1},
        {"STRLEN(STRRPL(#\"a\\n\", \"a\", \"é\"))", 3},
    };
    Rgbds *source = parse("", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        EXPECT_TEXT(
            format("%s = %d", cases[i].text, rgbds_value_or(source, NULL, cases[i].text, 999)),
            format("%s = %d", cases[i].text, cases[i].value));
}

static void what_is_no_number_has_no_value(void)
{
    const char *deep = format("%s1", (char *)keep(g_strnfill(100000, '('), g_free));
    const char *const cases[] = {"",   "1 2", "'A'",     "12a",        "1 / 0", "2 ** -1",
                                 "(1", "$",   "BANK(x)", "$100000000", "1 +",   deep};
    Rgbds *source = parse("", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        EXPECT_INT(rgbds_value_or(source, NULL, cases[i], 999), 999);
}

static void a_symbol_has_the_value_that_it_had_at_the_line(void)
{
    EXPECT_TEXT(bytes_of("DEF x = 1\ndb x\nDEF x += 2\ndb x\nDEF x <<= 1\ndb x\n"), "1 3 6");
    EXPECT_TEXT(bytes_of("DEF K EQU 1\ndb K\nREDEF K EQU 2\ndb K\nPURGE K\nDEF K EQU 3\n"), "1 2");
    EXPECT_TEXT(bytes_of("db LATER\nEXPORT DEF LATER EQU 4\n"), "4");
    EXPECT_TEXT(bytes_of("OLD EQU 5\nv = 6\nv SET v + 1\ndb OLD, v\n"), "5 7");
    EXPECT_TEXT(bytes_of("DEF g = 1\nDEF g = BANK(x)\ndb g\n"), "999");
    EXPECT_TEXT(bytes_of("RSSET 2\nDEF a1 RW 1\nDEF a2 RB\nDEF a3 RL 2\ndb a1, a2, a3, _RS\n"
                         "RSRESET\ndb _RS\n"),
                "2 4 5 13 0");
}

static void def_knows_every_kind_of_symbol(void)
{
    EXPECT_TEXT(bytes_of("DEF S EQUS \"x\"\nMACRO m\nENDM\nLabel:\nDEF N EQU BANK(Label)\n"
                         "db DEF(S), DEF(m), DEF(Label), DEF(N), DEF(other)\n"
                         "PURGE S, N\nIF DEF(S) || DEF(N)\ndb 7\nENDC\n"),
                "1 1 1 1 0");
}

static void string_constants_and_interpolations_are_pasted_in(void)
{
    EXPECT_TEXT(
        bytes_of("DEF PAIR EQUS \"1, 2\"\ndb PAIR\nREDEF PAIR EQUS \"{PAIR} + 1\"\ndb PAIR * 2\n"),
        "1 2 1 4");
    EXPECT_TEXT(bytes_of("DEF n = 10\nDEF V_{d:n} EQU 3\nDEF W{02x:n} EQU 4\nDEF p EQUS \"n\"\n"
                         "db V_10, W0a, {n}, {d:{p}}\n"),
                "3 4 10 10");
    EXPECT_TEXT(bytes_of("DEF two EQUS \"db 1\\ndb\"\n two 2\n"), "1 2");
    EXPECT_TEXT(bytes_of("DEF loop EQUS \"loop\"\ndb loop\n"), "[limit]");
}

static void macros_are_expanded_unless_they_are_kept(void)
{
    EXPECT_TEXT(bytes_of("MACRO m\n db \\1 * 3, _NARG, \\<-1>\nENDM\n m 1 + 2, 9\n"), "7 2 9");
    EXPECT_TEXT(bytes_of("each: MACRO\nREPT _NARG\n db \\1\n SHIFT\nENDR\nENDM\n"
                         "MACRO? outer\n each \\#\n db _NARG\nENDM\n outer? 4, 5\n"),
                "4 5 2");
    EXPECT_TEXT(bytes_of("MACRO m\nDEF x\\@ EQU \\1\n db x\\@\nENDM\n m 1\n m 2\n"), "1 2");
    EXPECT_TEXT(bytes_of("MACRO row\n db 1\nENDM\n row\n"), "");
    EXPECT_TEXT(bytes_of("MACRO m\n m\nENDM\n m\n"), "[limit]");

    const RgbdsStatement *first;
    parse("MACRO m\n row \\1\\, 2\nENDM\n\n m 1\n", &first);
    EXPECT_INT(first->loc.line, 5);
}

static void loops_run_until_they_end_or_break(void)
{
    EXPECT_TEXT(bytes_of("FOR v, 4, 15, 5\n db v\n DEF v *= 2\nENDR\n db v\n"), "4 9 14 19");
    EXPECT_TEXT(bytes_of("FOR v, 3, 0, -1\n db v\nENDR\n"), "3 2 1");
    EXPECT_TEXT(bytes_of("DEF x = 0\nREPT 3\n IF x != 1\n db x\n ENDC\n DEF x += 1\nENDR\n"),
                "0 2");
    EXPECT_TEXT(bytes_of("REPT 2\nFOR v, 9\n IF v == 2\n BREAK\n ENDC\n db v\nENDR\nENDR\n db v\n"),
                "0 1 0 1 2");
}

static void a_condition_with_no_known_value_is_never_guessed(void)
{
    EXPECT_TEXT(bytes_of("IF @ > 1\n db 1\nELSE\n db 2\nENDC\n"), "[unknown-condition]");
    EXPECT_TEXT(bytes_of("REPT COUNT\n db 1\nENDR\n"), "[unknown-condition]");
    write_file("defs.asm", "IF @ > 1\nDEF FLAG EQU 1\nENDC\n");
    EXPECT_TEXT(bytes_of("INCLUDE \"defs\" ++ \".asm\"\n"), "");
    EXPECT_TEXT(bytes_of("INCLUDE \"defs.asm\"\nIF DEF(FLAG)\nENDC\n"), "[unknown-condition]");
    EXPECT_TEXT(bytes_of("IF 1\nFAIL \"no\"\nENDC\n"), "[bad-assembly]");
}

static void comments_and_strings_hide_each_other(void)
{
    EXPECT_TEXT(bytes_of("db STRLEN(\"a;\\\"b\") ; \"\n: db 1, /* ;\n */ 2, \\ ; c\r\n 3 :: db 4\n"
                         "db STRLEN(\"\"\"a\n\"b\"\"\")\n"),
                "4 1 2 3 4 4");
}

static void only_the_branches_taken_are_read(void)
{
    const RgbdsStatement *statement;
    parse("IF 0\n IF UNKNOWN\n db 1\n ELSE\n db 2\n ENDC\n"
          "ELIF(1)\n db 3\nELIF 1\n db 4\nELSE\n db 5\nENDC\n"
          "MACRO? m\n IF \\1\n db 6\nENDM\n"
          "REPT 2\n db 7, \"a, b\", f(8, 9)\nENDR\nREPT 0\n db 10\nENDR\n",
          &statement);
    g_autoptr(GString) read = g_string_new(NULL);
    for (; statement->op; statement++)
        g_string_append_printf(read, "%d:%s|%s|%s ", statement->loc.line, rgbds_arg(statement, 0),
                               rgbds_arg(statement, 1), rgbds_arg(statement, 2));
    EXPECT_TEXT(read->str, "8:3|| 19:7|\"a, b\"|f(8, 9) 19:7|\"a, b\"|f(8, 9) ");
}

static void local_labels_belong_to_the_label_above(void)
{
    const RgbdsStatement *first;
    Rgbds *source = parse("One: dw .x\n.x: db 1\nTwo::\n.x db 2\n", &first);
    EXPECT_TEXT(rgbds_label(source, ".x", first + 1)->args, "1");
    EXPECT_TEXT(rgbds_label(source, "Two.x", first + 1)->args, "2");
    CU_ASSERT_PTR_NULL(rgbds_label(source, ".y", first + 1));
}

TEST_MAIN(TEST(operators_bind_as_in_rgbds), TEST(what_is_no_number_has_no_value),
          TEST(a_symbol_has_the_value_that_it_had_at_the_line),
          TEST(def_knows_every_kind_of_symbol),
          TEST(string_constants_and_interpolations_are_pasted_in),
          TEST(macros_are_expanded_unless_they_are_kept), TEST(loops_run_until_they_end_or_break),
          TEST(a_condition_with_no_known_value_is_never_guessed),
          TEST(comments_and_strings_hide_each_other), TEST(only_the_branches_taken_are_read),
          TEST(local_labels_belong_to_the_label_above))
