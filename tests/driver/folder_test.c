/* The output folder: staging, committing and pruning. */
#include <string.h>

#include "harness.h"
#include "manifest.h"
#include "output_folder.h"

static const char *const ALL_KINDS[] = {"pack", "ascii", "png", NULL}, *const NO_KINDS[] = {NULL};
static const char *const SOURCES[] = {"maps", NULL};

static const char *listing(void)
{
    return run("cd out && find . -mindepth 1 | cut -c3- | LC_ALL=C sort | tr '\\n' ' '").out;
}

static OutputFolder *open_out(void)
{
    g_auto(Diags) diags = {0};
    OutputFolder *outputs = output_folder_open("out", SOURCES, 2, &diags);
    g_assert_nonnull(outputs);
    return outputs;
}

static void stage(OutputFolder *outputs, const char *kind, const char *path, const char *text)
{
    g_auto(Diags) diags = {0};
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    CU_ASSERT_TRUE(output_folder_write(outputs, kind, path, bytes, &diags));
}

static bool commit(OutputFolder *outputs, const char *const *prune, Diags *diags)
{
    g_autoptr(GPtrArray) foreign = output_folder_prepare(outputs, diags);
    return foreign && EXPECT_INT(foreign->len, 0) && output_folder_commit(outputs, prune, diags);
}

static void commit_and_close(OutputFolder *outputs, const char *const *prune)
{
    g_auto(Diags) diags = {0};
    CU_ASSERT_TRUE(commit(outputs, prune, &diags));
    output_folder_close(outputs);
}

static void build_three_files(void)
{
    OutputFolder *outputs = open_out();
    stage(outputs, "png", "png/b.png", "b");
    stage(outputs, "png", "png/a.png", "a");
    stage(outputs, "ascii", "ascii/a.txt", "a");
    commit_and_close(outputs, ALL_KINDS);
}

static void nothing_shows_before_the_commit(void)
{
    build_three_files();
    const char *before = listing();
    OutputFolder *outputs = open_out();
    stage(outputs, "png", "png/a.png", "new");
    stage(outputs, "pack", "world.mappack", "new");
    EXPECT_TEXT(read_file("out/png/a.png", NULL), "a");
    output_folder_close(outputs);
    EXPECT_TEXT(listing(), before);
    EXPECT_GOLDEN(read_file("out/" MANIFEST_NAME, NULL), "driver/manifest.txt");
}

static void a_failed_first_build_leaves_no_folder(void)
{
    g_auto(Diags) diags = {0};
    OutputFolder *outputs = output_folder_open("deep/er/out/", SOURCES, 2, &diags);
    stage(outputs, "png", "png/a.png", "a");
    output_folder_close(outputs);
    EXPECT_TEXT(run("ls -A").out, "");
}

static void only_changed_files_get_a_new_time(void)
{
    build_three_files();
    run("find out -type f | xargs touch -d 2001-01-01; touch -d 2002-01-01 then");
    build_three_files();
    EXPECT_TEXT(run("find out -type f -newer then").out, "");
    OutputFolder *outputs = open_out();
    stage(outputs, "png", "png/a.png", "a");
    stage(outputs, "png", "png/b.png", "c");
    commit_and_close(outputs, NO_KINDS);
    EXPECT_TEXT(run("find out/png -type f -newer then").out, "out/png/b.png\n");
}

static void pruning_takes_only_our_own_files_of_the_given_kinds(void)
{
    build_three_files();
    write_file("out/png/mine.png", "a");
    write_file("out/png/b.png", "B");
    commit_and_close(open_out(), (const char *[]){"png", NULL});
    EXPECT_TEXT(listing(), ".mapc-outputs ascii ascii/a.txt png png/b.png png/mine.png ");
    commit_and_close(open_out(), ALL_KINDS);
    EXPECT_TEXT(listing(), ".mapc-outputs png png/b.png png/mine.png ");
}

static void an_edited_list_cannot_reach_outside(void)
{
    write_file("safe/a", "a");
    write_file("out/inside", "a");
    run("ln -s ../safe out/link; ln -s ../safe/a out/file");
    const char *paths[] = {"../safe/a",
                           "link/a",
                           "file",
                           "link/../safe/a",
                           "",
                           "inside",
                           keep(g_canonicalize_filename("safe/a", NULL), g_free)};
    build_three_files();
    g_autoptr(GString) list = g_string_new(read_file("out/" MANIFEST_NAME, NULL));
    g_string_append(list, "junk\nzip 0 1 x\npng x 1 x\n");
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        g_string_append_printf(list, "png %08x 1 %s\n", 0xe8b7be43 /* Of "a". */, paths[i]);
    write_file("out/" MANIFEST_NAME, list->str);
    commit_and_close(open_out(), ALL_KINDS);
    EXPECT_TEXT(listing(), ".mapc-outputs file link ");
    EXPECT_TEXT(read_file("safe/a", NULL), "a");
}

static void a_file_is_kept_only_as_it_was_written(void)
{
    build_three_files();
    write_file("out/png/b.png", "B");
    OutputFolder *outputs = open_out();
    CU_ASSERT_TRUE(output_folder_keep(outputs, "png/a.png"));
    CU_ASSERT_FALSE(output_folder_keep(outputs, "png/b.png"));
    CU_ASSERT_FALSE(output_folder_keep(outputs, "png/c.png"));
    commit_and_close(outputs, ALL_KINDS);
    EXPECT_TEXT(listing(), ".mapc-outputs png png/a.png png/b.png ");
}

static void of_two_builds_the_last_to_commit_wins_whole(void)
{
    build_three_files();
    OutputFolder *slow = open_out();
    stage(slow, "png", "png/a.png", "a");
    stage(slow, "png", "png/b.png", "slow");
    OutputFolder *quick = open_out();
    stage(quick, "png", "png/a.png", "quick");
    stage(quick, "png", "png/c.png", "quick");
    commit_and_close(quick, ALL_KINDS);
    commit_and_close(slow, ALL_KINDS);
    EXPECT_TEXT(listing(), ".mapc-outputs png png/a.png png/b.png ");
    EXPECT_TEXT(run("cat out/png/*").out, "aslow");
}

static void an_obstacle_stops_the_commit_before_anything_moves(void)
{
    g_auto(Diags) diags = {0};
    build_three_files();
    run("mkdir out/world.mappack; touch out/zone file");
    const char *blocked[] = {"world.mappack", "zone/a.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(blocked); i++) {
        g_autoptr(OutputFolder) outputs = open_out();
        stage(outputs, "png", "png/a.png", "new");
        stage(outputs, "pack", blocked[i], "new");
        CU_ASSERT_FALSE(commit(outputs, ALL_KINDS, &diags));
    }
    EXPECT_TEXT(run("cat out/png/* out/ascii/*").out, "aba");
    CU_ASSERT_PTR_NULL(output_folder_open("file/out", SOURCES, 2, &diags));
    EXPECT_GOLDEN(format_diags(&diags), "driver/obstacles.txt");
}

static const char *png_of(const char *name)
{
    return keep(output_map_file_name("png", name, "png"), g_free);
}

static void file_names_are_plain_safe_and_distinct(void)
{
    EXPECT_TEXT(png_of("Café d'or 100%"), "png/Café d'or 100%.png");
    EXPECT_TEXT(png_of("../../x"), "png/..%2F..%2Fx.png");
    EXPECT_TEXT(png_of("..%2Fx"), "png/..%252Fx.png");
    EXPECT_TEXT(png_of("a\\b\n\xFF"), "png/a%5Cb%0A%FF.png");
    const char *long_name = keep(g_strnfill(300, 'x'), g_free);
    const char *one = png_of(format("%s1", long_name)), *two = png_of(format("%s2", long_name));
    CU_ASSERT_STRING_NOT_EQUAL(one, two);
    CU_ASSERT_TRUE(strlen(one) < 255);
}

TEST_MAIN(TEST(nothing_shows_before_the_commit), TEST(a_failed_first_build_leaves_no_folder),
          TEST(only_changed_files_get_a_new_time),
          TEST(pruning_takes_only_our_own_files_of_the_given_kinds),
          TEST(an_edited_list_cannot_reach_outside), TEST(a_file_is_kept_only_as_it_was_written),
          TEST(of_two_builds_the_last_to_commit_wins_whole),
          TEST(an_obstacle_stops_the_commit_before_anything_moves),
          TEST(file_names_are_plain_safe_and_distinct))
