/* The assembly reader: expressions, constants and blocks. */
#include "gen1_asm.h"
#include "harness.h"

static Gen1Asm *parse(const char *text, const Gen1Statement **statements)
{
    Diags *diags = keep(g_new0(Diags, 1), g_free);
    Gen1Asm *source = keep(gen1_asm_new(".", diags), (GDestroyNotify)gen1_asm_free);
    const Gen1Statement *first = gen1_asm_parse(source, "a.asm", keep(g_strdup(text), g_free));
    if (statements)
        *statements = first;
    EXPECT_INT(diags->count, 0);
    diags_clear(diags);
    return source;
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
        {"DEF(_RED) - def(_BLUE)", 1},
    };
    const Gen1Asm *source = parse("", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        EXPECT_TEXT(format("%s = %d", cases[i].text, gen1_asm_value_or(source, cases[i].text, 999)),
                    format("%s = %d", cases[i].text, cases[i].value));
}

static void what_is_no_number_has_no_value(void)
{
    const char *deep = format("%s1", (char *)keep(g_strnfill(100000, '('), g_free));
    const char *const cases[] = {"",   "1 2", "1.5",     "12a",        "1 / 0", "1 << 40",
                                 "(1", "$",   "BANK(x)", "$100000000", "1 +",   deep};
    const Gen1Asm *source = parse("", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        EXPECT_INT(gen1_asm_value_or(source, cases[i], 999), 999);
}

static void constants_count_as_their_macros_do(void)
{
    const Gen1Asm *source = parse("const_def 4, 2\nconst A\nconst_skip\nconst B\nconst_skip 2\n"
                                  "C EQU const_value\nconst_def\nconst_value = 3\nshift_const D\n"
                                  "DEF E = 5\nDEF E *= 1 + 1\nREDEF C EQU C + 1\n"
                                  "DEF F EQUS \"1\"\nDEF G = 1\nDEF G = UNKNOWN\n",
                                  NULL);
    const char *const names[] = {"A", "B", "C", "D", "E", "F", "G"};
    const int values[] = {4, 8, 15, 8, 10, -1, -1};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        EXPECT_INT(gen1_asm_value_or(source, names[i], -1), values[i]);
}

static void only_the_branches_taken_are_read(void)
{
    const Gen1Statement *statement;
    parse("IF 0\n IF UNKNOWN\n db 1\n ELSE\n db 2\n ENDC\n"
          "ELIF(1)\n db 3\nELIF 1\n db 4\nELSE\n db 5\nENDC\n"
          "MACRO? m\n IF \\1\n db 6\nENDM\n"
          "REPT 2\n db 7, \"a, b\", f(8, 9)\nENDR\nREPT 0\n db 10\nENDR\n",
          &statement);
    g_autoptr(GString) read = g_string_new(NULL);
    for (; statement->op; statement++)
        g_string_append_printf(read, "%d:%s|%s|%s ", statement->loc.line, gen1_arg(statement, 0),
                               gen1_arg(statement, 1), gen1_arg(statement, 2));
    EXPECT_TEXT(read->str, "8:3|| 19:7|a, b|f(8, 9) 19:7|a, b|f(8, 9) ");
}

static void local_labels_belong_to_the_label_above(void)
{
    const Gen1Statement *first;
    const Gen1Asm *source = parse("One: dw .x\n.x: db 1\nTwo::\n.x db 2\n", &first);
    EXPECT_TEXT(gen1_asm_label(source, ".x", first + 1)->args, "1");
    EXPECT_TEXT(gen1_asm_label(source, "Two.x", first + 1)->args, "2");
    CU_ASSERT_PTR_NULL(gen1_asm_label(source, ".y", first + 1));
}

TEST_MAIN(TEST(operators_bind_as_in_rgbds), TEST(what_is_no_number_has_no_value),
          TEST(constants_count_as_their_macros_do), TEST(only_the_branches_taken_are_read),
          TEST(local_labels_belong_to_the_label_above))
