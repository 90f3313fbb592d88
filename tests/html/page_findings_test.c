/* The findings of atlas.html and their witnesses, in a real browser. */
#include "atlas_page.h"
#include "village.h"

static void wait_for_the_ending(void)
{
    browser_wait("document.querySelector('#witness-caption').textContent.includes('Now')");
}

static void a_finding_plays_its_witness_and_shows_its_fix(void)
{
    open_village("");
    browser_click(browser_element("#tab-findings"));
    browser_click(browser_element("#panel-findings a"));
    EXPECT_TEXT(browser_text("#here"), "cellar");
    EXPECT_HAS(browser_text("#explanation"), "Suggested fix: ");
    EXPECT_HAS(browser_text("#explanation"), "game/cellar.tmx:");

    const char *ending = browser_text("#witness-caption");
    EXPECT_HAS(ending, "Now the player is locked in");
    const char *locked_in = browser_colour(browser_cell("cellar", 4, 3));
    const char *steps = browser_ask("document.querySelector('#witness-slider').max");
    for (gint64 left = g_ascii_strtoll(steps, NULL, 10); left > 0; left--)
        browser_press(",");
    EXPECT_TEXT(browser_text("#witness-caption"), "The player comes in at 3,1.");
    CU_ASSERT_STRING_NOT_EQUAL(browser_colour(browser_cell("cellar", 4, 3)), locked_in);
    browser_click(browser_element("#witness-next"));
    browser_press(".");
    EXPECT_TEXT(browser_text("#witness-count"), format("2 / %s", steps));

    browser_click(browser_element("#witness-play"));
    wait_for_the_ending();
    EXPECT_TEXT(browser_text("#witness-caption"), ending);
    EXPECT_TEXT(browser_colour(browser_cell("cellar", 4, 3)), locked_in);
    EXPECT_TEXT(browser_text("#witness-play"), "Play");
}

static void the_page_counts_proofs_as_the_report_does(void)
{
    village_write();
    village_write_map("pen", "...", village_npc("goat", 1, 0, "wander")); /* No way out. */
    open_atlas("game", "");
    browser_click(browser_element("#tab-findings"));
    const char *proved = " proved free of soft-locks";
    EXPECT_HAS(run("mapc check game").out, proved);
    EXPECT_HAS(browser_text("#panel-findings"), proved);
}

static void the_keys_work_after_a_click_on_a_control(void)
{
    open_village("#cellar?finding=1");
    browser_click(browser_element("#panel-findings a"));
    browser_press(", Space");
    wait_for_the_ending();
    browser_click(browser_element("#show-reach"));
    browser_press("ArrowLeft");
    EXPECT_HAS(browser_text("#inspector"), "Player");
}

static void a_finding_says_who_blocks_what_and_why(void)
{
    open_village("#cellar?finding=1");
    EXPECT_HAS(browser_text("#explanation"), "the player stands there");
    EXPECT_HAS(browser_text("#explanation"), "only the player can step there");

    village_write_map(
        "cellar", "########/#.....##/#...####",
        format("%s%s", village_warp(5, 1, "inn", 1, 2), village_npc("rat", 2, 2, "wander")));
    open_atlas("game", "#cellar?finding=pin@4,1");
    EXPECT_HAS(browser_text("#explanation"), "an obstacle");
    EXPECT_TEXT(browser_ask("import('atlas/state.js').then(({ state: { map, finding } }) => "
                            "map.coordinates(finding.target))"),
                "5,1");
}

static void a_findings_link_outlives_a_build(void)
{
    open_village("#cellar?finding=1");
    browser_wait("location.hash.includes('soft-lock@')");
    const char *link = browser_ask("location.hash");
    village_write_map("cellar", "#######/#.....#/#v##_##/#....##/#######",
                      format("%s%s%s", village_warp(5, 1, "inn", 1, 2),
                             village_warp(1, 1, "nowhere", 0, 0),
                             village_npc("rat", 3, 3, "wander")));
    write_file("game/mapc.yaml", "severity: {soft-lock: note}\n"); /* It is no longer the first. */
    open_atlas("game", link);
    EXPECT_HAS(browser_text("#panel-findings [aria-current]"), "lock the player in");

    village_write_map("cellar", "#######/#.....#", village_warp(5, 1, "nowhere", 1, 2));
    open_atlas("game", "");
    EXPECT_HAS(browser_ask(
                   format("new Promise((done) => {"
                          "  onhashchange = () => done(document.querySelector('#toast').innerText);"
                          "  location.hash = '%s'; })",
                          link)),
               "is gone");
    EXPECT_TEXT(browser_text("#explanation"), "");
}

static void choose(const char *menu, const char *value)
{
    browser_ask(format("((menu) => { menu.value = '%s'; menu.dispatchEvent(new Event('change')); })"
                       "(document.querySelector('%s'))",
                       value, menu));
}

static void findings_can_be_filtered(void)
{
    village_write();
    village_write_map("shed", "...", village_warp(2, 0, "inn", 0, 3));
    open_atlas("game", "");
    browser_click(browser_element("#tab-findings"));
    choose("#filter-map", "shed");
    EXPECT_HAS(browser_text("#finding-list"), "bad-warp");
    EXPECT_LACKS(browser_text("#finding-list"), "soft-lock");
    choose("#filter-severity", "warning");
    EXPECT_LACKS(browser_text("#finding-list"), "bad-warp");
    choose("#filter-kind", "soft-lock");
    EXPECT_TEXT(browser_text("#finding-list"), "None is like that.");
    browser_press("n");
    EXPECT_HAS(browser_text("#explanation"), "rat");
}

static void the_view_follows_a_long_witness_and_space_pauses(void)
{
    village_write();
    const char *wall = keep(g_strnfill(200, '#'), g_free),
               *floor = keep(g_strnfill(200, '.'), g_free);
    village_write_map(
        "cellar",
        format("#######%s/#.....%s#/#v##_##%s/#....##%s/#######%s", wall, floor, wall, wall, wall),
        format("%s%s", village_warp(205, 1, "inn", 1, 2), village_npc("rat", 3, 3, "wander")));
    village_write_map(
        "inn", "#####/#...#/#...#/#####",
        format("%s%s", village_warp(3, 1, "town", 4, 2), village_warp(1, 1, "cellar", 204, 1)));
    open_atlas("game", "#cellar?finding=1");
    EXPECT_TEXT(element_at(browser_cell("cellar", 3, 3)), "canvas");
    browser_click(browser_element("#witness-play"));
    browser_ask("document.querySelector('#show-reach').focus()");
    browser_press("Space");
    EXPECT_TEXT(browser_text("#witness-play"), "Play");
    EXPECT_TEXT(browser_ask("document.querySelector('#show-reach').ariaPressed"), "false");
    browser_ask("((slider) => { slider.value = 100; slider.dispatchEvent(new Event('input')); })"
                "(document.querySelector('#witness-slider'))");
    EXPECT_TEXT(element_at(browser_cell("cellar", 104, 1)), "canvas");
    CU_ASSERT_TRUE(browser_cell("cellar", 3, 3).x < 0);
}

TEST_MAIN_WITH(run_browser_tests, TEST(a_finding_plays_its_witness_and_shows_its_fix),
               TEST(the_page_counts_proofs_as_the_report_does),
               TEST(the_keys_work_after_a_click_on_a_control),
               TEST(a_finding_says_who_blocks_what_and_why), TEST(a_findings_link_outlives_a_build),
               TEST(findings_can_be_filtered),
               TEST(the_view_follows_a_long_witness_and_space_pauses))
