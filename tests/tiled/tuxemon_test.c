/* The Tuxemon preset, on small maps written in that game's manner. */
#include "import.h"
#include "scene.h"

static void use_preset(void)
{
    write_file("mapc.yaml", "preset: tuxemon\n");
}

static const char *event(int x, int y, int width, const char *list)
{
    return object(
        format("type='event' x='%d' y='%d' width='%d' height='16'", x * 16, y * 16, width * 16),
        list, "");
}

static void a_rule_replaces_the_one_below_whole(void)
{
    use_preset();
    MAP("width='11' height='1'",
        TILES("enter_from=", "surfable=0", "exit_from=down;endure=down", "key=slide",
              "enter_from=up,left;exit_from=up, left;endure=up,left", "key=gate", "collides=true",
              "<objectgroup><object type='collision'/></objectgroup>", "climbable=0"),
        layer("", "", "0,1,2,1,1,4,5,6,7,8,9"), layer("", "", "0,2,7,3,4,0,0,0,0,0,0"),
        layer("visible='0'", "", "1,1,1,1,1,1,1,1,1,1,1"));
    EXPECT_GRID(".#~d***G.#G");
    const WorldCell *cells = scene_map("map.tmx")->cells;
    EXPECT_INT(cells[3].walls, (15 & ~(1 << MP_DOWN)) | 0x10 << MP_UP);
    EXPECT_INT(cells[4].walls, 0);
    EXPECT_INT(cells[6].walls, 0x10 << MP_UP | 0x10 << MP_LEFT);
}

static void shapes_are_rounded_as_the_game_does(void)
{
    use_preset();
    MAP("width='6' height='3'",
        object("type='collision' x='8' width='16' height='9' rotation='90'", "", ""),
        object("type='collision' x='64' y='0'", "", "<polygon points='0,0 -16,0 0,32'/>"),
        object("type='collision' x='80' y='32' width='999' height='999'", "key=gate", ""),
        object("type='collision' x='48' y='0' width='4' height='16'", "", ""),
        object("type='collision-line' x='1' y='33'", "", "<polyline points='0,0 16,0 16,16'/>"));
    EXPECT_GRID("##..#./:...#./::...G");
    EXPECT_TEXT(run("printf 'map 0 1 D\\nmap 0 2 UR\\nmap 1 1 DL\\n' | mapc walk .").out,
                "map 0 1\nmap 0 2\nmap 1 2\n");
}

static void teleports_are_warps_or_scripts(void)
{
    use_preset();
    MAP("width='3' height='1'", object("type='collision' x='16' width='16' height='16'", "", ""),
        event(0, 0, 2,
              "cond1=is char_at player;act10=transition_teleport b.tmx,2,2;"
              "act2=transition_teleport a.tmx,1, 1,0.3;act3=teleport_faint"),
        event(2, 0, 1, "behav1=talk bo;act1=transition_teleport c.tmx,3,3;accept=bad-warp"));
    EXPECT_GRID("+#.");
    EXPECT_TEXT(scene_objects(scene_map("map.tmx")),
                "warp 0,0 > a:1,1\nwarp 1,0 > a:1,1\nwarp 0,0 > b:2,2\nwarp 1,0 > b:2,2\n"
                "script 2,0 > c:3,3 accept=bad-warp\n");
}

static void an_event_overrides_the_actions_of_its_template(void)
{
    use_preset();
    write_file("guards.tx", format("<template><object type='event'>%s</object></template>",
                                   props("act1=create_npc a,0,0;act2=create_npc b,1,0")));
    MAP("width='3' height='1'", object("template='guards.tx'", "act2=create_npc c,2,0", ""));
    EXPECT_TEXT(scene_objects(scene_map("map.tmx")), "npc 0,0 a dirs=0\nnpc 2,0 c dirs=0\n");
}

static void write_town(void)
{
    use_preset();
    MAP("width='8' height='1'",
        event(0, 0, 1,
              "cond1=not char_exists a;act1=create_npc a,0,0,wander;act2=create_npc b,1,0"),
        event(0, 0, 1, "cond1=is variable_set x;act1=create_npc c,2,0"));
    write_file("map.yaml", "events:\n"
                           "  one: {actions: ['create_npc replaced,0,0']}\n"
                           "  one: {actions: [load_yaml more, char_wander b, 'pathfind d,0,0']}\n");
    write_file("more.yaml", "events:\n"
                            "  two:\n"
                            "    x: 7\n"
                            "    conditions:\n"
                            "    actions:\n"
                            "    - load_yaml map\n"
                            "    - create_npc d,3,0\n"
                            "    - create_npc e,4,0\n"
                            "    - create_npc e,5,0\n"
                            "    - create_npc f,6,0\n");
    WRITE("start_tuxemon.tmx", "width='1' height='1'",
          event(0, 0, 1, "act1=transition_teleport map.tmx,6,0"));
    write_file("stale.world", "not read");
}

#define TOWN_NPCS                                                                                  \
    "npc 0,0 a dirs=0\nnpc 1,0 b dirs=15\nnpc 2,0 c dirs=0 removable\n"                            \
    "npc 3,0 d dirs=0 removable\nnpc 4,0 e dirs=0 removable\n"

static void npcs_that_the_story_moves_are_removable(void)
{
    write_town();
    EXPECT_TEXT(scene_objects(scene_map(".")),
                TOWN_NPCS "npc 6,0 f dirs=0 removable on_entry=true\nstart 6,0\n");
}

static void faults_are_named(void)
{
    use_preset();
    WRITE("a.tmx", "width='2' height='2'", object("type='collision'", "enter_from=up,rigth", ""),
          object("type='collision-line'", "", "<polyline points='0,0 32,32'/>"),
          event(0, 0, 1, "act1=transition_teleport b.tmx,1;act2=create_npc;act3=load_yaml gone"));
    const char *const events[] = {"events: [1]", "events:\n  a: 1\n  b: {x: far, actions: run}",
                                  "events: {a: {actions: [load_yaml 0]}}"};
    for (int i = 0; i < 3; i++) {
        WRITE(format("%c.tmx", 'b' + i), "width='1' height='1'", "");
        write_file(format("%c.yaml", 'b' + i), events[i]);
    }
    for (int i = 0; i <= 64; i++)
        write_file(format("%d.yaml", i), format("events: {a: {actions: [load_yaml %d]}}", i + 1));

    g_autoptr(GString) many = g_string_new("list: &all [");
    for (int i = 0; i < 1000; i++)
        g_string_append(many, "a, ");
    g_string_append(many, "]\nevents:\n");
    for (int i = 0; i < 101; i++)
        g_string_append_printf(many, "  e%d: {actions: *all}\n", i);
    WRITE("e.tmx", "width='1' height='1'", "");
    write_file("e.yaml", many->str);
    WRITE("f.tmx", "width='1' height='1'", "");
    write_file("f.yaml", "events:\n  a: &door {x: left}\n  b: {<<: *door}\n");
    EXPECT_GOLDEN(scene_import(".").messages, "tiled/tuxemon.txt");
}

TEST_MAIN(TEST(a_rule_replaces_the_one_below_whole), TEST(shapes_are_rounded_as_the_game_does),
          TEST(teleports_are_warps_or_scripts), TEST(npcs_that_the_story_moves_are_removable),
          TEST(faults_are_named), TEST(an_event_overrides_the_actions_of_its_template))
