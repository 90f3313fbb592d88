/* What properties, classes, shapes and the engines' conventions make of a map's cells. */
#include "game_module.h"
#include "scene.h"

static const char *floor_of(int cells)
{
    g_autoptr(GString) csv = g_string_new(NULL);
    for (int i = 0; i < cells; i++)
        g_string_append(csv, "16,");
    return layer("", "", csv->str);
}

static void each_property_has_its_glyph(void)
{
    MAP("width='15' height='1'",
        TILES("layer=Save Point", "layer=17", "layer=transition", "layer=bridge", "grass=true",
              "water=1", "ice=true", "door=true", "treasure=true", "ledge=Left", "push=down",
              "requires=cut", "requires=surf", "requires=key"),
        layer("", "", "1,2,3,4,5,6,7,8,9,10,11,12,13,14,0"));
    EXPECT_GRID("S+>=\"~*DT(dY~G ");
    WorldMap *map = scene_map("map.tmx");
    EXPECT_INT(map->cells[9].layer, 0);
    EXPECT_INT(map->cells[11].flags, MP_CELL_TREE);
    EXPECT_INT(map->cells[12].flags, MP_CELL_WATER);
    EXPECT_TEXT(map->abilities->pdata[map->cells[13].needs - 1], "key");
}

static void layers_win_property_by_property(void)
{
    MAP("width='5' height='1'",
        TILES("water=true;layer=2", "water=false", "layer=3", "ledge=up", "ledge=none"),
        layer("", "", "1,1,1,4,1"), layer("", "", "2,3,16,5,0"),
        layer("", "water=false;layer=0", "0,0,0,0,3"));
    EXPECT_GRID(",~~._");
    EXPECT_INT(scene_map("map.tmx")->cells[1].layer, 3);
}

static void objects_win_over_later_tiles_and_give_void_a_floor(void)
{
    MAP("width='3' height='1'", TILES("layer=0"), object("width='16' height='16'", "layer=2", ""),
        object("x='16' width='16' height='16'", "grass=true", ""),
        object("x='32' width='16' height='16'", "grass=false", ""), layer("", "", "1,0,0"));
    EXPECT_GRID(",\" ");
}

static void conventions_make_walls_and_yield_to_layer(void)
{
    MAP("width='10' height='1'",
        TILES("Collides=TRUE", "ge_collide=2", "collidable=true", "solid=true", "collision=true",
              "blocked=", "blocked=false", "collides=true;layer=2", "solid=0"),
        layer("", "", "1,2,3,4,5,6,7,8,9,1"), layer("", "", "0,0,0,0,0,0,0,0,0,9"));
    EXPECT_GRID("######.,.#");
    EXPECT_TEXT(scene_import("map.tmx").messages,
                "mapc: note: walls were read from 'collides', 'ge_collide', 'solid', 'collision', "
                "'blocked', 'collidable' [conventions]\n");
    write_file("mapc.yaml", "conventions: false\n");
    EXPECT_GRID(".......,..");
}

static void a_layer_speaks_for_all_that_it_holds(void)
{
    MAP("width='7' height='1'", TILES("solid=false", "layer=2"), floor_of(7),
        layer("", "solid=true", "1,3,0,0,0,0,0"),
        layer("name='My Collisions'", "", "0,0,2,3,0,0,0"),
        "<objectgroup class='collision'><object x='64' width='16' height='16'/>",
        "<object type='tree' x='80' width='16' height='16'/></objectgroup>",
        format("<objectgroup>%s<object type='npc' x='100' y='4'/></objectgroup>",
               props("collidable=true;movement=wander")));
    EXPECT_GRID(".#,##..");
    EXPECT_TEXT(scene_objects(scene_map("map.tmx")), "npc 6,0 npc dirs=15\n");
}

static void each_kind_of_convention_is_named(void)
{
    MAP("width='5' height='1'",
        TILES("<objectgroup><object width='16' height='16'/></objectgroup>"),
        layer("", "", "1,2,2,2,2"), layer("name='collision'", "", "0,2,0,0,0"),
        "<objectgroup name='collision'><object x='32' width='16' height='16'/></objectgroup>",
        object("type='Collisions' x='48' width='16' height='16'", "", ""));
    EXPECT_GRID("####.");
    EXPECT_GOLDEN(scene_import("map.tmx").messages, "tiled/conventions.txt");
}

static void a_wide_npc_stands_in_the_middle_of_its_lowest_row(void)
{
    MAP("width='3' height='2'", object("type='npc' width='48' height='32'", "", ""));
    EXPECT_TEXT(scene_objects(scene_map("map.tmx")), "npc 1,1 npc dirs=0\n");
}

static void a_side_refuses_entry_but_not_leaving(void)
{
    MAP("width='1' height='3'", TILES("ge_collide_up=true;ge_collide_up-left=true"),
        layer("", "", "2,1073741825,2"));
    EXPECT_TEXT(run("printf 'map 0 0 D\\nmap 0 2 UU\\n' | mapc walk map.tmx").out,
                "map 0 0\nmap 0 0\n");
    EXPECT_INT(scene_map("map.tmx")->cells[1].walls, 0x10 << MP_DOWN);
}

static void collision_shapes_flip_and_scale_with_their_image(void)
{
    scene_image("big.gif", 32, 32);
    const char *big =
        "<tileset firstgid='17'><tile id='0'><image source='big.gif'/><objectgroup>"
        "<object x='16' width='16' height='16'/><object x='8' y='24'><point/></object>"
        "</objectgroup></tile></tileset>";
    const char *const gids[] = {"17", "2147483665", "1073741841", "536870929"};
    const char *const grids[] = {".#/..", "#./..", "../.#", "../#."};
    for (int i = 0; i < 4; i++) {
        MAP("width='2' height='2'", TILES(""), big, floor_of(4),
            layer("", "", format("0,0,%s,0", gids[i])));
        EXPECT_GRID(grids[i]);
    }
    MAP("width='4' height='2'", TILES(""), big, floor_of(8),
        object("gid='2147483665' y='32' width='64' height='32'", "", ""));
    EXPECT_GRID("##../....");
    MAP("width='2' height='1'",
        TILES(format("%s<objectgroup><object width='16' height='16'/></objectgroup>",
                     props("layer=2")),
              format("<objectgroup><object width='16' height='16'>%s</object></objectgroup>",
                     props("layer=3"))),
        layer("", "", "1,2"));
    EXPECT_GRID(",_");
}

static void shapes_cover_the_centres_within_them(void)
{
    const char *const shapes[][3] = {
        {"x='8' y='8' width='32' height='16'", "", "##../..../..../...."},
        {"x='40' y='8' width='32' height='16' rotation='90'", "", ".#../.#../..../...."},
        {"x='32' y='-8' width='45' height='45' rotation='45'", "", ".##./####/.##./...."},
        {"width='64' height='64'", "<capsule/>", ".##./####/####/.##."},
        {"y='16' width='64' height='32'", "<capsule/>", "..../####/####/...."},
        {"x='16' y='32'", "<point/>", "..../..../.#../...."},
        {"x='-1' y='0'", "", "..../..../..../...."},
        {"x='8' y='8'", "<polyline points='0,0 40,0 40,40'/>", "..::/..::/..::/...."},
        {"", "<polygon points='0,0 48,0 48,48 0,48 0,0 16,16 16,32 32,32 32,16 16,16'/>",
         "###./#.#./###./...."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        MAP("width='4' height='4'", TILES(""), floor_of(16),
            object(shapes[i][0], "layer=0", shapes[i][1]));
        EXPECT_GRID(shapes[i][2]);
    }
}

static void offsets_move_rules(void)
{
    MAP("width='5' height='1'", TILES("layer=0", "layer=2"), floor_of(5),
        layer("offsetx='8'", "", "1,0,0,0,0"), layer("offsetx='9'", "", "2,0,0,0,2"),
        "<group offsetx='48'>", object("width='16' height='16'", "layer=3", ""), "</group>");
    EXPECT_GRID("#,._.");
}

static void classes_make_objects(void)
{
    MAP("width='4' height='3'", TILES("layer=0", "layer=3"),
        layer("", "", "3,2,1,3,3,3,3,3,3,3,3,3"),
        object("type='warp' width='48' height='16'", "to_map=..\\maps\\inn.tmx;to_x=4;to_y=7", ""),
        object("type='Exit' x='48' y='14' width='16' height='2'", "", ""),
        object("type='treasure' x='0' y='16'", "accept=Unreachable, pin", ""),
        object("type='sign' x='16' y='16'", "", ""),
        object("type='npc' name='ann' gid='1' x='32' y='48' width='16' height='32'",
               "layer=1;movement=left_right;removable=true", ""),
        object("type='cutscene' x='48' y='16'", "repeatable=true;facing=up;to=well", ""),
        object("type='link' x='0' y='32'", "to:object=9", ""),
        object("type='link' x='16' y='32'", "to=well", ""),
        object("type='link' x='48' y='32'", "to_x=0;to_y=0;moves=u, a", ""),
        object("type='start' x='48' y='32'", "", ""),
        object("type='warp' x='16' y='16'", "to_map=v1.2/route.1;to=gate;facing=left", ""),
        object("type='warp' x='16' y='16'", "to_map=MAP.TMX;to=well", ""),
        object("id='9' name='well' x='56' y='24'", "", "<point/>"));
    WorldMap *map = scene_map("map.tmx");
    EXPECT_TEXT(scene_grid(map), "+>#+/T+../....");
    EXPECT_TEXT(scene_objects(map),
                "warp 0,0 > inn:4,7\nwarp 1,0 > inn:4,7\nwarp 2,0 > inn:4,7\n"
                "exit 3,0\n"
                "treasure 0,1 accept=unreachable accept=pin\n"
                "sign 1,1\n"
                "npc 2,2 ann dirs=12 removable\n"
                "cutscene 3,1 > map:well up repeatable\n"
                "link 0,2 > :3,1 RRRU\nlink 1,2 > :well RRU\nlink 3,2 > :0,0 UA\n"
                "start 3,2\n"
                "warp 1,1 > route.1:gate left\nwarp 1,1 > map:well\n");
    EXPECT_INT(world_object(map, 6)->sprite->draw_height, 32);
    CU_ASSERT_FATAL(map->markers->len == 1);
    EXPECT_INT(g_array_index(map->markers, WorldMarker, 0).x, 3);
}

static const char *text_tiles(void)
{
    const WorldMap *map = scene_map("map.tmx");
    char *marks = keep(g_strnfill(map->width, '.'), g_free);
    for (int x = 0; x < map->width; x++)
        if (map->cells[x].flags & MP_CELL_TEXT_TILE && map->cells[x].flags & MP_CELL_NPC_FROZEN)
            marks[x] = 'x';
    return marks;
}

static void a_tileset_names_its_grass_and_its_size(void)
{
    const char *first = "<tileset firstgid='1' tilecount='200'/>";
    const char *second = format("<tileset firstgid='201' tilecount='9'>%s</tileset>",
                                props("grass_tile=0;map_tileset_size=1"));
    const char *cells = layer("", "", "1,3,96,97,201,202");
    MAP("width='6' height='1'", first, second, cells);
    EXPECT_GRID("....\".");
    EXPECT_TEXT(text_tiles(), ".....x");

    MAP("width='6' height='1'", props("rules=gen1;npc_rules=gen1-jp;group=town;grass_tile=2"),
        first, second, cells);
    EXPECT_GRID(".\"..\".");
    EXPECT_TEXT(text_tiles(), "...x.x");
    const WorldMap *map = scene_map("map.tmx");
    EXPECT_TEXT(format("%s %s %s %u %u", map->rules->name, map->npc_rules->name, map->group,
                       map->grass_tile, map->tileset_size),
                "layers gen1-jp town 2 96");

    write_file("mapc.yaml", "rules: layers\nmap_tileset_size: 2\n");
    EXPECT_TEXT(text_tiles(), ".xxx.x");
}

static void settings_rename_properties_classes_and_layers(void)
{
    write_file("mapc.yaml", "properties:\n"
                            "  height: layer\n"
                            "  Deep: {water: true, layer: 2}\n"
                            "  door: ignore\n"
                            "  dest: to\n"
                            "classes: {Portal: warp, sign: ignore}\n"
                            "layers:\n"
                            "  Walls: {layer: 0}\n"
                            "  Meadow: grass\n"
                            "  Roofs: ignore\n"
                            "  People: npc\n");
    MAP("width='7' height='1'", TILES("height=3", "deep=true", "door=inn", "layer=0"),
        layer("", "", "1,2,3,5,5,5,5"), layer("name='walls '", "", "0,0,0,5,0,0,0"),
        layer("name='Meadow'", "", "0,0,0,0,5,0,0"), layer("name='Roofs'", "", "4,4,4,4,4,4,4"),
        object("type='portal' x='80'", "dest=home", ""), object("type='sign'", "", ""),
        object("gid='2' x='96' y='16'", "deep=false", ""),
        "<objectgroup name='People'><object name='bo' x='32'/></objectgroup>");
    EXPECT_GRID("_~.#\"+.");
    EXPECT_TEXT(scene_objects(scene_map("map.tmx")), "warp 5,0 > map:home\nnpc 2,0 bo dirs=0\n");
}

static void only_the_settings_make_false_a_wall(void)
{
    MAP("width='3' height='1'", TILES("walkable=false", "walkable=true"), layer("", "", "1,2,3"));
    EXPECT_GRID("...");
    write_file("mapc.yaml", "properties: {walkable: walkable}\n");
    EXPECT_GRID("#..");
}

TEST_MAIN(TEST(only_the_settings_make_false_a_wall), TEST(each_property_has_its_glyph),
          TEST(layers_win_property_by_property),
          TEST(objects_win_over_later_tiles_and_give_void_a_floor),
          TEST(conventions_make_walls_and_yield_to_layer),
          TEST(a_layer_speaks_for_all_that_it_holds), TEST(each_kind_of_convention_is_named),
          TEST(a_wide_npc_stands_in_the_middle_of_its_lowest_row),
          TEST(a_side_refuses_entry_but_not_leaving),
          TEST(collision_shapes_flip_and_scale_with_their_image),
          TEST(shapes_cover_the_centres_within_them), TEST(offsets_move_rules),
          TEST(classes_make_objects), TEST(a_tileset_names_its_grass_and_its_size),
          TEST(settings_rename_properties_classes_and_layers))
