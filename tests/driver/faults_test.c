/* Whatever goes wrong around a build, each output is left either old or new. */
#include <signal.h>
#include <unistd.h>

#include "folders.h"

#define BUILD "mapc build --fail-on never "

/* Leaves out/ and its copy old/ built from old-maps/, and new/ built from maps/. */
static void build_old_and_new(int count)
{
    write_rooms("maps", count, ROOM);
    EXPECT_STATUS(run(BUILD "maps -o out && cp -r out old && cp -r maps old-maps"), 0);
    write_rooms("maps", count, OTHER_ROOM);
    EXPECT_STATUS(run(BUILD "maps -o new"), 0);
}

/* A depfile that is a pipe holds a build up, with its stage made, until somebody reads it. */
static void start_held_build(const char *source)
{
    run("mkfifo gate");
    start("held", format(BUILD "%s -o out --depfile gate", source));
    eventually("ls -d out/.mapc-stage-*");
}

static void a_full_disk_leaves_the_old_outputs(void)
{
    build_old_and_new(3);
    /* The limit would also cut short the counts that a coverage build writes. */
    const char *limited = "ulimit -f 1; GCOV_PREFIX=counts GCOV_ERROR_FILE=/dev/null " BUILD;
    Run result = run("%s maps -o out", limited);
    EXPECT_STATUS(result, 2);
    EXPECT_GOLDEN(result.err, "driver/full-disk.txt");
    EXPECT_SAME_FOLDERS("out", "old");
    EXPECT_STATUS(run("%s maps -o first/out", limited), 2);
    EXPECT_STATUS(run("test -e first"), 1);
}

static void an_unwritable_folder_leaves_the_old_outputs(void)
{
    const char *mortal = geteuid() == 0 ? "setpriv --bounding-set=-dac_override " : "";
    const char *folders[] = {"out", "out/ascii"}, *messages = "";
    build_old_and_new(2);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        Run result = run("chmod -R u+w out; chmod a-w %s; %s" BUILD "maps", folders[i], mortal);
        EXPECT_STATUS(result, 2);
        EXPECT_SAME_FOLDERS("out", "old");
        messages = format("%s%s", messages, result.err);
    }
    Run result = run("chmod -R u+w out; " BUILD "maps --depfile maps");
    EXPECT_STATUS(result, 2);
    EXPECT_SAME_FOLDERS("out", "old");
    EXPECT_GOLDEN(format("%s%s", messages, result.err), "driver/unwritable.txt");
}

static void bad_input_leaves_the_old_outputs(void)
{
    build_old_and_new(2);
    write_file("maps/half.tmx", "<map");
    EXPECT_STATUS(run(BUILD "maps"), 2);
    EXPECT_SAME_FOLDERS("out", "old");
}

static void nothing_is_written_over_an_input(void)
{
    write_rooms("game/ascii", 1, ROOM);
    write_file("game/mapc.yaml", "sources: [ascii]\n");
    run("ln -s game link; cp -r game before");
    const char *all = "";
    const char *const commands[] = {"build game -o link", "build game --depfile game/mapc.yaml",
                                    "check game --write-baseline ./game/ascii/room0.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run result = run("mapc %s", commands[i]);
        EXPECT_STATUS(result, 2);
        all = format("%s%s", all, result.err);
    }
    EXPECT_GOLDEN(all, "driver/output-is-input.txt");
    EXPECT_SAME_FOLDERS("game", "before");
}

static void outputs_beside_their_maps_are_not_read_as_maps(void)
{
    write_rooms("maps", 1, "################\n#..............#\n################\n");
    EXPECT_STATUS(run("mapc build maps -o maps && cp -r maps first"), 0);
    EXPECT_STATUS(run("mapc build maps -o maps"), 0);
    EXPECT_SAME_FOLDERS("maps", "first");
    EXPECT_GOLDEN(run("mapc show maps/ascii/room0.txt").err, "diagram/view.txt");
}

static void a_closed_pipe_does_not_cost_the_outputs(void)
{
    build_old_and_new(2);
    run("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " BUILD "maps >&4");
    EXPECT_SAME_FOLDERS("out", "new");
}

static void a_kill_leaves_no_partial_file_and_the_next_build_tidies_up(void)
{
    build_old_and_new(12);
    start("build", BUILD "maps -j2");
    run("until test -e build.status || test -e out/.mapc-stage-*/3; do :; done");
    finish("build", "KILL");
    EXPECT_TEXT(run("cd out; find * -type f | while read -r f; do"
                    " cmp -s $f ../old/$f || cmp -s $f ../new/$f || echo $f; done")
                    .out,
                "");
    run("rm -rf out/.mapc-stage-*");
    start_held_build("old-maps");
    EXPECT_INT(finish("held", "KILL"), 128 + SIGKILL);
    EXPECT_STATUS(run(BUILD "maps"), 0);
    EXPECT_SAME_FOLDERS("out", "new");
}

static void an_interrupted_build_tidies_up_after_itself(void)
{
    build_old_and_new(2);
    start_held_build("maps");
    run("kill -TERM $(cat held.pid); timeout 10 cat gate");
    EXPECT_INT(finish("held", NULL), 128 + SIGTERM);
    EXPECT_SAME_FOLDERS("out", "old");
}

static void one_build_does_not_spoil_another(void)
{
    build_old_and_new(3);
    start_held_build("maps");
    start("other", BUILD "maps");
    run("cat gate");
    EXPECT_INT(finish("held", NULL), 0);
    EXPECT_INT(finish("other", NULL), 0);
    EXPECT_SAME_FOLDERS("out", "new");
}

static void builds_at_once_all_succeed(void)
{
    build_old_and_new(3);
    Run result = run("rm -r out; for i in 1 2 3 4; do " BUILD "maps || echo failed & done; wait");
    EXPECT_LACKS(result.out, "failed");
    EXPECT_SAME_FOLDERS("out", "new");
}

static void no_name_writes_outside_the_folder(void)
{
    const char *names[] = {"...txt", "a\\..\\up.txt", "-rf.txt", "line\nbreak.txt", "a%2Fb.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        write_file(format("game/%s", names[i]), ROOM);
    EXPECT_STATUS(run(BUILD "game game/...txt -o deep/out --emit ascii"), 0);
    EXPECT_TEXT(run("find deep -type f | LC_ALL=C sort").out, "deep/out/.mapc-outputs\n"
                                                              "deep/out/ascii/-rf.txt\n"
                                                              "deep/out/ascii/...txt\n"
                                                              "deep/out/ascii/a%252Fb.txt\n"
                                                              "deep/out/ascii/a%5C..%5Cup.txt\n"
                                                              "deep/out/ascii/line%0Abreak.txt\n"
                                                              "deep/out/atlas.txt\n");
}

static void two_maps_with_one_name_are_refused(void)
{
    write_file("maps/inn.txt", ROOM);
    write_file("maps/inn.TXT", OTHER_ROOM);
    Run result = run(BUILD "maps");
    EXPECT_STATUS(result, 2);
    EXPECT_GOLDEN(result.err, "driver/duplicate-map.txt");
    EXPECT_STATUS(run("test -e out"), 1);
}

TEST_MAIN(TEST(a_full_disk_leaves_the_old_outputs),
          TEST(an_unwritable_folder_leaves_the_old_outputs), TEST(bad_input_leaves_the_old_outputs),
          TEST(nothing_is_written_over_an_input),
          TEST(outputs_beside_their_maps_are_not_read_as_maps),
          TEST(a_closed_pipe_does_not_cost_the_outputs),
          TEST(a_kill_leaves_no_partial_file_and_the_next_build_tidies_up),
          TEST(an_interrupted_build_tidies_up_after_itself), TEST(one_build_does_not_spoil_another),
          TEST(builds_at_once_all_succeed), TEST(no_name_writes_outside_the_folder),
          TEST(two_maps_with_one_name_are_refused))
