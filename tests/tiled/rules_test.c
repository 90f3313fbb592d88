/* The table of rules: what each kind of condition matches, and what each setting makes of it. */
#include "scene.h"

#define ROW "width='4' height='1'"
#define CELL(x) "x='" #x "' y='0' width='16' height='16'"

static void rules(const char *lines)
{
    write_file("mapc.yaml", format("read:\n%s", lines));
}

static const char *floor_row(void)
{
    return layer("name='ground'", "", "16,16,16,16");
}

static const char *objects_of(const char *name)
{
    Scene scene = scene_import(".");
    for (guint i = 0; scene.world && i < scene.world->maps->len; i++)
        if (g_str_equal(world_map(scene.world, i)->name, name))
            return scene_objects(world_map(scene.world, i));
    return scene.messages;
}

static void conditions_choose_cells_and_the_later_rule_wins(void)
{
    MAP("width='7' height='1'", TILES("", "terrain=lava", "open="),
        layer("name='ground'", "", "1,2,16,16,16,16,0"),
        layer("name='Walls 2'", "", "0,0,1,3,5,5,0"), layer("name='bridge'", "", "0,0,0,0,0,5,0"));
    rules("- {tile_layer: 'walls*', unless: [{has: open}, {tile: 0, tileset: tiles}], is: wall}\n"
          "- {has: {terrain: [lava, acid]}, requires: boots}\n"
          "- {tile_layer: bridge, is: floor}\n"
          "- {tile: none, is: floor}\n");
    EXPECT_GRID(".G..#..");
    rules(
        "- {tile_layer: Walls 2, tile: none, is: wall}\n- {map: other, kind: tile, is: ignore}\n");
    EXPECT_GRID("##....#");
}

static void strings_are_split_and_words_translated(void)
{
    MAP(ROW, props("Warp=3 -1 inn 1 0  9 9 inn 2 0"), TILES(""), floor_row(),
        object(CELL(0), "door=maps/inn.tmx:3, 0", ""),
        object("type='Cat' " CELL(16), "ai=ROAM;r=1", ""),
        object("name='to INN' " CELL(32), "px=40.5;py=2", ""));
    WRITE("inn.tmx", ROW, TILES(""), floor_row());
    rules("- {has: {door: '$to_map:$to_x,$to_y'}, is: warp}\n"
          "- {class: cat, is: npc, movement: $ai, range: $r, words: {IDLE: stay, roam: wander}}\n"
          "- {name: to $to_map, is: warp, to_x: $px, to_y: $py, pixels: true}\n"
          "- {each: {warp: $x $y $to_map $to_x $to_y}, is: warp}\n"
          "- {at: 'inn:0,0', is: entry}\n- {at: 'inn:3,0', is: exit}\n");
    EXPECT_TEXT(objects_of("map"), "warp 0,0 > inn:3,0\nnpc 1,0 npc dirs=15 leash=0,-1+3x3\n"
                                   "warp 2,0 > inn:2,0\nwarp 3,0 > inn:1,0\n");
    EXPECT_TEXT(objects_of("inn"), "entry 0,0\nexit 3,0\n");
    EXPECT_HAS(scene_import(".").messages, "covers no cell");
}

static void doors_land_by_a_rule(void)
{
    WRITE("top_world.tmx", ROW, TILES(""), floor_row(),
          object("name='TOWN' type='d' x='0' width='48' height='16'", "id=1", ""));
    WRITE("town.tmx", "width='8' height='1'", TILES(""), layer("", "", "1,1,1,1,1,1,1,1"),
          object("type='start' " CELL(0), "", ""),
          object("name='spot' " CELL(16), "from=TopWorld", ""),
          object("name='TOPWORLD' type='d' " CELL(32), "id=2", ""),
          object("name='TOPWORLD' type='d' x='80' width='32' height='16'", "id=1", ""),
          object("type='start' " CELL(48), "", ""));
    const char *const cases[][2] = {
        {"", "2 2 2"},
        {"land: back, to: {id: $id}", "5 5 5"},
        {"land: back, to: {id: $id}, keep_offset: true", "5 6 6"},
        {"to: {from: $map_name}", "1 1 1"},
        {"to: spot", "1 1 1"},
        {"land: start", "3 3 3"},
        {"land: anywhere", "0 0 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        rules(format("- {class: d, is: warp, to_map: $name, %s}\n", cases[i][0]));
        const char *x = cases[i][1];
        EXPECT_TEXT(objects_of("top_world"),
                    format("warp 0,0 > town:%c,0\nwarp 1,0 > town:%c,0\nwarp 2,0 > town:%c,0\n",
                           x[0], x[2], x[4]));
    }
    rules("- {class: d, is: warp, to_map: $name, to: {id: 9}}\n");
    EXPECT_HAS(run("mapc check").out, "'id: 9', but town has no object");
    rules("- {class: d, is: warp, to_map: $name, loose: false}\n");
    EXPECT_HAS(run("mapc check").out, "leads to 'TOPWORLD', and there is no such map");
}

static void doors_lie_on_tile_layers_off_the_edge_and_on_walls(void)
{
    WRITE("a.tmx", "width='4' height='2'", TILES("", "collides=true"),
          layer("", "", "1,1,1,2,1,1,1,1"),
          layer("name='out'", "url=b.json#way in", "1,3,0,0,0,0,0,0"),
          object("x='48' width='16' height='16'", "knock=b", ""),
          object("x='16' y='34' width='32' height='6'", "url=b", ""),
          object("name='x' type='d' " CELL(32), "", ""));
    WRITE("b.tmx", ROW, props("north=a"), TILES(""), floor_row(),
          layer("name='way in'", "", "0,0,1,0"));
    rules("- {has: {url: ['$to_map#$to', $to_map]}, is: warp}\n"
          "- {has: {knock: $to_map}, is: warp, bump: true}\n"
          "- {class: d, is: warp, to_map: $map}\n"
          "- {has: {north: $to_map}, is: warp, edge: up}\n");
    EXPECT_TEXT(run("mapc show --plain --map a").out, "++.+\n.++.\n");
    EXPECT_TEXT(objects_of("a"), "warp 0,0 > b:2,0\nwarp 1,0 > b:2,0\nwarp 3,0 > b:0,0\n"
                                 "warp 1,1 > b:0,0\nwarp 2,1 > b:0,0\n");
    EXPECT_HAS(objects_of("b"), "warp 3,0 > a:3,1\n");
}

static void maps_with_one_stem_are_told_apart_by_path(void)
{
    const char *const maps[][2] = {
        {"a/map.tmx", "../b/map.tmx"}, {"b/map.tmx", "a/map"}, {"b/inn.tmx", "map.tmx"}};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++)
        WRITE(maps[i][0], ROW,
              object("type='warp' " CELL(0), format("to_map=%s;to_x=1;to_y=0", maps[i][1]), ""));
    EXPECT_TEXT(objects_of("a/map"), "warp 0,0 > b/map:1,0\n");
    EXPECT_TEXT(objects_of("b/map"), "warp 0,0 > a/map:1,0\n");
    EXPECT_TEXT(objects_of("inn"), "warp 0,0 > b/map:1,0\n");
}

static void walkers_keep_to_ranges_areas_and_paths(void)
{
    MAP("width='6' height='3'", props("diagonals=true"),
        object("type='npc' " CELL(0), "movement=wander;area:object=7;range=1", ""),
        object("id='7' width='64' height='16'", "", ""),
        object("type='npc' " CELL(16), "movement=patrol;path=beat", ""),
        object("name='beat' x='24' y='8'", "", "<polygon points='0,0 32,0 32,32'/>"),
        object("type='npc' " CELL(64), "movement=patrol;path=4,0 4,2", ""),
        object("type='nest' y='32' width='64' height='16'", "n=2", ""));
    rules(
        "- {class: nest, is: npc, movement: wander, area: self, quantity: $n, removable: true}\n");
    EXPECT_TEXT(objects_of("map"), "npc 0,0 npc dirs=15 leash=0,0+2x1\n"
                                   "npc 1,0 npc#2 dirs=15 via 1,0 via 3,0 via 3,2 loops\n"
                                   "npc 4,0 npc#3 dirs=15 via 4,0 via 4,2\n"
                                   "npc 1,2 npc#4 dirs=15 leash=0,2+4x1 removable\n"
                                   "npc 3,2 npc#5 dirs=15 leash=0,2+4x1 removable\n");
    CU_ASSERT_TRUE(scene_map("map.tmx")->diagonals);
}

static void anchors_and_merge_keys_work(void)
{
    MAP(ROW, TILES(""), floor_row(), object("type='a' " CELL(0), "", ""),
        object("type='b' " CELL(16), "", ""));
    write_file("mapc.yaml", "x-wet: &wet {class: a, water: true, layer: 2}\n"
                            "read:\n- *wet\n- {<<: *wet, class: b, water: false}\n");
    EXPECT_GRID("~,..");
}

static void wrong_and_unused_rules_are_reported_by_line(void)
{
    MAP(ROW, TILES("collides=true"), floor_row());
    rules("- {clas: a, is: wall}\n- {class: a, is: wrap}\n- {is: wall}\n- {class: a}\n"
          "- {layer: Walls, is: wall}\n- {class: '/(/', is: wall}\n- {each: {a: $x}, is: warp}\n"
          "- {tile_layer: a, name: b, is: wall}\n- portal\n- {class: a, range: far}\n"
          "- {at: town, is: exit}\n- {class: a, is: wall, class: b}\n- {class: a, unless: {is: "
          "wall}, is: npc}\n");
    const char *wrong = run("mapc check").err;
    rules("- {tile_layer: ground, is: floor}\n- {class: portal, is: warp}\n");
    EXPECT_GOLDEN(format("%s---\n%s", wrong, scene_import(".").messages), "tiled/wrong-table.txt");
}

static void a_game_with_no_door_read_is_not_understood(void)
{
    WRITE("a.tmx", ROW, TILES("collides=true"), layer("", "", "1,2,2,2"),
          object("type='warp' " CELL(16), "dest=b", ""), object("type='ghost' " CELL(32), "", ""));
    WRITE("b.tmx", ROW, TILES(""), floor_row(), object("name='hatch' " CELL(0), "", ""));
    Run check = run("mapc check .");
    EXPECT_STATUS(check, 1);
    EXPECT_GOLDEN(check.out, "tiled/not-understood.txt");
    EXPECT_LACKS(run("mapc check . --format json").out, "\"verdict\": \"safe\"");
    rules("- {class: warp, to_map: $dest}\n- {name: hatch, is: exit}\n");
    check = run("mapc check");
    EXPECT_STATUS(check, 0);
    EXPECT_HAS(check.out, "1 object not understood");
}

static void what_may_change_a_verdict_fails_the_run_but_is_not_refused(void)
{
    MAP(ROW, TILES("Water=T;collides=F", "layr=0;player=1", "ledges=down;doors=north"),
        layer("", "ge_charLayer=ground", "1,2,3,4"), layer("", "ge_charLayer=roof", "0,0,0,0"),
        object("type='npc' " CELL(16), "movement=RANDOM", ""),
        object("type='npcs' " CELL(32), "", ""), object("type='exit' " CELL(48), "", ""));
    Run check = run("mapc check map.tmx");
    EXPECT_STATUS(check, 1);
    EXPECT_GOLDEN(check.out, "tiled/unread-values.txt");
}

static void names_that_deny_collision_make_no_wall(void)
{
    const char *const names[] = {"Decor (no collision)", "NoCollision",     "topNonCollision",
                                 "collision-free",       "piano collision", "Collisions"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        MAP("width='1' height='1'", TILES(""), layer(format("name='%s'", names[i]), "", "1"));
        EXPECT_GRID(i < 4 ? "." : "#");
    }
}

static void groups_and_class_members_make_walls(void)
{
    MAP(ROW,
        TILES(
            "<properties><property name='body' type='class'><properties><property name='collides' "
            "value='true'/></properties></property></properties>"),
        layer("", "", "1,2,2,2"), format("<group>%s", props("collides=true")),
        layer("", "", "0,0,2,0"), "</group>");
    EXPECT_GRID("#.#.");
}

static void thin_walls_bar_steps_until_a_floor_is_laid_over_them(void)
{
    MAP("width='2' height='3'", object("type='collision' x='14' width='4' height='48'", "", ""),
        object("y='32' width='32' height='16'", "layer=1", ""));
    EXPECT_TEXT(run("printf 'map 0 0 R\\nmap 1 1 L\\nmap 0 2 R\\n' | mapc walk map.tmx").out,
                "map 0 0\nmap 1 1\nmap 1 2\n");
}

static void why_lists_the_rules_that_matched(void)
{
    MAP(ROW, TILES("collides=true"), layer("name='ground'", "", "1,2,2,0"),
        object("id='4' name='gate' type='portal' " CELL(0), "target=map", ""));
    rules("- {class: portal, is: warp, to_map: $target, bump: true}\n");
    EXPECT_GOLDEN(run("for place in 0,0 3,0 gate 4 well 9,9; do mapc why map:$place 2>&1 | grep -v "
                      "note:; done")
                      .out,
                  "tiled/why.txt");
}

static void every_preset_is_sound(void)
{
    MAP(ROW, TILES(""), floor_row());
    EXPECT_STATUS(run("for file in \"$SOURCE\"/compiler/conventions/presets/*; do "
                      "mapc dump map.tmx --preset $(basename \"$file\" .yaml) && "
                      "mapc dump map.tmx --config \"$file\" || exit; done"),
                  0);
}

TEST_MAIN(TEST(conditions_choose_cells_and_the_later_rule_wins),
          TEST(strings_are_split_and_words_translated), TEST(doors_land_by_a_rule),
          TEST(doors_lie_on_tile_layers_off_the_edge_and_on_walls),
          TEST(maps_with_one_stem_are_told_apart_by_path),
          TEST(walkers_keep_to_ranges_areas_and_paths), TEST(anchors_and_merge_keys_work),
          TEST(wrong_and_unused_rules_are_reported_by_line),
          TEST(a_game_with_no_door_read_is_not_understood),
          TEST(what_may_change_a_verdict_fails_the_run_but_is_not_refused),
          TEST(names_that_deny_collision_make_no_wall), TEST(groups_and_class_members_make_walls),
          TEST(thin_walls_bar_steps_until_a_floor_is_laid_over_them),
          TEST(why_lists_the_rules_that_matched), TEST(every_preset_is_sound))
