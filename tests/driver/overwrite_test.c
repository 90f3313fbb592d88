/* mapc replaces and deletes only what is its own. */
#include "folders.h"

#define BUILD "mapc build --emit ascii,report "

static void a_users_file_with_an_outputs_name_stops_the_build(void)
{
    write_rooms("maps", 2, ROOM);
    write_file("out/atlas.txt", "mine");
    write_file("out/ascii/room1.txt", "mine too");
    run("cp -r out before");
    EXPECT_GOLDEN(TRANSCRIPT(2, BUILD "maps --depfile maps.d"), "driver/would-overwrite.txt");
    EXPECT_SAME_FOLDERS("out", "before");
    EXPECT_STATUS(run("test -e maps.d"), 1);
    EXPECT_STATUS(run(BUILD "maps --force && " BUILD "maps -o fresh"), 0);
    EXPECT_SAME_FOLDERS("out", "fresh");
}

static void so_does_an_output_that_was_edited(void)
{
    write_rooms("maps", 1, ROOM);
    run(BUILD "maps; echo notes >> out/atlas.txt");
    EXPECT_STATUS(run(BUILD "maps"), 2);
    EXPECT_HAS(read_file("out/atlas.txt", NULL), "notes");
}

static void but_not_one_that_was_cut_short_or_whose_list_was_lost(void)
{
    write_rooms("maps", 1, ROOM);
    run(BUILD "maps; cp -r out whole; rm out/.mapc-outputs; truncate -s 9 out/atlas.txt");
    EXPECT_STATUS(run(BUILD "maps"), 0);
    EXPECT_SAME_FOLDERS("out", "whole");
}

static void a_folder_that_the_first_release_wrote_is_ours(void)
{
    write_rooms("maps", 1, ROOM);
    run(BUILD "maps; sed -i '/^from /d' out/.mapc-outputs");
    write_rooms("maps", 1, OTHER_ROOM);
    EXPECT_STATUS(run(BUILD "maps"), 0);
}

static void a_depfile_or_baseline_replaces_only_its_like(void)
{
    write_rooms("maps", 1, ROOM);
    write_rooms("other", 1, ROOM);
    const char *const commands[] = {BUILD "%s --depfile file %s",
                                    "mapc check %s --write-baseline file %s"};
    const char *const strangers[] = {"todo: water the plants\n", "all: \\\n a\n\tcc a\n",
                                     "{\"findings\": []}"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(strangers); j++) {
            write_file("file", strangers[j]);
            EXPECT_STATUS(run(commands[i], "maps", ""), 2);
            EXPECT_TEXT(read_file("file", NULL), strangers[j]);
        }
        EXPECT_STATUS(run(commands[i], "maps", "--force"), 0);
        EXPECT_STATUS(run(commands[i], "other", ""), 0);
        write_file("file", "");
        EXPECT_STATUS(run(commands[i], "maps", ""), 0);
    }
    EXPECT_STATUS(run(BUILD "maps --force --depfile maps/room0.txt"), 2);
}

static void a_report_does_not_replace_itself_as_the_baseline(void)
{
    write_rooms("maps", 1, ROOM);
    run(BUILD "maps; cp -r out before");
    EXPECT_STATUS(run(BUILD "maps --baseline ./out/report.json"), 2);
    EXPECT_SAME_FOLDERS("out", "before");
    EXPECT_STATUS(run("mapc build maps --emit pack --baseline out/report.json"), 0);
}

static void one_map_or_another_project_deletes_nothing(void)
{
    write_rooms("a/maps-src", 3, ROOM);
    write_file("b/maps-src/inn.txt", ROOM);
    run("cd a; " BUILD "-o ../out; " BUILD "maps-src/room0.txt -o ../out; cd ../b; " BUILD
        "-o ../out");
    EXPECT_TEXT(run("ls out/ascii").out, "inn.txt\nroom0.txt\nroom1.txt\nroom2.txt\n");
    run("rm a/maps-src/room1.txt; " BUILD "./a/maps-src/");
    EXPECT_TEXT(run("ls out/ascii").out, "inn.txt\nroom0.txt\nroom2.txt\n");
}

static void maps_in_a_folder_that_has_held_outputs_are_found(void)
{
    write_file("maps/inn.txt", ROOM);
    write_file("maps/east/cave.txt", ROOM);
    for (int round = 0; round < 2; round++)
        EXPECT_HAS(run(BUILD "maps -o maps/east").out, " in 2 maps;");
    EXPECT_HAS(run("mapc check maps").out, " in 2 maps;");
    const char *depfile = run(BUILD "maps -o maps/out --depfile maps.d >&2; cat maps.d").out;
    EXPECT_HAS(depfile, "\nmaps/east/:");
    EXPECT_LACKS(depfile, "ascii");
}

static void names_that_differ_only_in_letter_case_are_refused(void)
{
    write_file("maps/Town.txt", ROOM);
    write_file("maps/town.txt", ROOM);
    EXPECT_HAS(TRANSCRIPT(2, BUILD "maps"), "[duplicate-map]");
}

TEST_MAIN(TEST(a_users_file_with_an_outputs_name_stops_the_build),
          TEST(so_does_an_output_that_was_edited),
          TEST(but_not_one_that_was_cut_short_or_whose_list_was_lost),
          TEST(a_folder_that_the_first_release_wrote_is_ours),
          TEST(a_depfile_or_baseline_replaces_only_its_like),
          TEST(a_report_does_not_replace_itself_as_the_baseline),
          TEST(one_map_or_another_project_deletes_nothing),
          TEST(maps_in_a_folder_that_has_held_outputs_are_found),
          TEST(names_that_differ_only_in_letter_case_are_refused))
