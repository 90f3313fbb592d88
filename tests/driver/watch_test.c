/* mapc build --watch: after any edit its outputs are those of a fresh build. */
#include <string.h>

#include "folders.h"
#include "watch.h"

/* Makes an edit, and waits for the watcher to catch up with a fresh build. */
static void follow(const char *edit, const char *options)
{
    EXPECT_STATUS(run("%s", edit), 0);
    EXPECT_STATUS(run("mapc build -o fresh --fail-on never %s", options), 0);
    eventually("diff -rq fresh out");
}

static void outputs_follow_maps_tilesets_worlds_and_settings(void)
{
    run("cp -r \"$SOURCE/maps-src\" .");
    start("watch", "mapc build --watch");
    follow(":", "");
    /* Saved by renaming. The door now lands elsewhere in the town, whose own file is as it was. */
    follow("sed -i 's|name=\"to\" value=\"front door\"/>|name=\"to_x\" value=\"12\"/>"
           "<property name=\"to_y\" value=\"12\"/>|' maps-src/house.tmx",
           "");
    follow("cd maps-src/tilesets; cat palette.png >people.png", "");
    follow("sed -i 's/\"x\": 416/\"x\": 832/' maps-src/overworld.world", "");
    follow("sed -i 's/^npc_rules:.*/npc_rules: gen1-jp/; /cave.tmx/d' maps-src/mapc.yaml", "");
    EXPECT_INT(finish("watch", "INT"), 0);
}

static void maps_come_and_go_and_broken_files_pass(void)
{
    write_rooms("maps-src", 2, ROOM);
    write_file("maps-src/half.tmx", "<map");
    write_file("other", OTHER_ROOM);
    start("watch", "mapc build --watch --emit ascii,pack");
    const char *options = "--emit ascii,pack";
    eventually("grep -q 'half.tmx.*error' watch.log");
    follow("rm maps-src/half.tmx", options);
    follow("mkdir maps-src/new; cp other maps-src/new/a.txt; echo Notes >maps-src/b.txt", options);
    follow("cat other >maps-src/b.txt", options);
    follow("rm maps-src/room1.txt", options);

    run("cp -r out before; mv maps-src away");
    eventually("test $(grep -c 'left the outputs as they were' watch.log) -ge 2");
    EXPECT_SAME_FOLDERS("out", "before");
    follow("cp other away/room0.txt; mv away maps-src", options);
    EXPECT_INT(finish("watch", "TERM"), 0);
}

/* Makes an edit to the broken game, and adds what the watcher then prints to `story`. */
static void tell(GString *story, const char *edit)
{
    size_t before = strlen(read_file("told", NULL));
    follow(format("cd " BROKEN "; %s", edit), BROKEN);
    g_string_append_printf(story, "$ %s\n%s", edit, read_file("told", NULL) + before);
}

static void findings_are_told_as_they_come_and_go(void)
{
    copy_broken_game();
    write_file(BROKEN "/mapc.yaml", "");
    start("watch", "sh -c 'exec mapc build " BROKEN " --watch >told'");
    follow(":", BROKEN);
    EXPECT_TEXT(read_file("told", NULL), run("mapc check " BROKEN).out);

    g_autoptr(GString) story = g_string_new(NULL);
    tell(story, "sed -i s/iselt/isle/ yard.tmx");
    tell(story, "sed -i s/wander/stay/ lane.tmx");
    tell(story, "sed -i '1a<!-- Every line moves. -->' meadow.tmx");
    tell(story, "sed -i s/stay/wander/ lane.tmx");
    tell(story, "echo 'severity: {pin: error, trap: off}' >mapc.yaml");
    EXPECT_GOLDEN(story->str, "driver/watch-findings.txt");
    EXPECT_INT(finish("watch", "INT"), 0);
}

static void a_baseline_is_watched_too(void)
{
    write_rooms("maps-src", 1, ROOM);
    write_file("known.json", "{");
    start("watch", "mapc build --watch --emit report --baseline known.json");
    const char *options = "--emit report --baseline known.json";
    eventually("grep -q 'known.json.*error' watch.log");
    follow(
        "cp -r maps-src old; mv old/room0.txt old/a.txt; mapc check old --force --write-baseline "
        "known.json",
        options);
    follow("mapc check --write-baseline known.json", options);
    EXPECT_HAS(read_file("watch.log", NULL), "gone: note: room0: ");
    EXPECT_INT(finish("watch", "TERM"), 0);
}

/* One round, as the command line runs it. */
static WatchLoad rebuild(Watch *watch)
{
    g_auto(Diags) diags = {0};
    BuildOptions options = {.folder = "out", .kinds = 1 << EMIT_ATLAS};
    WatchLoad load = watch_load(watch, &options, &diags);
    CU_ASSERT_TRUE(load != WATCH_CHANGED || watch_emit(watch, options, &diags));
    return load;
}

static void only_the_edited_map_is_drawn_again(void)
{
    const atomic_int go_on = 0;
    char *sources[] = {"maps", NULL};
    GameRequest request = {.project.sources = sources};
    write_rooms("maps", 2, ROOM);
    run("sleep 0.05"); /* A file that is younger than a clock tick counts as changed. */
    g_autoptr(Watch) watch = watch_new(&request);
    EXPECT_INT(rebuild(watch), WATCH_CHANGED);
    const char *before = run("stat -c %%i out/atlas/room0.png").out;
    run("cp out/atlas/room1.png before.png");

    write_file("maps/room1.txt", OTHER_ROOM);
    CU_ASSERT_TRUE(watch_wait(watch, &go_on));
    EXPECT_INT(rebuild(watch), WATCH_CHANGED);
    EXPECT_TEXT(run("stat -c %%i out/atlas/room0.png").out, before);
    EXPECT_INT(run("cmp before.png out/atlas/room1.png").status, 1);

    write_file("maps/notes.md", "");
    CU_ASSERT_TRUE(watch_wait(watch, &go_on));
    EXPECT_INT(rebuild(watch), WATCH_SAME);
}

TEST_MAIN(TEST(findings_are_told_as_they_come_and_go), TEST(a_baseline_is_watched_too),
          TEST(outputs_follow_maps_tilesets_worlds_and_settings),
          TEST(maps_come_and_go_and_broken_files_pass), TEST(only_the_edited_map_is_drawn_again))
