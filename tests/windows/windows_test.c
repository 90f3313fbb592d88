/* What only mapc.exe can get wrong. tests/windows/run sets $MAPC_EXE, and makes `mapc` run it. */
#include <stdio.h>

#include "harness.h"

#define NATIVE "'" BUILD_DIR "/bin/mapc'"
#define ROOM "#####\n#+..#\n#####\n"

/* Where Wine has its drive C:. */
#define DRIVE_C "\"$WINEPREFIX/drive_c\""

static void it_needs_only_the_systems_own_libraries(void)
{
    EXPECT_TEXT(run("x86_64-w64-mingw32-objdump -p \"$MAPC_EXE\" | sed -n 's/.*DLL Name: //p' |"
                    " grep -viE '^(advapi32|kernel32|msvcrt|ole32|shell32|user32|ws2_32).dll'")
                    .out,
                "");
}

static void it_writes_the_same_bytes_as_on_linux(void)
{
    run("here=$PWD; cd \"$SOURCE\"; cp -r --parents maps-src docs/examples/broken \"$here\"");
    write_file(".git/HEAD", ""); /* Where the search for settings ends on either system. */
    const char *const games[] = {"maps-src", "docs/examples/broken"};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        const char *build = format("build %s --depfile deps -o out", games[i]);
        Run native = run(NATIVE " %s; mv deps out; rm -rf native; mv out native", build);
        Run windows = run("mapc %s; mv deps out", build);
        EXPECT_TEXT(windows.out, native.out);
        EXPECT_TEXT(windows.err, native.err);
        EXPECT_STATUS(run("diff -r native out && rm -r out"), 0);
    }
}

static void paths_may_have_drives_backslashes_and_any_letters(void)
{
    write_file("村 é/maps/森.txt", ROOM);
    write_file("村 é/mapc.yaml", "sources: ['maps\\*.txt']\n");
    g_autofree char *here = g_strdelimit(g_get_current_dir(), "/", '\\');
    const char *const sources[] = {"村 é", ".\\村 é\\maps\\", format("z:%s\\村 é", here),
                                   format("%s\\村 é\\MAPS\\森.TXT", here)};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        EXPECT_STATUS(run("rm -rf 出; mapc build '%s' -o '出\\力' --emit ascii,report", sources[i]),
                      0);
        EXPECT_HAS(read_file("出/力/ascii/森.txt", NULL), "森");
    }
}

static void the_search_for_settings_ends_at_a_drive_or_a_share(void)
{
    write_file("room.txt", ROOM);
    run("cp room.txt " DRIVE_C "; mkdir -p \"$WINEPREFIX/dosdevices/unc/server/share\";"
        " cp room.txt \"$WINEPREFIX/dosdevices/unc/server/share\"");
    EXPECT_HAS(run("timeout 60 mapc check 'C:\\room.txt'").out, " in 1 map;");
    EXPECT_HAS(run("cd " DRIVE_C "; timeout 60 mapc check room.txt").out, " in 1 map;");
    EXPECT_STATUS(run("timeout 60 mapc build '\\\\server\\share\\room.txt' --emit pack"
                      " -o '\\\\server\\share\\out'"),
                  0);
    EXPECT_STATUS(run("rm -r \"$WINEPREFIX/dosdevices/unc/server/share/out\""), 0);
}

static void a_name_that_windows_refuses_is_escaped(void)
{
    const char *const names[] = {"con", "COM1.x", "a:b", "what?", "console"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        write_file(format("maps/%s.txt", names[i]), ROOM);
    EXPECT_STATUS(
        run(NATIVE " build maps --emit pack -o . && mapc build world.mappack --emit ascii"), 0);
    EXPECT_TEXT(run("LC_ALL=C ls out/ascii").out,
                "%43OM1.x.txt\n%63on.txt\na%3Ab.txt\nconsole.txt\nwhat%3F.txt\n");
}

static void standard_input_may_have_either_line_end(void)
{
    write_file("room.txt", ROOM);
    EXPECT_TEXT(run("printf 'room 2 1 R\\r\\nroom 3 1 L' | mapc walk room.txt").out,
                "room 3 1\nroom 2 1\n");
}

static void watching_follows_a_save_and_ends_on_ctrl_c(void)
{
    write_file("maps/room.txt", ROOM);
    write_file("watch.sh",
               "wait_for() { for i in $(seq 600); do test -e \"$1\" && break; sleep 0.1; done; }\n"
               "env --default-signal=INT mapc build maps --watch --emit ascii 2>log & watcher=$!\n"
               "wait_for out/ascii/room.txt; cp maps/room.txt maps/inn.txt\n"
               "wait_for out/ascii/inn.txt; kill -INT $watcher; wait $watcher\n");
    EXPECT_STATUS(run("sh watch.sh"), 0);
    EXPECT_TEXT(run("ls -A out out/ascii").out,
                "out:\n.mapc-outputs\nascii\natlas.txt\n\nout/ascii:\ninn.txt\nroom.txt\n");
}

static int run_under_wine(const Test *tests, size_t count, int argc, char **argv)
{
    if (g_getenv("MAPC_EXE"))
        return run_tests(tests, count, argc, argv);
    puts("skipped: './dev wine' runs these");
    return TEST_SKIPPED;
}

TEST_MAIN_WITH(run_under_wine, TEST(it_needs_only_the_systems_own_libraries),
               TEST(it_writes_the_same_bytes_as_on_linux),
               TEST(paths_may_have_drives_backslashes_and_any_letters),
               TEST(the_search_for_settings_ends_at_a_drive_or_a_share),
               TEST(a_name_that_windows_refuses_is_escaped),
               TEST(standard_input_may_have_either_line_end),
               TEST(watching_follows_a_save_and_ends_on_ctrl_c))
