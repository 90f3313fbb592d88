/* Tiled's files in every form that it and its users save, and the art that they describe. */
#include <string.h>

#include "scene.h"

static const char *two_tiles(void)
{
    return TILES("layer=0", "layer=2");
}

static void each_case_gives_its_grid(void)
{
    g_autoptr(GDir) cases = g_dir_open(SOURCE_DIR "/tests/tiled/cases", 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(cases)); count++) {
        const char *folder = format(SOURCE_DIR "/tests/tiled/cases/%s", name);
        EXPECT_TEXT(format("%s\n%s", name, run("mapc show --plain '%s'/map.tm?", folder).out),
                    format("%s\n%s", name, read_file(format("%s/expected.txt", folder), NULL)));
    }
    EXPECT_INT(count, 23);
}

static void xml_reads_alike_however_it_was_saved(void)
{
    WRITE("clean", "width='3' height='1'",
          "<properties><property name='music' value='caf\xC3\xA9 &amp; co'/></properties>",
          TILES(" Layer = 0 ", "WATER=True", "layer=2.0"), layer("", "", "\n1, 2, 3,\n"));
    const char *const savers[] = {
        "printf '\\357\\273\\277'; sed 's/$/\\r/' clean",
        "sed '1i<?xml version=\"1.0\" encoding=\"UTF-16\"?>' clean | iconv -f UTF-8 -t UTF-16",
        "sed '1i<?xml version=\"1.0\" encoding=\"UTF-8\"?>' clean | iconv -f UTF-8 -t UTF-16",
        "echo '<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>'; iconv -f UTF-8 -t LATIN1 clean",
        "echo; echo ' <?xml version=\"1.0\"?>'; cat clean",
        "sed 's|tiles.gif|.\\\\TILES.Gif|' clean",
        "sed 's|<map |<map xmlns=\"urn:maps\" a:b=\"c\" |; s|</map>|<future><x/></future>&|' clean",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(savers); i++) {
        EXPECT_STATUS(run("(%s) > map.tmx", savers[i]), 0);
        EXPECT_GRID("#~,");
        EXPECT_TEXT(scene_map("map.tmx")->music, "caf\xC3\xA9 & co");
    }
}

static void json_has_every_feature_and_its_lines(void)
{
    scene_image("sets/tiles.gif", 64, 16);
    write_file(
        "sets/set.tsj",
        "{\"type\":\"tileset\",\"tilewidth\":\"16\",\"tileheight\":16,\"image\":\"tiles.gif\","
        "\"transparentcolor\":\"#ff00ff\",\"tiles\":[{\"id\":1,\"properties\":[{\"name\":"
        "\"layer\",\"type\":\"int\",\"value\":2},{\"name\":\"x\",\"type\":\"class\",\"value\":"
        "{\"water\":true}}],\"animation\":[{\"tileid\":3}]},{\"id\":2,\"objectgroup\":{"
        "\"objects\":[{\"width\":16,\"height\":16}]}}]}");
    write_file("sets/guard.tj", "{\"type\":\"template\",\"object\":{\"name\":\"guard\",\"type\":"
                                "\"npc\",\"point\":true}}");
    write_file("map.tmj",
               "\xEF\xBB\xBF{\"width\":3,\"height\":2,\"tilewidth\":16,\"tileheight\":16,\r\n"
               "\"note\":\"a \\\"{\\\" and \\\"data\\\":[1]\",\n"
               "\"tilesets\":[{\"firstgid\":1,\"source\":\"sets\\\\set.tsj\"}],\"layers\":[\n"
               "{\"type\":\"tilelayer\",\"data\":[1,2,3,\n1,1,1]},\n"
               "{\"type\":\"group\",\"layers\":[{\"type\":\"tilelayer\",\"encoding\":\"base64\","
               "\"data\":\"AAAAAAAAAAAAAAAAAgAAAAAAAAAAAAAA\"},\n"
               "{\"type\":\"tilelayer\",\"data\":[\"0\",0,0,0,0,2.0]}]},\n"
               "{\"type\":\"objectgroup\",\"objects\":[\n"
               "{\"template\":\"sets/guard.tj\",\"x\":1,\"y\":1},\n"
               "{\"type\":\"collision\",\"x\":16,\"y\":16,\"ellipse\":false,\"polygon\":[{\"x\":0,"
               "\"y\":0},{\"x\":20,\"y\":0},{\"x\":0,\"y\":20}]}]}]}");
    WorldMap *map = scene_map("map.tmj");
    EXPECT_TEXT(scene_grid(map), ".,#/,#,");
    EXPECT_TEXT(scene_objects(map), "npc 0,0 guard dirs=0\n");
    EXPECT_INT(world_object(map, 0)->loc.line, 9);
    EXPECT_INT(world_cell_loc(map, 1).line, 7);
    EXPECT_INT(map->inputs->len, 4);
    const WorldTile *animated = &g_array_index(map->art->tiles, WorldTile, 1);
    EXPECT_INT(animated->x, 48);
    EXPECT_INT(animated->image.key, 0xFF00FF);
}

static void a_folder_skips_json_that_is_no_map(void)
{
    write_file("package.json", "{\"name\": \"game\", // not even JSON\n}");
    write_file(
        "level.json",
        "{\"orientation\":\"orthogonal\",\"infinite\":true,\"tilewidth\":8,\"tileheight\":8,"
        "\"tilesets\":[{\"firstgid\":1,\"tilecount\":1}],\"layers\":[{\"type\":\"tilelayer\","
        "\"chunks\":[{\"x\":-3,\"y\":0,\"width\":3,\"height\":1,\"data\":[1,0,1]}]}]}");
    Scene scene = scene_import(".");
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene.world);
    EXPECT_INT(scene.world->maps->len, 1);
    EXPECT_TEXT(scene_grid(scene.map), ". .");

    Run redirected = run("mapc check . --format json >report.json");
    EXPECT_STATUS(redirected, 0);
    EXPECT_GOLDEN(redirected.err, "tiled/empty-file.txt");
}

static void an_infinite_map_is_cut_to_its_tiles(void)
{
    MAP("infinite='1' width='99' height='99'", two_tiles(),
        "<layer><data encoding='csv'><chunk x='0' y='0' width='2' height='2'>2,0,0,0</chunk>"
        "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk></data></layer>",
        "<layer><data><chunk x='1' y='0' width='2' height='1'><tile gid='3'/><tile/></chunk></data>"
        "</layer><layer><data encoding='csv'/></layer>",
        object("type='link' x='8' y='8'", "to_x=1;to_y=0", ""));
    WorldMap *map = scene_map("map.tmx");
    EXPECT_TEXT(scene_grid(map), "#  / ,.");
    EXPECT_TEXT(scene_objects(map), "link 1,1 > :1,0 R\n");
    EXPECT_TEXT(format("%d,%d", map->origin_x, map->origin_y), "-1,-1");
    const WorldArt *art = map->art;
    EXPECT_TEXT(format("%dx%d at %d,%d", art->width, art->height, art->origin_x, art->origin_y),
                "512x512 at 240,240");
}

static void an_infinite_maps_coordinates_are_tileds(void)
{
    MAP("infinite='1'", TILES("layer=0"),
        "<layer><data encoding='csv'><chunk x='-12' y='16' width='4' "
        "height='1'>2,2,2,1</chunk></data></layer>",
        object("type='warp' x='-190' y='260'", "to_map=map;to_x=-9;to_y=16", ""));
    write_file("mapc.yaml", "start: map:-10,16\n");
    EXPECT_HAS(run("mapc check").out,
               "map:-12,16: this warp lands on an obstacle, at -9,16 of map");
    EXPECT_HAS(run("mapc check --format json").out, "\"x\": -12, \"y\": 16");
    EXPECT_HAS(run("mapc show").out, "     -10\n   2109\n16 +.@#\n");
    EXPECT_TEXT(run("echo map -10 16 L | mapc walk").out, "map -11 16\n");
    EXPECT_HAS(run("mapc route map:-10,16 map:-11,16").out, "map:-10,16 to map:-11,16");
    EXPECT_HAS(run("mapc show").out, "warp to map:-9,16");
    EXPECT_STATUS(run("mapc check --format json >report.json; mapc check --baseline report.json"),
                  0);
    EXPECT_STATUS(run("mapc check --write-baseline known.json && mapc check --baseline known.json"),
                  0);

    write_file("mapc.yaml", "start: map:-10,16\ngoal: map:-11,16\n");
    EXPECT_HAS(run("mapc show").out, " -11,16   goal");
    EXPECT_HAS(run("mapc progress").out, "1 move from map:-10,16");
    EXPECT_HAS(run("mapc progress --format json").out, "\"x\": -10, \"y\": 16, \"moves\": \"L\"");
}

static void a_sheet_is_measured_and_a_collection_has_gaps(void)
{
    scene_image("sheet.gif", 56, 40);
    scene_image("tree.gif", 40, 20);
    MAP("width='3' height='1'",
        "<tileset firstgid='100' tilecount='1' tilerendersize='grid' "
        "fillmode='preserve-aspect-fit'>"
        "<tile id='50' x='8' y='2' width='32' height='16'><image "
        "source='tree.gif'/></tile></tileset>",
        "<tileset firstgid='1' tilewidth='16' tileheight='16' margin='2' spacing='1' columns='9'>"
        "<tileoffset x='3' y='-4'/><image source='sheet.gif' width='999'/></tileset>",
        layer("", "", "5,150,3221225477"));
    const WorldArt *art = scene_map("map.tmx")->art;
    const char *const expected[] = {"19,19 16x16 as 16x16 +3,-4", "8,2 32x16 as 16x8 +0,-4"};
    CU_ASSERT_FATAL(art->tiles->len == 2);
    for (int i = 0; i < 2; i++) {
        const WorldTile *at = &g_array_index(art->tiles, WorldTile, i);
        EXPECT_TEXT(format("%d,%d %dx%d as %dx%d +%d,%d", at->x, at->y, at->width, at->height,
                           at->draw_width, at->draw_height, at->offset_x, at->offset_y),
                    expected[i]);
    }
    EXPECT_INT(g_array_index(art->layers, WorldArtLayer, 0).squares[2],
               1 | ART_FLIP_X | ART_FLIP_Y);
}

static void the_canvas_grows_and_groups_multiply(void)
{
    scene_image("sky.gif", 50, 10);
    MAP("width='2' height='1' renderorder='left-up'", two_tiles(),
        "<imagelayer x='-5' y='0'><image source='sky.gif'/></imagelayer>",
        "<imagelayer offsetx='900' repeatx='1'><image source='sky.gif'/></imagelayer><imagelayer/>",
        layer("visible='0' offsety='-2.5'", "", "1,1"),
        "<group offsetx='3' opacity='0.5' tintcolor='#80ff8000'>",
        layer("offsetx='1' opacity='0.5' tintcolor='#80ffff' mode='multiply'", "", "2,0"),
        "</group>");
    const WorldArt *art = scene_map("map.tmx")->art;
    EXPECT_TEXT(format("%dx%d at %d,%d", art->width, art->height, art->origin_x, art->origin_y),
                "54x19 at 5,3");
    CU_ASSERT(art->right_to_left && art->bottom_to_top);
    EXPECT_INT(art->tiles->len, 1);
    CU_ASSERT_FATAL(art->layers->len == 3);
    const WorldArtLayer *top = &g_array_index(art->layers, WorldArtLayer, 2);
    EXPECT_TEXT(format("%g,%g %g %08x %s", top->x, top->y, top->opacity, top->tint, top->blend),
                "9,3 0.25 80808000 multiply");
}

static void the_nearest_project_gives_defaults_and_enum_names(void)
{
    write_file("far.tiled-project", "broken, and never read");
    write_file(
        "game/game.tiled-project",
        "{\"propertyTypes\":[{\"name\":\"Way\",\"type\":\"enum\",\"values\":[\"left\",\"up\"]},"
        "{\"name\":\"Codes\",\"type\":\"enum\",\"valuesAsFlags\":true,\"values\":[\"pin\","
        "\"trap\",\"no-return\"]},"
        "{\"name\":\"Cliff\",\"type\":\"class\",\"useAs\":[\"object\"],\"members\":[{\"name\":"
        "\"ledge\",\"type\":\"int\",\"propertyType\":\"Way\",\"value\":1}]},"
        "{\"name\":\"cutscene\",\"type\":\"class\",\"useAs\":[\"object\"],\"members\":["
        "{\"name\":\"to_x\",\"value\":0},{\"name\":\"to_y\",\"value\":0},{\"name\":\"to_map\","
        "\"value\":\"\"},{\"name\":\"facing\",\"value\":\"none\"}]}]}");
    WRITE("game/maps/a.tmx", "width='3' height='1'",
          "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0' type='Cliff'/>"
          "</tileset>",
          layer("", "", "1,1,1"), object("gid='1' x='16' y='16'", "", ""),
          "<objectgroup><object type='cutscene' x='40'><properties><property name='accept' "
          "type='int' propertytype='Codes' value='5'/></properties></object></objectgroup>");
    WorldMap *map = scene_map("game/maps/a.tmx");
    EXPECT_TEXT(scene_grid(map), ".^.");
    EXPECT_TEXT(scene_objects(map), "cutscene 2,0 accept=pin accept=no-return\n");
    EXPECT_TEXT(map->inputs->pdata[1], "game/game.tiled-project");
}

static void a_template_may_rest_on_another(void)
{
    write_file("base.tx", format("<template><object type='npc' name='cat'>%s</object></template>",
                                 props("movement=wander;removable=true")));
    write_file("kitten.tx", format("<template><object template='base.tx'>%s</object></template>",
                                   props("movement=up-down")));
    MAP("width='1' height='1'", object("template='kitten.tx' x='4' y='4'", "", ""));
    EXPECT_TEXT(scene_objects(scene_map("map.tmx")), "npc 0,0 cat dirs=3 removable\n");
}

static void a_tile_object_takes_the_defaults_of_its_tiles_class(void)
{
    write_file("game.tiled-project",
               "{\"propertyTypes\":[{\"name\":\"Rock\",\"type\":\"class\",\"useAs\":[\"tile\"],"
               "\"members\":[{\"name\":\"solid\",\"type\":\"bool\",\"value\":true}]}]}");
    MAP("width='2' height='1'",
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0' type='Rock'/></tileset>",
        object("gid='1' x='16' y='16'", "", ""));
    EXPECT_GRID(".#");
}

static const char *connections(const World *world)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < world->maps->len; i++) {
        const WorldMap *map = world_map(world, i);
        g_string_append_printf(out, "%s@%d,%d", map->name, map->sheet_x, map->sheet_y);
        for (guint j = 0; j < map->connections->len; j++) {
            const WorldConnection *at = &g_array_index(map->connections, WorldConnection, j);
            g_string_append_printf(out, " %s:%s%+d", world_dir_names[at->side], at->to_map,
                                   at->offset);
        }
        g_string_append_c(out, '\n');
    }
    return keep_text(out);
}

static void maps_that_share_an_edge_in_a_world_are_connected(void)
{
    MAP("width='2' height='2'", two_tiles(), layer("", "", "2,2,2,2"));
    run("for name in side corner m_0_0 m_0_1; do cp map.tmx $name.tmx; done; touch m_9_9.tmx.bak");
    write_file("land.world", "{\"type\":\"World\","
                             "\"maps\":[{\"fileName\":\"side.tmx\",\"x\":16,\"y\":16,\"width\":1},"
                             "{\"fileName\":\"corner.tmx\",\"x\":-48,\"y\":-32}],"
                             "\"patterns\":[{\"regexp\":\"m_(\\\\d+)_(\\\\d+)\\\\.tmx\","
                             "\"multiplierX\":32,\"multiplierY\":32,\"offsetX\":-16}]}");
    Scene scene = scene_import("land.world");
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene.world);
    EXPECT_TEXT(connections(scene.world), "side@1,1 left:m_0_0-1 left:m_0_1+1\n"
                                          "corner@-3,-2\n"
                                          "m_0_0@-1,0 right:side+1 down:m_0_1+0\n"
                                          "m_0_1@-1,2 right:side-1 up:m_0_0+0\n");
    EXPECT_TEXT(run("echo m_0_0 1 1 R | mapc walk land.world").out, "side 0 0\n");

    run("cp land.world copy.world");
    EXPECT_HAS(connections(scene_import(".").world), "side@1,1 left:m_0_0-1 left:m_0_1+1\n");
}

TEST_MAIN(TEST(each_case_gives_its_grid), TEST(xml_reads_alike_however_it_was_saved),
          TEST(json_has_every_feature_and_its_lines), TEST(a_folder_skips_json_that_is_no_map),
          TEST(an_infinite_map_is_cut_to_its_tiles), TEST(an_infinite_maps_coordinates_are_tileds),
          TEST(a_sheet_is_measured_and_a_collection_has_gaps),
          TEST(the_canvas_grows_and_groups_multiply),
          TEST(the_nearest_project_gives_defaults_and_enum_names),
          TEST(a_template_may_rest_on_another),
          TEST(a_tile_object_takes_the_defaults_of_its_tiles_class),
          TEST(maps_that_share_an_edge_in_a_world_are_connected))
