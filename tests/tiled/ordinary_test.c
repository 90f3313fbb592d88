/* Files and folders as people really keep them. */
#include "scene.h"

#define ROW "width='3' height='1'"
#define JSON_MAP(rest)                                                                             \
    "{\"width\": 1, \"height\": 1, \"tilewidth\": 16, \"tileheight\": 16,\n"                       \
    "\"orientation\": \"orthogonal\", \"layers\": []" rest "}"

static void write_encoded(const char *path, const char *text, const char *encoding)
{
    size_t size;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    write_bytes(path, bytes, size);
}

/* The first spelling of each is as macOS stores it. */
static void accents_match_in_either_form_and_case(void)
{
    write_file("mapc.yaml", "layers: {Fore\u0302t: grass}\nproperties: {e\u0301pais: solid}\n");
    write_file("e\u0301te\u0301.tsx", TILES("", "\u00C9pais=True"));
    WRITE("cafe\u0301.tmx", ROW, "");
    MAP(ROW, "<tileset firstgid='1' source='\u00C9t\u00E9.tsx'/>",
        layer("name='for\u00EAt'", "", "1,2,0"),
        object("type='warp' x='32'", "to_map=Caf\u00E9;to_x=0;to_y=0", ""));
    EXPECT_GRID("\"# ");
    EXPECT_TEXT(world_object(world_map(scene_import(".").world, 1), 0)->to_map, "cafe\u0301");
}

static void other_encodings_are_read_or_named(void)
{
    write_file("mapc.yaml", "layers: {For\u00EAt: grass}\n");
    const char *const encodings[] = {"ISO-8859-1", "windows-1252", "UTF-16"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        MAP(ROW, TILES(""), layer("name='For\u00EAt'", "", "1,1,1"));
        write_encoded("map.tmx",
                      format("<?xml version='1.0' encoding='%s'?>\r\n%s", encodings[i],
                             read_file("map.tmx", NULL)),
                      encodings[i]);
        EXPECT_GRID("\"\"\"");
    }

    write_encoded("maps/latin.tmj", JSON_MAP(", \"class\": \"caf\u00E9\""), "ISO-8859-1");
    write_encoded("maps/wide.json", JSON_MAP(""), "UTF-16");
    write_encoded("maps/other.json", "{\"hero\": \"Zo\u00E9\"}", "UTF-16");
    const char *maps = scene_import("maps").messages;
    write_encoded("mapc.yaml", "layers:\n  For\u00EAt: grass\n", "ISO-8859-1");
    EXPECT_GOLDEN(format("%s%s", maps, scene_import("map.tmx").messages), "tiled/encodings.txt");
}

static const char *lost_sheet(const char *size)
{
    return format("<tileset firstgid='1' tilewidth='16' tileheight='16'>"
                  "<image source='C:\\art\\tiles.gif' %s/><tile id='1'>%s</tile></tileset>",
                  size, props("solid=true"));
}

static void maps_can_be_read_without_their_images(void)
{
    const char *tree = "<tileset firstgid='9'><tile id='0'>"
                       "<image source='tree.svg' width='32' height='16'/></tile></tileset>";
    MAP(ROW, lost_sheet("width='32' height='16'"), tree, layer("", "", "1,1,2"),
        object("gid='9' y='16'", "grass=true", ""));
    WRITE("a.tmx", ROW, lost_sheet(""), layer("", "", "1,1,500"));
    write_file("land.world",
               "{\"maps\": [{\"fileName\": \"a.tmx\"}, {\"fileName\": \"map.tmx\", \"x\": 48}]}");
    scene_image("tiles.gif", 32, 16);
    EXPECT_GOLDEN(scene_import("a.tmx").messages, "tiled/moved-image.txt");

    EXPECT_TEXT(run("mapc show map.tmx --plain --no-art").out, "\"\"#\n");
    write_file("mapc.yaml", "art: false\n");
    EXPECT_STATUS(run("mapc build && test -s out/png/map.png"), 0);
    EXPECT_TEXT(run("echo a 2 0 R | mapc walk").out, "map 0 0\n");
}

static void a_name_that_no_map_has_is_a_warning(void)
{
    MAP(ROW, TILES("wet=false"), layer("name='Walls '", "", "1,1,2"),
        object("type='Door'", "", ""));
    write_file("mapc.yaml",
               "layers:\n  Wals: {layer: 0, grass: true}\n  walls: water\n  Sky: ignore\n"
               "classes:\n  door: exit\n  Portal: warp\n"
               "properties:\n  wet: water\n  hard: solid\n");
    EXPECT_GOLDEN(scene_import(".").messages, "tiled/unused-names.txt");
    EXPECT_TEXT(scene_import("map.tmx").messages, "");
}

static void a_project_of_one_map_has_its_settings_checked(void)
{
    MAP(ROW, TILES("solid=true"), layer("", "", "1,2,2"));
    write_file("mapc.yaml", "sources: map.tmx\nlayers: {Wals: solid}\nstart: mpa:1,0\n");
    EXPECT_GOLDEN(scene_import(".").messages, "tiled/one-map.txt");
    CU_ASSERT_PTR_NOT_NULL(scene_import("map.tmx").world);
    write_file("mapc.yaml", "start: map:9,0\n");
    EXPECT_HAS(scene_import("map.tmx").messages, "the start 'map:9,0' is no cell of any map");
}

static void near_misses_are_not_passed_over_in_silence(void)
{
    MAP(ROW, TILES("collider=true", "collectable=true;color=true", "collide=true;solid=true"),
        layer("name='turned' width='1' height='3'", "", "1,2,3"),
        object("type='warp'", "toMap=inn;to_x=1;to_y=0", ""),
        object("type='wrap'", "to_map=inn", ""), object("type='warp'", "to_x=1;to_y=0;tag=1", ""));
    const char *warnings = scene_import("map.tmx").messages;
    write_file("a.tmj",
               "{\"width\": 1, \"height\": 1, \"tilewidth\": 1, \"tileheight\": 1, \"layers\": [\n"
               "{\"type\": \"objectgrop\"},\n{\"type\": \"TileLayer\", \"data\": []}]}");
    EXPECT_GOLDEN(format("%s%s", warnings, scene_import("a.tmj").messages),
                  "tiled/near-misses.txt");
}

static void two_lists_of_properties_are_one(void)
{
    MAP(ROW,
        TILES(format("%s%s", props("grass=true"), props("solid=true")),
              format("%s%s", props("grass=true"), props("a=b"))),
        layer("", "", "1,2,3"));
    EXPECT_GRID("#\".");
}

TEST_MAIN(TEST(near_misses_are_not_passed_over_in_silence), TEST(two_lists_of_properties_are_one),
          TEST(accents_match_in_either_form_and_case), TEST(other_encodings_are_read_or_named),
          TEST(maps_can_be_read_without_their_images), TEST(a_name_that_no_map_has_is_a_warning),
          TEST(a_project_of_one_map_has_its_settings_checked))
