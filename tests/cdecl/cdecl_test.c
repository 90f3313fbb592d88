/* C declarations, read without a compiler. */
#include "cdecl.h"
#include "harness.h"

static CDecls *read_c(const char *text)
{
    g_auto(Diags) diags = {0};
    CDecls *decls = keep(cdecl_new(), (GDestroyNotify)cdecl_free);
    write_file("a.h", text);
    CU_ASSERT_PTR_NOT_NULL(cdecl_read(decls, "a.h", &diags));
    return decls;
}

static const char *number(const CDecls *decls, const char *expression)
{
    int64_t value;
    return cdecl_number(decls, expression, &value) ? format("%" G_GINT64_FORMAT, value) : "none";
}

static void expressions_follow_the_rules_of_c(void)
{
    const CDecls *decls = read_c("#define A (1 << \\\r\n B) // 8\r#define B 3u\n#define F(x) 1\n");
    EXPECT_TEXT(number(decls, "A + 2 * 0x10 - 010 % 5"), "37");
    EXPECT_TEXT(number(decls, "A > B && !0 ? ~0b10 : 7"), "-3");
    EXPECT_TEXT(number(decls, "1 | 6 & 3 == 3"), "1");
    EXPECT_TEXT(number(decls, "F"), "none");
    EXPECT_TEXT(number(decls, "A B"), "none");
    EXPECT_TEXT(number(decls, "1 / 0"), "none");
    EXPECT_TEXT(number(decls, "1 << 64"), "none");
}

static void constants_that_never_end_have_no_value(void)
{
    const char *text = "#define LOOP LOOP\n#define X0 1\n";
    for (int i = 1; i <= 60; i++)
        text = format("%s#define X%d (X%d + X%d)\n", text, i, i - 1, i - 1);
    const CDecls *decls = read_c(text);
    EXPECT_TEXT(number(decls, "X4"), "16");
    EXPECT_TEXT(number(decls, "X60"), "none");
    EXPECT_TEXT(number(decls, "LOOP"), "none");
}

static void enumerators_count_on_and_comments_do_not(void)
{
    const CDecls *decls = read_c("enum Kind f(void) { return NO, NOR; }\n"
                                 "typedef enum __attribute__((packed)) {\n"
                                 "    A, // B,\n    C = (A + 5), /* D,\n */ E,\n} Kind;\n");
    EXPECT_TEXT(number(decls, "A * 100 + C * 10 + E"), "56");
    EXPECT_TEXT(number(decls, "B"), "none");
    EXPECT_TEXT(number(decls, "NOR"), "none");
    EXPECT_INT(cdecl_constant(decls, "E")->loc.line, 5);
}

static void an_if_keeps_the_arm_that_holds_or_every_arm_if_unknown(void)
{
    const CDecls *decls = read_c("#define ON 1\n"
                                 "#if !ON\n#define A 1\n#if 1\n#define A 2\n#endif\n"
                                 "#elif ON\n#define A 3\n#else\n#define B 4\n#endif\n"
                                 "#if ELSEWHERE\nint c = 5;\n#else\nint d = 6;\n#endif\n");
    EXPECT_TEXT(number(decls, "A"), "3");
    EXPECT_TEXT(number(decls, "B"), "none");
    EXPECT_TEXT(cdecl_variable(decls, "c")->value, "5");
    EXPECT_TEXT(cdecl_variable(decls, "d")->value, "6");
}

static void a_name_that_either_arm_defines_decides_no_later_if(void)
{
    const CDecls *decls = read_c("#ifdef ELSEWHERE\n#define NEW 1\n#else\n#define NEW 0\n#endif\n"
                                 "#if !NEW\nint a = 1;\n#else\nint b = 2;\n#endif\n");
    EXPECT_TEXT(number(decls, "NEW"), "1");
    CU_ASSERT_PTR_NOT_NULL(cdecl_variable(decls, "a"));
    CU_ASSERT_PTR_NOT_NULL(cdecl_variable(decls, "b"));
}

static void initialisers_come_apart_at_their_own_commas(void)
{
    const CDecls *decls =
        read_c("void f(void) { int local = 1; }\n"
               "const u16 ALIGNED(4) gAll[N = 1][16] = {\n"
               "    .art = INCBIN(\"a//b;}.png\", 2),\n    [KEY] = {1, 2},\n};\n");
    const CDecl *all = cdecl_variable(decls, "gAll");
    CU_ASSERT_PTR_NULL(cdecl_variable(decls, "local"));
    EXPECT_INT(all->loc.line, 2);
    g_autoptr(GHashTable) members = cdecl_members(all->value);
    EXPECT_TEXT(g_hash_table_lookup(members, "KEY"), "{1, 2}");
    EXPECT_TEXT(keep(cdecl_first_string(g_hash_table_lookup(members, "art")), g_free),
                "a//b;}.png");
}

TEST_MAIN(TEST(expressions_follow_the_rules_of_c), TEST(constants_that_never_end_have_no_value),
          TEST(enumerators_count_on_and_comments_do_not),
          TEST(an_if_keeps_the_arm_that_holds_or_every_arm_if_unknown),
          TEST(a_name_that_either_arm_defines_decides_no_later_if),
          TEST(initialisers_come_apart_at_their_own_commas))
