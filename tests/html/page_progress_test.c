/* The spheres and the paths of atlas.html, in a real browser. */
#include "browser.h"

static void open_game(const char *name)
{
    run("mapc build \"$SOURCE/tests/progress/games/%s\" --emit html", name);
    browser_resize(1100, 700);
    browser_reduce_motion(true);
    browser_open("out/atlas.html", "");
    browser_click(browser_element("#tab-progress"));
}

static void the_spheres_are_listed_and_drawn_over_the_cells(void)
{
    open_game("three-spheres");
    EXPECT_HAS(browser_text("#panel-progress"), "With parcel:");
    Spot first = browser_cell("wood", 2, 1), second = browser_cell("wood", 6, 1);
    EXPECT_TEXT(browser_colour(first), browser_colour(second));
    browser_click(browser_element("#show-spheres"));
    CU_ASSERT_STRING_NOT_EQUAL(browser_colour(first), browser_colour(second));
}

static void a_solution_plays_across_maps_with_the_inventory(void)
{
    open_game("ferry-sails-once");
    browser_click(browser_element("#panel-progress .play-solution"));
    browser_wait("document.querySelector('#witness-caption').textContent.includes('is won')");
    EXPECT_TEXT(browser_text("#here"), "isle");
    EXPECT_TEXT(browser_text("#witness-inventory"), "Holding: surf");
    browser_press("m , , , , , , , , , ,");
    EXPECT_TEXT(browser_text("#here"), "port");
    EXPECT_TEXT(browser_text("#witness-inventory"), "Holding: nothing");
}

static void a_dead_end_plays_from_its_finding(void)
{
    open_game("boulder-in-corridor");
    browser_press("m n");
    browser_click(browser_element("#explanation .play-witness"));
    browser_wait("document.querySelector('#witness-count').textContent === '4 / 4'");
    browser_wait(
        "document.querySelector('#witness-caption').textContent.includes('cannot be won')");
    EXPECT_HAS(browser_text("#witness-caption"), "after pushing the boulder at mine:4,2 right");
}

TEST_MAIN_WITH(run_browser_tests, TEST(the_spheres_are_listed_and_drawn_over_the_cells),
               TEST(a_solution_plays_across_maps_with_the_inventory),
               TEST(a_dead_end_plays_from_its_finding))
