/* Diagrams as people type, paste and save them. */
#include "diagram_import.h"
#include "glyph.h"
#include "harness.h"

#define ROOM " ###\n#._,T\n #+#\n"
#define ROOM_SHOWN " ### \n#._,T\n #+# \n"

static const char *messages;

static WorldMap *import_file(bool found)
{
    g_auto(Diags) diags = {0};
    WorldMap *map = import_diagram(&(Source){.path = "room.txt", .found = found}, &diags);
    messages = format_diags(&diags);
    return keep(map, (GDestroyNotify)world_map_free);
}

static WorldMap *import_text(const char *text, bool found)
{
    write_file("room.txt", text);
    return import_file(found);
}

static const char *shown(const char *text)
{
    write_file("room.txt", text);
    Run result = run("mapc show --plain room.txt");
    EXPECT_STATUS(result, 0);
    return result.out;
}

static void pasted_and_saved_forms_give_the_clean_map(void)
{
    const char *const forms[] = {
        ROOM,
        "\xEF\xBB\xBF ###\r\n#._,T\r\n #+#",
        "\u00A0###\u00A0 \u00A0\n#._\u200B,T \t\n\u2007#+#\n",
        "\n  \nThe inn, first floor\n\n" ROOM "\n\n",
        "# Town\n" ROOM,
        "=== Town ===\n" ROOM,
        "Town\n====\n" ROOM,
        "-----\n" ROOM "\n# is a wall\n. is a floor\n",
        "A room:\n...\n```text\n" ROOM "```\nMore words\n###\n",
        ROOM "```\n",
        " ###\r\r\n#._,T\r\r\n #+#\r\r\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        EXPECT_TEXT(shown(forms[i]), ROOM_SHOWN);
        CU_ASSERT_PTR_NOT_NULL(import_file(true));
        EXPECT_LACKS(messages, "warning");
    }
    EXPECT_TEXT(shown("#\u2026\u201C\u201D#\n"), "#...\"\"#\n");
}

static void each_line_that_is_left_out_gets_a_note(void)
{
    import_text(ROOM, true);
    EXPECT_TEXT(messages, "");
    import_text("Town\n====\n" ROOM "The end\n", true);
    const char *all = messages;
    import_text("A room:\n...\n```text\n" ROOM "[legend]\n```\nMore words\n", true);
    EXPECT_GOLDEN(format("%s\n%s", all, messages), "diagram/left-out.txt");
}

static void rows_and_columns_of_void_come_back(void)
{
    const char *text = "     \n     \n ### \n     \n#._,T\n     \n";
    EXPECT_TEXT(shown(text), text);
    text = "      \n #.#  \n #+#  \n";
    EXPECT_TEXT(shown(text), text);
    EXPECT_TEXT(shown("#.#  \n#+#  \n"), "#.#\n#+#\n");
    EXPECT_TEXT(shown("      \n #.#  \n #+# \n"), " #.#\n #+#\n");
}

static void every_glyph_comes_back(void)
{
    const char *row = "", *expected = "";
    for (size_t i = 0; i < glyph_count; i++) {
        row = format("%s%c", row, glyphs[i].letter);
        expected = format("%s%c", expected, glyphs[i].letter == ':' ? '.' : glyphs[i].letter);
    }
    EXPECT_TEXT(shown(row), format("%s\n", expected));
}

static void hidden_floors_follow_their_neighbours(void)
{
    const WorldMap *map = import_text("Title\n,\"\"#.D,#_~_#+G,\n", false);
    const int layers[] = {2, 2, 2, 0, 1, 3, 2, 0, 3, 1, 3, 0, 17, 3, 2};
    for (int x = 0; x < map->width; x++)
        EXPECT_INT(world_cell(map, x, 0)->layer, layers[x]);
    EXPECT_TEXT(g_ptr_array_index(map->abilities, world_cell(map, 13, 0)->needs - 1), "key");
    EXPECT_INT(world_cell_loc(map, 0).line, 2);
}

static void other_texts_in_a_folder_are_passed_over(void)
{
    const char *const texts[] = {
        "",
        "Thanks for playing.\n",
        "Credits\n=======\n\nArt by us.\n",
        "##########\n\nCopy it freely.\n",
        "##########\n# Readme #\n##########\n\nCopy it freely.\n",
        "add_executable(game\n    main.c\n)\nadd_test(game\n)\n",
        "1,2,3\n4,5,6\n",
        "0.1.0\n",
        "It works (with \"git\n add\").\n",
        "Runs on:\n * Linux.\n * MSYS.\n",
        "\xE9\xF9\xF8\xE0, \xEC\xE9.\n",
        "Wait\n...\nfor it\n...\nand more\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        CU_ASSERT_PTR_NULL(import_text(texts[i], true));
        EXPECT_TEXT(messages, "");
    }
}

static void slips_are_reported_even_in_a_folder(void)
{
    const char *const texts[] = {"#xxx#\n#...#\n#...#\n#####\n",
                                 "####\n#.@#\n\t#.#\n#\u2588.#\n#\xA0.#\n",
                                 "xxxxx\n#...#\n##+##\n",
                                 "#...#\n##+##\nxxxxx\n",
                                 "```\n" ROOM "```\nThe cellar:\n```\n#.+\n```\n",
                                 ROOM "```\n" ROOM "```\n",
                                 "#.:+\n",
                                 "####\n#..#\n\n\n##+#\n",
                                 "####\n#.+#\n\nInn\n####\n#.+#\n"};
    const char *all = "";
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        import_text(texts[i], true);
        all = format("%s%s\n", all, messages);
    }
    EXPECT_GOLDEN(all, "diagram/slips.txt");
}

static void files_that_hold_no_map_say_why(void)
{
    const char *const makers[] = {
        "echo Only words",          "printf '\\377\\376#\\000'",
        "yes .# | head -n 70000",   "head -c 20000 /dev/zero | tr '\\000' .",
        "truncate -s 65M room.txt",
    };
    const char *all = "";
    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++) {
        run("%s > room.txt", makers[i]);
        CU_ASSERT_PTR_NULL(import_file(false));
        all = format("%s%s", all, messages);
    }
    import_file(true);
    EXPECT_GOLDEN(format("%s%s", all, messages), "diagram/no-map.txt");
}

TEST_MAIN(TEST(pasted_and_saved_forms_give_the_clean_map),
          TEST(each_line_that_is_left_out_gets_a_note), TEST(rows_and_columns_of_void_come_back),
          TEST(every_glyph_comes_back), TEST(hidden_floors_follow_their_neighbours),
          TEST(other_texts_in_a_folder_are_passed_over), TEST(slips_are_reported_even_in_a_folder),
          TEST(files_that_hold_no_map_say_why))
