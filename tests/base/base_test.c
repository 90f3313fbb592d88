/* Diagnostics, words, paths and threads. */
#include "file.h"
#include "harness.h"
#include "name_index.h"
#include "parallel.h"
#include "text.h"

static void repeats_are_printed_once_and_escapes_are_disarmed(void)
{
    g_auto(Diags) diags = {0};
    for (int i = 0; i < 2; i++) {
        diag_error(&diags, loc_at("a.tmx", 3), "code", "bad '%s'", "\033[2J\xC2\x9B\u00A9");
        diag_help(&diags, "mend it");
    }
    EXPECT_TEXT(format_diags(&diags),
                "a.tmx:3: error: bad '\\x1b[2J\\x9b\u00A9' [code]\n  help: mend it\n");
}

static void slips_get_a_suggestion_and_strangers_a_list(void)
{
    const char *const keys[] = {"sources", "preset", "rules", NULL};
    EXPECT_INT(text_lookup(" Preset ", keys), 1);
    EXPECT_TEXT(keep(text_suggest("soucres", keys), g_free), "did you mean 'sources'?");
    EXPECT_TEXT(keep(text_suggest("zebra", keys), g_free), "choose from: sources, preset, rules");
}

static void references_survive_backslashes_and_letter_case(void)
{
    write_file("game/Art/Tiles.png", "");
    write_file("game/maps/a.tmx", "");
    EXPECT_TEXT(file_resolve("game/maps", "..\\art\\TILES.PNG"), "game/Art/Tiles.png");
    EXPECT_TEXT(file_resolve(".", "../x/./y"), "../x/y");
    EXPECT_TEXT(file_resolve("game", "/no/../where"), "/where");
}

static void text_loses_its_bom_and_splits_at_any_line_end(void)
{
    g_auto(Diags) diags = {0};
    write_file("a.txt", "\xEF\xBB\xBFone\r\ntwo\rthree\n");
    char *cursor = keep(file_read_text("a.txt", (Loc){0}, &diags), g_free);
    EXPECT_TEXT(file_next_line(&cursor), "one");
    EXPECT_TEXT(file_next_line(&cursor), "two");
    EXPECT_TEXT(file_next_line(&cursor), "three");
    CU_ASSERT_PTR_NULL(file_next_line(&cursor));
}

static void unreadable_files_say_why(void)
{
    g_auto(Diags) diags = {0};
    write_bytes("wide.txt", "\xFF\xFE#\0", 4);
    run("truncate -s 257M huge.txt; mkdir folder");
    const char *paths[] = {"absent.txt", "folder", "huge.txt", "wide.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        CU_ASSERT_PTR_NULL(file_read_text(paths[i], (Loc){0}, &diags));
    EXPECT_GOLDEN(format_diags(&diags), "base/unreadable.txt");
}

static void note_index(void *context, size_t index, Diags *diags)
{
    diag_note(diags, loc_at(context, (int)index), "index", "met");
}

static void threads_report_in_index_order(void)
{
    g_auto(Diags) diags = {0};
    parallel_for(100, 4, note_index, "file", &diags);
    EXPECT_INT(diags.count, 100);
    for (size_t i = 0; i < diags.count; i++)
        EXPECT_INT(diags.items[i].loc.line, i);
}

static void patterns_are_the_shells_in_any_letter_case(void)
{
    static const char *const fitting[][2] = {
        {"*", ""},         {"t?wn*", "Town_2"}, {"caf?", "CAFÉ"},
        {"[a-m]*", "Inn"}, {"*[!0-9]", "r1b"},  {"*a*b", "aaabab"},
        {"[]x]", "]"},     {"[a-]", "-"},       {"inn [1]", "inn [1]"},
        {"a[", "a["}};
    static const char *const others[][2] = {{"", "a"},          {"?", ""},
                                            {"[a-m]*", "town"}, {"*[!0-9]", "r1"},
                                            {"*a*b", "aaaba"},  {"a.b", "axb"}};
    for (size_t i = 0; i < G_N_ELEMENTS(fitting); i++)
        EXPECT_TEXT(text_matches(fitting[i][0], fitting[i][1]) ? "" : fitting[i][0], "");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        EXPECT_TEXT(text_matches(others[i][0], others[i][1]) ? others[i][1] : "-", "-");
}

static void pasted_spaces_become_plain(void)
{
    char text[] = "a\u00A0\u00A0à\u00A9\u00A0";
    EXPECT_TEXT(text_plain_spaces(text), "a  à\u00A9 ");
}

static void a_path_can_be_given_from_any_folder(void)
{
    static const char *const cases[][3] = {{"/a/b", "/a/b/c", "c"},
                                           {"/a/b/", "/a/bc", "../bc"},
                                           {"/", "/a", "a"},
                                           {"/a", "/", ".."},
                                           {"x", "./x/", "."}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        EXPECT_TEXT(keep(file_relative(cases[i][0], cases[i][1]), g_free), cases[i][2]);
}

static void the_closest_of_many_names_is_found(void)
{
    const char *names[1002] = {[1000] = "Cave"};
    for (int i = 0; i < 1000; i++)
        names[i] = format("house_%03d", 999 - i);
    g_autoptr(NameIndex) index = name_index_new(names);
    EXPECT_TEXT(name_index_closest(index, "huose_417"), "house_417");
    EXPECT_TEXT(name_index_closest(index, "HOUSE_41"), "house_941"); /* The first of the nearest. */
    EXPECT_TEXT(name_index_closest(index, "hose__417x"), "house_417");
    EXPECT_TEXT(name_index_closest(index, "cav"), "Cave");
    CU_ASSERT_PTR_NULL(name_index_closest(index, "inn"));
    CU_ASSERT_PTR_NULL(name_index_closest(index, ""));
}

/* './dev package windows' is too slow for every change, so this stands guard. */
static void no_source_uses_what_windows_lacks(void)
{
    const char *headers = "<(sys/[a-z]*|dirent|fnmatch|glib-unix|poll|pthread|termios|unistd)\\.h>";
    const char *calls = "\\b(fopen|getline|realpath|g_build_filename|g_canonicalize_filename)\\(";
    EXPECT_TEXT(
        run("cd \"$SOURCE\"; grep -rnE --include='*.[ch]' --exclude='os_*.c' -e '%s' -e '%s'"
            " compiler formats",
            headers, calls)
            .out,
        "");
}

TEST_MAIN(TEST(no_source_uses_what_windows_lacks), TEST(the_closest_of_many_names_is_found),
          TEST(patterns_are_the_shells_in_any_letter_case), TEST(pasted_spaces_become_plain),
          TEST(a_path_can_be_given_from_any_folder),
          TEST(repeats_are_printed_once_and_escapes_are_disarmed),
          TEST(slips_get_a_suggestion_and_strangers_a_list),
          TEST(references_survive_backslashes_and_letter_case),
          TEST(text_loses_its_bom_and_splits_at_any_line_end), TEST(unreadable_files_say_why),
          TEST(threads_report_in_index_order))
