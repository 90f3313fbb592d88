/* Getting about the maps of atlas.html, in a real browser. */
#include <glib/gstdio.h>
#include <zlib.h>

#include "atlas_page.h"
#include "ff4_rip.h"
#include "mappack.h"
#include "village.h"

#define SCALE "import('atlas/camera.js').then(({ camera }) => camera.view.scale)"

static void wait_for_map(const char *name)
{
    browser_wait(format("document.querySelector('#here').textContent === '%s'", name));
}

static void a_click_follows_a_warp_and_back_returns(void)
{
    open_village("");
    browser_click(browser_element("#panel-maps a[href='#town']"));
    browser_press("+");
    Spot warp = browser_cell("town", 4, 1);
    browser_click(warp);
    EXPECT_TEXT(browser_text("#here"), "inn");
    EXPECT_TEXT(browser_ask("location.hash"), "#inn:2,2");

    browser_ask("history.back()");
    wait_for_map("town");
    EXPECT_TEXT(browser_ask("location.hash"), "#town:4,1");
    EXPECT_INT(browser_cell("town", 4, 1).x, warp.x);
    browser_ask("history.back()");
    wait_for_map("");
}

static void an_exit_returns_to_the_door_that_was_used(void)
{
    const RipMap rooms[] = {{0, "#####\n#...#\n#w#w#\n", "1,2,1,1,1  ,3,2,1,1,1", NULL, 0},
                            {1, "###\n#.#\n#x#\n", NULL, NULL, 0}};
    write_ff4_rip("game/rip", "en", rooms, G_N_ELEMENTS(rooms));
    write_file("game/mapc.yaml", "sources: rip\ntitles: {map_001: Old Well}\n");
    open_atlas("game", "#map_000:3,2");
    browser_press("Enter");
    EXPECT_TEXT(browser_text("#here"), "map_001 (Old Well)");
    browser_press("ArrowDown Enter");
    EXPECT_TEXT(browser_ask("location.hash"), "#map_000:3,2");

    browser_press("/");
    browser_type("well");
    EXPECT_HAS(browser_text("#panel-maps"), "map_001");
    EXPECT_LACKS(browser_text("#panel-maps"), "map_000");
}

static void the_inspector_says_on_or_under_the_bridge(void)
{
    const RipMap crossing = {0, "#.##\n#=,_\n#.._\n#x\n", NULL, NULL, 0};
    write_ff4_rip("game", "en", &crossing, 1);
    open_atlas("game", "#map_000:1,1");
    EXPECT_HAS(browser_ask("document.querySelector('#inspector').textContent"),
               "Moves under the bridge↑no");
    EXPECT_HAS(browser_ask("document.querySelector('#inspector').textContent"),
               "Moves on the bridge↑step to 1,0");
}

static void the_inspector_tells_a_cell_and_its_moves(void)
{
    open_village("#town:1,2");
    const char *card = browser_text("#inspector");
    EXPECT_HAS(card, "1,2\nlayer 1");
    EXPECT_HAS(card, "↓\nhop to 1,4 one-way");
    EXPECT_HAS(card, "→\nstep to 2,2");
    EXPECT_HAS(card, "↑\nno: an NPC stands there");
    EXPECT_HAS(card, "←\nno: an obstacle");

    browser_point(browser_cell("town", 5, 1));
    EXPECT_HAS(browser_text("#inspector"), "warp to inn 2,2");
    EXPECT_HAS(browser_text("#inspector"), "step to 6,1 needs surf");
    browser_point(browser_cell("town", 6, 4));
    EXPECT_HAS(browser_text("#inspector"), "Flags\nice\nPlayer\npasses over");
}

static void an_infinite_map_is_counted_as_in_tiled(void)
{
    write_file("far.tmx",
               "<map infinite='1' tilewidth='8' tileheight='8'>"
               "<tileset firstgid='1' tilewidth='8' tileheight='8'><tile id='0'/></tileset>"
               "<layer><data encoding='csv'><chunk x='-12' y='16' width='3' height='1'>1,1,1"
               "</chunk></data></layer><objectgroup><object type='warp' x='-76' y='132'>"
               "<properties><property name='to_map' value='nowhere'/></properties></object>"
               "</objectgroup></map>");
    open_atlas(".", "#far:-11,16");
    EXPECT_HAS(browser_text("#inspector"), "step to -12,16");
    browser_point(browser_cell("far", 2, 0));
    EXPECT_HAS(browser_text("#inspector"), "-10,16\n");
    EXPECT_HAS(browser_text("#inspector"), "bad-warp");
    EXPECT_HAS(browser_ask("document.querySelector('#inspector').innerHTML"), "bad-warp@-10,16");

    browser_press("/");
    browser_type("far:-12,16");
    browser_press("Enter");
    EXPECT_TEXT(browser_ask("location.hash"), "#far:-12,16");
}

/* Whether switching an overlay changes a cell, and switching it again restores it. */
static bool overlay_marks(const char *id, const char *map, int x, int y)
{
    Spot cell = browser_cell(map, x, y), button = browser_element(format("#show-%s", id));
    const char *before = browser_colour(cell);
    browser_click(button);
    const char *during = browser_colour(cell);
    browser_click(button);
    EXPECT_TEXT(browser_colour(cell), before);
    return !g_str_equal(during, before);
}

static void each_overlay_draws_on_its_own_cells(void)
{
    open_village("#town");
    EXPECT_TEXT(browser_colour(browser_cell("town", 3, 2)), FLOOR_COLOUR);
    EXPECT_TEXT(browser_colour(browser_cell("town", 1, 1)), NPC_COLOUR);
    CU_ASSERT_TRUE(overlay_marks("art", "town", 3, 2));
    CU_ASSERT_TRUE(overlay_marks("layers", "town", 0, 2));
    CU_ASSERT_TRUE(overlay_marks("objects", "town", 1, 1));
    CU_ASSERT_TRUE(overlay_marks("reach", "town", 8, 1));
    CU_ASSERT_TRUE(overlay_marks("oneway", "town", 1, 3));
    CU_ASSERT_FALSE(overlay_marks("oneway", "town", 3, 3));

    browser_open("out/atlas.html", "#cellar?show=art");
    CU_ASSERT_TRUE(overlay_marks("walkers", "cellar", 2, 3));
    CU_ASSERT_FALSE(overlay_marks("walkers", "cellar", 4, 2));
    CU_ASSERT_TRUE(overlay_marks("findings", "cellar", 3, 3));
    browser_press("5");
    browser_wait("location.hash === '#cellar?show=art,reach'");
}

static void a_bad_warp_leads_to_where_it_lands(void)
{
    village_write();
    village_write_map("shed", "...", village_warp(2, 0, "inn", 0, 3));
    open_atlas("game", "#shed?finding=1");
    browser_click(browser_element("#explanation a"));
    EXPECT_TEXT(browser_ask("location.hash"), "#inn:0,3");
    EXPECT_HAS(browser_text("#inspector"), "obstacle");
}

static void the_keyboard_does_it_all(void)
{
    open_village("");
    browser_press("ArrowRight Enter");
    CU_ASSERT_STRING_NOT_EQUAL(browser_text("#here"), "");
    browser_press("/");
    browser_type("zoe");
    EXPECT_HAS(browser_text("#panel-maps"), "Mayor Zoë");
    browser_press("Enter ArrowRight ArrowRight ArrowRight");
    EXPECT_HAS(browser_text("#inspector"), "4,1");
    browser_press("Enter");
    EXPECT_TEXT(browser_text("#here"), "inn");
    browser_press("Backspace");
    wait_for_map("town");
    browser_press("n");
    EXPECT_HAS(browser_ask("location.hash"), "#cellar?finding=soft-lock@");
    browser_press("Escape Escape ?");
    EXPECT_TEXT(browser_text("#here"), "");
    EXPECT_HAS(browser_text("#help"), "Switch an overlay");
    browser_press("Escape / Tab Tab Space");
    EXPECT_TEXT(browser_ask("document.querySelector('#show-art').ariaPressed"), "false");
}

static void dragging_pans_and_zooming_holds_its_point(void)
{
    open_village("#town");
    browser_reduce_motion(false);
    Spot start = browser_cell("town", 4, 1);
    browser_drag(start, (Spot){start.x + 40, start.y + 30});
    Spot dragged = browser_cell("town", 4, 1);
    EXPECT_TEXT(browser_text("#here"), "town");
    EXPECT_INT(dragged.x - start.x, 40);
    EXPECT_INT(dragged.y - start.y, 30);

    EXPECT_TEXT(browser_ask(SCALE), "64");
    browser_pinch(dragged, 100, 50);
    EXPECT_TEXT(browser_ask(SCALE), "32");

    Spot held = browser_cell("town", 4, 1);
    browser_wheel(held, -200);
    browser_wait("history.state?.view.scale > 40");
    CU_ASSERT_TRUE(abs(browser_cell("town", 4, 1).x - held.x) <= 1);
}

static void a_phone_shows_the_map_and_unfolds_the_panel(void)
{
    open_village("");
    browser_resize(390, 720);
    browser_open("out/atlas.html", "#town");
    EXPECT_TEXT(browser_ask("document.documentElement.scrollWidth <= innerWidth"), "true");
    EXPECT_TEXT(browser_colour(browser_cell("town", 8, 4)), FLOOR_COLOUR);
    EXPECT_TEXT(browser_text("#panel-legend"), "");
    browser_click(browser_element("#tab-legend"));
    EXPECT_HAS(browser_text("#panel-legend"), "ledge");
}

static void on_a_phone_a_long_press_opens_a_card_that_covers_nothing(void)
{
    open_village("");
    browser_resize(390, 720);
    browser_open("out/atlas.html", "#town");
    browser_hold(browser_cell("town", 4, 1), "document.querySelector('#inspector').innerText");
    EXPECT_TEXT(browser_text("#here"), "town");
    EXPECT_HAS(browser_text("#inspector"), "to inn 2,2");
    EXPECT_TEXT(element_at(browser_cell("town", 4, 1)), "canvas");
    EXPECT_TEXT(element_at(browser_element("#search")), "search");
    EXPECT_TEXT(element_at(browser_element("#zoom-fit")), "zoom-fit");
    browser_click(browser_element("#inspector-close"));
    EXPECT_TEXT(browser_text("#inspector"), "");
}

static void reach_is_from_the_games_start(void)
{
    village_write();
    village_write_map(
        "inn", "#####/#...#/#...#/#####/#...#",
        format("%s%s", village_warp(3, 1, "town", 4, 2), village_warp(1, 4, "vault", 0, 0)));
    village_write_map("vault", "...", village_warp(2, 0, "inn", 3, 4));
    open_atlas("game", "#inn:3,4");
    EXPECT_HAS(browser_text("#inspector"), "cannot get here");
    browser_open("out/atlas.html", "#inn:1,2");
    EXPECT_HAS(browser_text("#inspector"), "can get here");
}

static void back_undoes_a_warp_within_a_map(void)
{
    village_write();
    village_write_map(
        "gym", "......",
        format("%s%s", village_warp(1, 0, "gym", 3, 0), village_warp(3, 0, "gym", 5, 0)));
    open_atlas("game", "#gym:1,0");
    browser_press("Enter Enter");
    EXPECT_TEXT(browser_ask("location.hash"), "#gym:5,0");
    browser_press("Backspace");
    browser_wait("location.hash === '#gym:3,0'");
}

static void a_double_click_on_stairs_is_one_trip(void)
{
    village_write_tiles(16);
    village_write_map("up", "...", village_warp(1, 0, "down", 1, 0));
    village_write_map("down", "...", village_warp(1, 0, "up", 1, 0));
    open_atlas("game", "#down");
    Spot stairs = browser_cell("down", 1, 0);
    /* Sent from within, since a busy machine could put any time between two real clicks. */
    browser_ask(
        format("((canvas) => { canvas.setPointerCapture = () => {};"
               "  ['down', 'up', 'down', 'up'].map((type) => new PointerEvent(`pointer${type}`,"
               "    { clientX: %d, clientY: %d })).forEach((event) => canvas.dispatchEvent(event));"
               "})(document.querySelector('#canvas'))",
               stairs.x, stairs.y));
    EXPECT_TEXT(browser_text("#here"), "up");
}

static void a_map_fills_the_view_and_zooming_keeps_the_chosen_cell(void)
{
    open_village("");
    browser_click(browser_cell("inn", 0, 0));
    EXPECT_TEXT(browser_ask(SCALE), "64");
    browser_open("out/atlas.html", "#town:9,5");
    browser_press("+ +");
    EXPECT_INT(browser_cell("town", 9, 5).x, browser_element("#canvas").x);
}

static void a_pasted_link_brings_its_own_overlays(void)
{
    open_village("#town?show=reach");
    browser_ask("location.hash = '#inn'");
    wait_for_map("inn");
    EXPECT_TEXT(browser_ask("document.querySelector('#show-reach').ariaPressed"), "false");
    EXPECT_TEXT(browser_ask("document.querySelector('#show-art').ariaPressed"), "true");
    browser_press("1");
    CU_ASSERT_TRUE(overlay_marks("layers", "inn", 0, 0));
}

static void search_takes_names_as_people_write_them(void)
{
    village_write();
    village_write_map("RedsHouse1F", "...", "");
    open_atlas("game", "");
    browser_press("/");
    browser_type("Red's house:2,0");
    browser_press("Enter");
    EXPECT_TEXT(browser_ask("location.hash"), "#RedsHouse1F:2,0");
    EXPECT_TEXT(browser_text("#loading"), "");
}

static void names_show_as_text(void)
{
    const char *name = "</script><b>\"Café\" 'n' <!-- {{data}} &amp; 50%?#:1,1";
    const char *escaped = keep(g_markup_escape_text(name, -1), g_free);
    village_write_tiles(16);
    village_write_map("<i>\"é'", "...",
                      format("%s%s", TMX_PROPERTIES(format("group=%s", escaped)),
                             village_npc(escaped, 0, 0, "stay")));
    const char *placeholder = keep(g_strnfill(strlen(name), 'x'), g_free);
    village_write_map(placeholder, "..", "");
    EXPECT_STATUS(run("mapc build game --emit pack --fail-on never"), 0);

    /* No file's name holds a slash, but the name of a map in a pack may. */
    size_t size;
    char *pack = (char *)read_file("out/world.mappack", &size);
    for (size_t at = 0; at + strlen(name) <= size; at++)
        if (memcmp(pack + at, placeholder, strlen(name)) == 0)
            g_strlcpy(pack + at, name, strlen(name) + 1);
    MpFileHeader *header = (MpFileHeader *)pack;
    header->checksum = crc32(0, (Bytef *)&header->version, size - offsetof(MpFileHeader, version));
    write_bytes("<u>&/world.mappack", pack, size);
    CU_ASSERT_EQUAL(g_chdir("<u>&"), 0); /* The folder gives the title. */
    open_atlas("world.mappack", "");

    EXPECT_TEXT(browser_text("#home"), "<u>&");
    EXPECT_HAS(browser_text("#panel-maps"), "<i>\"é'");
    browser_click(browser_element("#panel-maps a[href*='script']"));
    EXPECT_TEXT(browser_text("#here"), name);
    browser_open("out/atlas.html", browser_ask("location.hash"));
    EXPECT_TEXT(browser_text("#here"), name);
    EXPECT_HAS(browser_ask("document.title"), name);
    browser_open("out/atlas.html", "#<i>\"é':0,0");
    EXPECT_HAS(browser_text("#inspector"), name);
    EXPECT_TEXT(browser_ask("document.querySelectorAll('i, u, b b').length"), "0");
}

static void a_stale_link_says_so(void)
{
    open_village("#town");
    /* Read at once, since the message goes away by itself. */
    EXPECT_HAS(
        browser_ask("new Promise((done) => {"
                    "  onhashchange = () => done(document.querySelector('#toast').innerText);"
                    "  location.hash = '#castle%:3,4'; })"),
        "no map called “castle%:3,4”");
    EXPECT_TEXT(browser_text("#here"), "");
    EXPECT_HAS(browser_text("#panel-maps"), "cellar");
}

TEST_MAIN_WITH(run_browser_tests, TEST(a_click_follows_a_warp_and_back_returns),
               TEST(an_exit_returns_to_the_door_that_was_used),
               TEST(the_inspector_tells_a_cell_and_its_moves),
               TEST(the_inspector_says_on_or_under_the_bridge),
               TEST(each_overlay_draws_on_its_own_cells), TEST(the_keyboard_does_it_all),
               TEST(a_bad_warp_leads_to_where_it_lands),
               TEST(dragging_pans_and_zooming_holds_its_point),
               TEST(a_phone_shows_the_map_and_unfolds_the_panel), TEST(names_show_as_text),
               TEST(an_infinite_map_is_counted_as_in_tiled), TEST(a_stale_link_says_so),
               TEST(on_a_phone_a_long_press_opens_a_card_that_covers_nothing),
               TEST(reach_is_from_the_games_start), TEST(back_undoes_a_warp_within_a_map),
               TEST(a_double_click_on_stairs_is_one_trip),
               TEST(a_map_fills_the_view_and_zooming_keeps_the_chosen_cell),
               TEST(a_pasted_link_brings_its_own_overlays),
               TEST(search_takes_names_as_people_write_them))
