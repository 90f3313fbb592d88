/* The man page, docs/commands.md and the shells' completions know what --help knows. */
#include <stdio.h>
#include <string.h>

#include "harness.h"

#define MANUAL BUILD_DIR "/compiler/install/manual"
#define OPTION "--[a-z][-a-z]*"

static char **commands(void)
{
    return split_lines(run("mapc --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\).*/\\1/p'").out);
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The words of `text` in order, after `label`, so that a failure says what was compared. */
static const char *sorted(const char *label, const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_auto(GStrv) words = g_regex_split_simple("[\\s,]+", trimmed, 0, 0);
    qsort(words, g_strv_length(words), sizeof *words, compare_words);
    return format("%s: %s", label, (char *)keep(g_strjoinv(" ", words), g_free));
}

static const char *options_of(const char *command)
{
    return run("mapc %s --help | sed -En 's/^  (-., )?(" OPTION ").*/\\2/p'", command).out;
}

/* `page` prints a line "= COMMAND, COMMAND" before the lines "--option" of those commands. */
static void expect_every_option(const char *page)
{
    char **command = commands();
    CU_ASSERT_PTR_NOT_NULL(*command);
    for (; *command; command++) {
        Run listed = run("%s | awk '/^=/ { on = / %s(,|$)/; next } on'", page, *command);
        EXPECT_TEXT(sorted(*command, format("--help %s", listed.out)),
                    sorted(*command, options_of(*command)));
    }
}

static void the_man_page_has_every_command_and_option(void)
{
    const char *page = run("sed 's/\\\\-/-/g' '" MANUAL "/mapc.1'").out;
    for (char **command = commands(); *command; command++) {
        EXPECT_HAS(page, format("\n.SS %s ", *command));
        for (char **option = split_lines(options_of(*command)); *option; option++)
            if (!g_str_equal(*option, "--help"))
                EXPECT_HAS(page, format("\\fB%s\\fP", *option));
    }
}

static void the_reference_has_every_command_and_option(void)
{
    expect_every_option("sed -En 's/^### Options of/=/p; s/^\\| `(" OPTION ").*/\\1/p'"
                        " \"$SOURCE/docs/commands.md\"");
    for (char **command = commands(); *command; command++)
        EXPECT_HAS(read_file(SOURCE_DIR "/docs/commands.md", NULL),
                   format("\n| `mapc %s ", *command));
}

/* What mapc offers when it refuses an option's value, or NULL if it takes any. */
static const char *choices_of(const char *command, const char *option)
{
    if (g_str_equal(option, "--map") || g_str_equal(option, "--with")) /* These are the game's. */
        return NULL;
    Run refusal = run("mapc %s --help | grep -qe %s= && mapc %s %s=zzzzzz room.txt </dev/null",
                      command, option, command, option);
    const char *list = strstr(refusal.err, "choose from: ");
    return list ? split_lines(list + strlen("choose from: "))[0] : NULL;
}

/* Asks a shell for the completions of each line of the file "lines". */
static void expect_completions(const char *shell, const GPtrArray *wanted)
{
    Run offered = run("%s \"$SOURCE/tests/manual/complete.%s\" '" MANUAL "/mapc.%s'"
                      " <lines",
                      shell, shell, shell);
    EXPECT_TEXT(offered.err, "");
    char **asked = split_lines(read_file("lines", NULL)), **answers = split_lines(offered.out);
    if (!EXPECT_INT(g_strv_length(answers), wanted->len))
        return;
    for (guint i = 0; i < wanted->len; i++) {
        const char *label = format("mapc.%s, after '%s'", shell, asked[i]);
        EXPECT_TEXT(sorted(label, answers[i]), sorted(label, wanted->pdata[i]));
    }
}

static void the_shells_complete_commands_options_and_values(void)
{
    write_file("room.txt", "####\n#.+#\n####\n");
    g_autoptr(GString) lines = g_string_new("mapc \n");
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(wanted, keep(g_strjoinv(" ", commands()), g_free));
    for (char **command = commands(); *command; command++) {
        const char *options = options_of(*command);
        g_string_append_printf(lines, "mapc %s --\n", *command);
        g_ptr_array_add(wanted, (void *)options);
        for (char **option = split_lines(options); *option; option++) {
            bool is_new = g_hash_table_add(tried, *option) || g_str_equal(*option, "--format");
            const char *choices = is_new ? choices_of(*command, *option) : NULL;
            if (choices) {
                g_string_append_printf(lines, "mapc %s %s \n", *command, *option);
                g_ptr_array_add(wanted, (void *)choices);
            }
        }
    }
    EXPECT_HAS(lines->str, "mapc build --emit \n");

    write_file("lines", lines->str);
    expect_completions("bash", wanted);
    expect_completions("zsh", wanted);
    expect_completions("fish", wanted);
}

static void help_is_plain_in_any_locale(void)
{
    EXPECT_HAS(run("LC_ALL=C mapc build --help").out, "mapc build [OPTION...] [SOURCE...]\n");
}

/* A missing shell skips the whole program, so that CTest says so. */
static int run_with_shells(const Test *tests, size_t count, int argc, char **argv)
{
    g_autofree char *zsh = g_find_program_in_path("zsh"), *fish = g_find_program_in_path("fish");
    if (zsh && fish)
        return run_tests(tests, count, argc, argv);
    puts("skipped: this needs zsh and fish");
    return TEST_SKIPPED;
}

TEST_MAIN_WITH(run_with_shells, TEST(the_man_page_has_every_command_and_option),
               TEST(the_reference_has_every_command_and_option),
               TEST(the_shells_complete_commands_options_and_values),
               TEST(help_is_plain_in_any_locale))
