/* The extension, in the real Tiled, worked by its keys and the mouse. */
#include <stdio.h>

#include "harness.h"

#define LANE "docs/examples/broken/lane.tmx"

static const char *drive(const char *environment, const char *steps)
{
    run("mkdir -p docs/examples; cp -r \"$SOURCE/maps-src\" .;"
        " cp -r \"$SOURCE/docs/examples/broken\" docs/examples");
    Run result = run("%s xvfb-run -a -s '-screen 0 1280x800x24'"
                     " \"$SOURCE/tests/editors/drive-tiled\" " LANE " %s",
                     environment, steps);
    EXPECT_STATUS(result, 0);
    return result.out;
}

static void a_saved_fault_is_an_issue_until_its_fix_is_saved(void)
{
    write_file("bin/xdg-open", "#!/bin/sh\ncp \"$1\" \"$PROBE.html\"\n");
    EXPECT_TEXT(drive("chmod +x bin/*; PATH=$PWD/bin:$PATH",
                      "key:ctrl+s issue:soft-lock key:shift+F8 probe"
                      " key:F8 key:ctrl+z key:F8 key:ctrl+s reload"
                      " key:ctrl+shift+a issue:soft-lock probe"
                      " key:shift+F1 probe key:shift+F2 probe key:shift+F3 probe"
                      " issue:bad-warp probe"),
                "loaded\n"
                "lane.tmx 7,6 1x1 [Farmer]\n"
                "loaded\n"
                "lane.tmx 0,0 0x0 []\n"
                "lane.tmx 0,0 11x8 []\n"
                "lane.tmx 1,1 10x6 []\n"
                "lane.tmx 3,6 6x1 []\n"
                "yard.tmx 4,4 1x1 [front door]\n");
    EXPECT_HAS(read_file("probe.log.html", NULL), "url=atlas.html#lane?finding=soft-lock@7,6");
    EXPECT_LACKS(run("mapc check docs/examples/broken").out, "[soft-lock]");
    EXPECT_TEXT(run("grep -c '<object ' " LANE).out, "3\n");
}

static void a_missing_command_is_an_issue(void)
{
    /* Once the command is there the issue goes, and only the going of one reloads the scripts. */
    EXPECT_TEXT(drive("MAPC=$PWD/late", "key:ctrl+s probe 'run:ln -s $(command -v mapc) late'"
                                        " key:ctrl+s reload"),
                "loaded\nlane.tmx 0,0 0x0 []\nloaded\n");
}

static int run_with_tiled(const Test *tests, size_t count, int argc, char **argv)
{
    const char *const programs[] = {"tiled", "xvfb-run", "xdotool"};
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autofree char *path = g_find_program_in_path(programs[i]);
        if (!path) {
            printf("skipped: this needs %s\n", programs[i]);
            return TEST_SKIPPED;
        }
    }
    return run_tests(tests, count, argc, argv);
}

TEST_MAIN_WITH(run_with_tiled, TEST(a_saved_fault_is_an_issue_until_its_fix_is_saved),
               TEST(a_missing_command_is_an_issue))
