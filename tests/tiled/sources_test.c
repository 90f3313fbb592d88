/* Which of the files among a game's maps are read, and with what from the folders above them. */
#include "scene.h"

#define ROW "width='3' height='1'"
#define WALLS TILES("collides=true")

static void write_row(const char *path, const char *cells)
{
    WRITE(path, ROW,
          "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='4'><tile id='0'>",
          props("layer=0"), "</tile><tile id='2' type='Rock'/></tileset>", layer("", "", cells));
}

static const char *json_row(const char *cells)
{
    return format("{\"compressionlevel\": -1, \"height\": 1, \"infinite\": false, \"layers\": "
                  "[{\"data\": [%s], \"height\": 1, \"type\": \"tilelayer\", \"width\": 3}], "
                  "\"orientation\": \"orthogonal\", \"tileheight\": 16, \"tilewidth\": 16, "
                  "\"properties\": [{\"name\": \"seed\", \"value\": 18446744073709551615}], "
                  "\"tilesets\": [{\"firstgid\": 1, \"tilecount\": 4, \"tiles\": [{\"id\": 0, "
                  "\"properties\": [{\"name\": \"layer\", \"value\": 0}]}]}], \"width\": 3}",
                  cells);
}

static const char *names_of(const char *source)
{
    Scene scene = scene_import(source);
    const char *names = scene.world ? "" : scene.messages;
    for (guint i = 0; scene.world && i < scene.world->maps->len; i++)
        names = format("%s%s%s", names, i ? " " : "", world_map(scene.world, i)->name);
    return names;
}

static void an_export_is_not_a_second_map_but_must_say_the_same(void)
{
    write_row("maps/cave.tmx", "1,2,1");
    write_file("maps/cave.json", json_row("1,2,1"));
    write_file("maps/dialogue.json", "{\"layers\": [], \"height\": 2}");
    WRITE("maps/inn.tmx", ROW,
          "<editorsettings><export target='../web/inn.tmj'/></editorsettings>");
    write_file("web/inn.tmj", json_row("0,0,0"));
    EXPECT_TEXT(names_of("."), "cave inn");
    EXPECT_LACKS(scene_import(".").messages, "stale-export");

    write_file("maps/cave.json", json_row("1,2,2"));
    write_file("web/inn.tmj", "{");
    EXPECT_GOLDEN(scene_import(".").messages, "tiled/exports.txt");
    EXPECT_STATUS(run("mapc check ."), 1);
}

static void a_json_map_that_is_cut_anywhere_is_an_error(void)
{
    const char *whole = json_row("1,2,1");
    write_row("town.tmx", "2,2,2");
    write_file("options.json", "{\n// comments are not JSON\n\"height\": 3}");
    for (size_t length = 1; whole[length]; length++) {
        write_bytes("cave.json", whole, length);
        EXPECT_HAS(names_of("."), "cave.json:1: error: broken JSON");
    }
    write_file("cave.json", whole);
    EXPECT_TEXT(names_of("."), "cave town");
}

static void a_binary_map_is_a_finding_and_a_door_to_it_is_none(void)
{
    WRITE("town.tmx", ROW, WALLS, layer("", "", "2,2,2"),
          object("type='warp' x='0' y='0'", "to_map=Mine;to_x=1;to_y=1", ""));
    write_file("mine.tbin", "tBIN10");
    Run result = run("mapc check .");
    EXPECT_STATUS(result, 1);
    EXPECT_LACKS(result.out, "bad-warp");
    EXPECT_HAS(result.out, "1 file");
    EXPECT_GOLDEN(scene_import(".").messages, "tiled/binary-map.txt");
}

static void maps_with_one_stem_are_told_apart_by_their_folders(void)
{
    const char *paths[] = {"a/Map.tmx", "b/map.tmx", "c/x/map.tmx", "d/x/map.tmx", "d/x/one.tmx"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        write_row(paths[i], "2,2,2");
    write_file("e/map.txt", "#.#\n#.#\n");
    EXPECT_TEXT(names_of("."), "a/Map b/map c/x/map d/x/map one e/map");

    write_file("all.world", "{\"maps\": [{\"fileName\": \"c/x/map.tmx\"},"
                            "{\"fileName\": \"d/x/map.tmx\", \"x\": 48}]}");
    EXPECT_TEXT(run("echo 'c/x/map 2 0 R' | mapc walk all.world").out, "d/x/map 0 0\n");
}

static const char *project_with_rocks(const char *more)
{
    return format("{%s \"propertyTypes\": [{\"name\": \"Rock\", \"type\": \"class\", \"useAs\": "
                  "[\"tile\"], \"members\": [{\"name\": \"layer\", \"value\": 0}]}]}",
                  more);
}

static void a_project_applies_wherever_it_lies_within_the_repository(void)
{
    write_row("game/maps/town.tmx", "2,3,2");
    write_file("outer.tiled-project", project_with_rocks(""));
    Scene scene = scene_import("game/maps");
    EXPECT_TEXT(scene_grid(scene.map), ".#.");
    EXPECT_GOLDEN(scene.messages, "tiled/enclosing-project.txt");
    write_file("game/.git", "");
    write_file("game/folder.tiled-project/notes", "");
    EXPECT_TEXT(scene_grid(scene_map("game/maps")), "...");

    write_file("game/editor/a.tiled-project", project_with_rocks("\"folders\": [\"../art\"],"));
    EXPECT_TEXT(scene_grid(scene_map("game/maps")), "...");
    write_file("game/editor/b.tiled-project", project_with_rocks("\"folders\": [\"../maps\"],"));
    EXPECT_TEXT(scene_grid(scene_map("game/maps/town.tmx")), ".#.");
}

static void settings_above_the_repository_do_not_apply(void)
{
    write_row("game/maps/town.tmx", "2,2,2");
    write_file("mapc.yaml", "npc_rules: gen1-jp\n");
    EXPECT_HAS(run("mapc dump game/maps").out, "gen1-jp");
    write_file("game/.git", "");
    EXPECT_LACKS(run("mapc dump game/maps").out, "gen1-jp");
}

static void object_types_give_defaults_from_json_too(void)
{
    write_row("town.tmx", "2,3,2");
    write_file("game.tiled-project", "{\"objectTypesFile\": \"types.json\"}");
    EXPECT_GOLDEN(scene_import(".").messages, "tiled/object-types.txt");
    write_file("types.json", "[{\"name\": \"Rock\", \"properties\": "
                             "[{\"name\": \"layer\", \"type\": \"int\", \"value\": 0}]}]");
    EXPECT_TEXT(scene_grid(scene_map(".")), ".#.");
}

static void automapping_rules_are_no_maps(void)
{
    write_row("town.tmx", "2,2,2");
    write_file("rules.txt", "# Fences\r\n[town*]\r\nrules\\fence.tmx\r\nrules/more.txt\r\n");
    write_file("rules/more.txt", "../rules.txt\nhedge.tmx\n");
    write_file("game.tiled-project", "{\"automappingRulesFile\": \"paths.txt\"}");
    write_file("paths.txt", "path.tmx\n");
    const char *rules[] = {"rules/fence.tmx", "rules/hedge.tmx", "path.tmx"};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        WRITE(rules[i], ROW, "<tileset firstgid='1' source=':/automap-tiles.tsx'/>");
    EXPECT_TEXT(names_of("."), "town");
    EXPECT_GOLDEN(scene_import(".").messages, "tiled/automapping.txt");
}

static void worlds_are_read_as_tiled_reads_them(void)
{
    write_row("m_0.tmx", "2,2,2");
    write_row("m1_0.tmx", "2,2,2");
    write_file("grid.world", "{\"patterns\": [{\"regexp\": \"m(\\\\d*)_(\\\\d+)\", "
                             "\"multiplierX\": 48}]}");
    EXPECT_TEXT(run("echo 'm_0 2 0 R' | mapc walk grid.world").out, "m1_0 0 0\n");
    write_file("heap.world", "{\"maps\": [{\"fileName\": \"M_0.tmx\", \"x\": 0.5},\n"
                             "{\"fileName\": \"m1_0.tmx\", \"x\": 32}]}");
    EXPECT_GOLDEN(scene_import("heap.world").messages, "tiled/odd-world.txt");
}

static void an_image_may_be_named_by_a_uri(void)
{
    scene_image("my art/tiles.gif", 32, 16);
    g_autofree char *here = g_get_current_dir();
    MAP(ROW,
        format("<tileset firstgid='1' tilewidth='16' tileheight='16'>"
               "<image source='file://%s/my%%20art/tiles.gif'/></tileset>",
               here),
        layer("", "layer=1", "1,2,1"));
    Scene scene = scene_import("map.tmx");
    EXPECT_TEXT(scene.messages, "");
    EXPECT_INT(scene.map->art->tiles->len, 2);
}

static void rules_that_need_a_cartridge_are_refused_for_other_maps(void)
{
    write_row("town.tmx", "2,2,2");
    Run result = run("mapc dump town.tmx --rules gen1");
    EXPECT_HAS(result.out, "\"rules\": \"layers\"");
    EXPECT_GOLDEN(result.err, "tiled/wrong-rules.txt");
    EXPECT_STATUS(run("mapc check town.tmx --rules gen1"), 1);
}

TEST_MAIN(TEST(an_export_is_not_a_second_map_but_must_say_the_same),
          TEST(a_json_map_that_is_cut_anywhere_is_an_error),
          TEST(a_binary_map_is_a_finding_and_a_door_to_it_is_none),
          TEST(maps_with_one_stem_are_told_apart_by_their_folders),
          TEST(a_project_applies_wherever_it_lies_within_the_repository),
          TEST(settings_above_the_repository_do_not_apply),
          TEST(object_types_give_defaults_from_json_too), TEST(automapping_rules_are_no_maps),
          TEST(worlds_are_read_as_tiled_reads_them), TEST(an_image_may_be_named_by_a_uri),
          TEST(rules_that_need_a_cartridge_are_refused_for_other_maps))
