/* The commands that the manual shows print what it says they do. */
#include <string.h>

#include "harness.h"
#include "image.h"

/* `shown` is the output, where a line "..." stands for any number of lines. */
static void expect_output(const char *command, const char *shown)
{
    const char *printed =
        run("export HOME=$PWD; cd \"$(cat cwd)\"; { %s\n} 2>&1; pwd >~/cwd", command).out;
    g_autofree char *escaped = g_regex_escape_string(shown, -1);
    g_autoptr(GString) pattern = g_string_new(format("\\A\n%s\\z", escaped));
    g_string_replace(pattern, "\n\\.\\.\\.\n", "\n(.*\n)*", 0);
    if (!g_regex_match_simple(pattern->str, format("\n%s", printed), 0, 0))
        EXPECT_TEXT(format("$ %s\n%s", command, printed), format("$ %s\n%s", command, shown));
}

/* Runs a page's console blocks as one session, as if from the top of a checkout. Returns how many
 * commands there were. */
static int run_session(const char *page)
{
    EXPECT_STATUS(run("rm -rf checkout; mkdir checkout;"
                      " ln -s \"$SOURCE/docs\" \"$SOURCE/maps-src\" checkout;"
                      " echo checkout >cwd"),
                  0);
    Run blocks = run("sed -n '/^```console$/,/^```$/{/^```/!p}' \"$SOURCE/docs/%s\"", page);
    int count = 0;
    for (char **line = split_lines(blocks.out); *line; count++) {
        const char *command = *line++ + strlen("$ ");
        g_autoptr(GString) shown = g_string_new(NULL);
        for (; *line && !g_str_has_prefix(*line, "$ "); line++)
            g_string_append_printf(shown, "%s\n", *line);
        expect_output(command, shown->str);
    }
    return count;
}

/* By its pixels, since its bytes depend on the version of libdeflate. */
static const char *digest_of(const char *png)
{
    g_auto(Diags) diags = {0};
    int width = 0, height = 0;
    g_autofree uint8_t *pixels = image_decode(png, (Loc){0}, &width, &height, &diags);
    EXPECT_TEXT(format_diags(&diags), "");
    return keep(g_compute_checksum_for_data(G_CHECKSUM_MD5, pixels, (size_t)width * height * 4),
                g_free);
}

static void expect_picture(const char *drawn, const char *in_the_manual)
{
    if (g_getenv("MAPC_UPDATE_GOLDEN"))
        run("cp '%s' \"$SOURCE/docs/images/%s\"", drawn, in_the_manual);
    EXPECT_TEXT(digest_of(drawn), digest_of(format(SOURCE_DIR "/docs/images/%s", in_the_manual)));
}

static void the_tutorial_goes_as_it_is_told(void)
{
    CU_ASSERT_TRUE(run_session("tutorial.md") > 10);
    /* The build was made before the fix. */
    EXPECT_HAS(read_file("farm/out/report.json", NULL), "\"verdict\": \"soft-lock\"");
    expect_picture("farm/out/atlas/farm.png", "tutorial.png");
    EXPECT_STATUS(run("cd farm && mapc check --fail-on warning"), 0);
}

static void so_does_every_other_page(void)
{
    Run pages = run("cd \"$SOURCE/docs\"; grep -l '^```console' ../README.md *.md");
    EXPECT_HAS(pages.out, "README.md");
    for (char **page = split_lines(pages.out); *page; page++)
        CU_ASSERT_TRUE(g_str_equal(*page, "tutorial.md") || run_session(*page) > 0);
}

static void the_picture_of_a_map_page_is_what_mapc_draws(void)
{
    EXPECT_STATUS(run("mapc build \"$SOURCE/docs/examples/broken\" --map lane --emit atlas"), 1);
    expect_picture("out/atlas/lane.png", "map-page.png");
}

static void the_ci_job_makes_a_report_with_paths_from_the_checkout(void)
{
    run("mkdir game; cd \"$SOURCE\"; cp -r --parents docs/examples/broken maps-src/tilesets "
        "\"$OLDPWD/game\"");
    write_file("game/mapc.yaml", "sources: [docs/examples/broken]");
    EXPECT_STATUS(
        run("cd game; sed -n 's/^ *- run: mapc/mapc/p' \"$SOURCE/docs/pipeline.md\" | sh"), 1);
    Run uploaded = run("cat game/$(sed -n 's/^ *sarif_file: //p' \"$SOURCE/docs/pipeline.md\")");
    const char *rule = "", *uri = "";
    json_unpack(parse_json(uploaded.out), "{s:[{s:[{s:s, s:[{s:{s:{s:s}}}]}]}]}", "runs", "results",
                "ruleId", &rule, "locations", "physicalLocation", "artifactLocation", "uri", &uri);
    EXPECT_TEXT(rule, "soft-lock");
    EXPECT_TEXT(uri, "docs/examples/broken/lane.tmx");
}

TEST_MAIN(TEST(the_tutorial_goes_as_it_is_told), TEST(so_does_every_other_page),
          TEST(the_picture_of_a_map_page_is_what_mapc_draws),
          TEST(the_ci_job_makes_a_report_with_paths_from_the_checkout))
