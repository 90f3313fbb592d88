/* Every message about a Tiled file, and every limit. */
#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

#include "image.h"
#include "scene.h"

#define ONE "width='1' height='1'"

/* What one run says of all the files in the current folder. */
static const char *refusal(void)
{
    Scene scene = scene_import(".");
    CU_ASSERT_PTR_NULL(scene.world);
    return scene.messages;
}

static const char *repeated(const char *text, int count)
{
    GString *out = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append(out, text);
    return keep_text(out);
}

static const char *data(const char *attributes, const char *text)
{
    return format("<layer name='ground'><data %s>%s</data></layer>", attributes, text);
}

static const char *sheet(const char *attributes, const char *image)
{
    return format("<tileset firstgid='1' tilewidth='16' tileheight='16' %s><image %s</tileset>",
                  attributes, image);
}

/* The parsers' own words differ between their versions, so only ours are in the golden file. */
static void broken_syntax(void)
{
    write_file("a.tmx", "<map>\n<layer>\n</map>");
    write_file("b.tmx", "<map name='caf\xE9'/>");
    write_file("c.tmj", "{\"width\": 1,\n\"height\": }");
    write_file("d.tmx", "<map>\n&nowhere;</map>");
    const char *messages = refusal();
    EXPECT_HAS(messages, "a.tmx:3: error: broken XML: ");
    EXPECT_HAS(messages, "[bad-xml]\n  help: save the file as UTF-8");
    EXPECT_HAS(messages, "c.tmj:2: error: broken JSON: ");
    EXPECT_HAS(messages, "d.tmx:2: error: broken XML: ");

    write_file("a.tmx", "<map>\n<layer>");
    write_file("b.tmx", "");
    write_file("c.tmj", "[1]");
    write_file("d.tmx", "version https://git-lfs.github.com/spec/v1\n");
    write_file("e.tmx", "<tileset/>");
    write_file("f.tmj", "{\"type\": \"tileset\"}");
    EXPECT_GOLDEN(refusal(), "tiled/syntax.txt");
}

static void bad_attributes(void)
{
    WRITE("a.tmx", ONE " orientation='isometric'", "");
    WRITE("b.tmx", "width='wide' height='1.5' infinite='maybe' renderorder='right-dwon'", "");
    WRITE("c.tmx", "width='0' height='3'", "");
    WRITE("d.tmx", "infinite='1'", "");
    WRITE("e.tmx", ONE, "<group tintcolor='red' opacity='0,5'/>", object("gid='-1'", "", ""),
          object("", "", "<polygon points='0,0 8;8'/>"), "<tileset/>");
    EXPECT_GOLDEN(refusal(), "tiled/attributes.txt");
}

static void bad_layer_data(void)
{
    const char *const cases[][2] = {
        {"encoding='csv'", "1"},
        {"encoding='csv'", "1,1,1"},
        {"encoding='csv'", "1\n1"},
        {"encoding='csv'", "1,\n\n4294967296"},
        {"encoding='csv'", "1,,1"},
        {"", "<tile gid='x'/><tile/>"},
        {"encoding='base64'", "AQAA*AAEAAAA="},
        {"encoding='base64'", "AQAAAAEAAA=="},
        {"encoding='base64'", "AQAAAA=="},
        {"encoding='base64' compression='zlib'", "AQAAAAEAAAA="},
        {"encoding='base64' compression='zstd'", "AQAAAAEAAAA="},
        {"encoding='base64' compression='lzma'", "AQAAAAEAAAA="},
        {"encoding='csv'", "1,\n17"},
        {"encoding='csv'", ""},
        {"encoding='csv'", "1,1</data>\n<data encoding='csv'>1,0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        WRITE(format("%c.tmx", 'a' + (int)i), "width='1' height='2'", TILES(""),
              data(cases[i][0], cases[i][1]));
    EXPECT_GOLDEN(refusal(), "tiled/data.txt");
}

static void missing_and_broken_parts(void)
{
    const char *cell = data("encoding='csv'", "1");
    scene_image("tiles.gif", 16, 16);
    write_file("text.png", "not a picture");
    write_file("art.svg", "<svg/>");
    write_file("shared.tsx", sheet("", "source='gone.png'/>"));
    write_file("empty.tx", "<template/>");
    WRITE("a.tmx", ONE, "<tileset firstgid='1' source='gone.tsx'/>",
          "<tileset firstgid='9' source=':/automap-tiles.tsx'/>", cell);
    WRITE("b.tmx", ONE, "<tileset firstgid='1' source='shared.tsx'/>", cell);
    WRITE("c.tmx", ONE, "<tileset firstgid='1' source='shared.tsx'/>", cell);
    WRITE("d.tmx", ONE, sheet("", "source='text.png'/>"), sheet("", "source='.'/>"),
          sheet("", "source='art.svg'/>"), sheet("", "><data>AA==</data></image>"),
          sheet("margin='-1'", "source='tiles.gif'/>"));
    WRITE("e.tmx", ONE, "<tileset firstgid='5' name='things'><tile id='1'/></tileset>", cell,
          object("gid='5'", "", ""), object("template='gone.tx'", "", ""),
          object("template='empty.tx'", "", ""));
    EXPECT_GOLDEN(refusal(), "tiled/parts.txt");

    g_auto(Diags) diags = {0};
    int width, height;
    CU_ASSERT_PTR_NULL(image_decode("tiles.gif", (Loc){0}, &width, &height, &diags));
    EXPECT_HAS(format_diags(&diags), "tiles.gif: warning: the image 'tiles.gif' is cut short");
}

static void bad_properties(void)
{
    const char *const lists[] = {"layer=4", "layer=brigde", "water=ture", "ledge=sideways",
                                 "requires=surf,cut"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        WRITE(format("a%zu.tmx", i), ONE, TILES(lists[i]), layer("", "", "1"));
    WRITE("b.tmx", ONE, props("rules=layer;npc_rules=gen1;grass_tile=tall"));
    WRITE("c.tmx", ONE, object("type='npc'", "movement=wonder", ""),
          object("type='warp'", "to_map=inn;to_x=1", ""),
          object("type='warp'", "to_x=1,5;to_y=1", ""),
          object("type='warp'", "to_map=inn;to:object=3", ""),
          object("type='warp'", "to:object=3", ""), object("type='link'", "moves=jump", ""));
    EXPECT_GOLDEN(refusal(), "tiled/properties.txt");
}

static void bad_settings_and_worlds(void)
{
    write_file("a.world", "{\"maps\": [\n{\"x\": 0}],\n\"patterns\": [{\"regexp\": \"(\"},\n"
                          "{\"regexp\": \"(a)\"}]}");
    write_file("b.world", "{\"maps\": [\n{\"fileName\": \"gone.tmx\"}]}");
    const char *worlds =
        format("%s%s", scene_import("a.world").messages, scene_import("b.world").messages);
    write_file("mapc.yaml", "preset: tuxmon\nproperties:\n  wet: watter\nclasses:\n  Door: wrap\n"
                            "layers:\n  Lawn: gras\n");
    EXPECT_GOLDEN(format("%s%s", worlds, refusal()), "tiled/settings.txt");
}

static void doubts_are_warnings(void)
{
    WRITE("a.tmx", ONE, TILES("solid=maybe"), layer("", "ge_charLayer=top", "1"),
          object("type='npc'", "movment=wander", ""), object("type='warp' x='99'", "", ""),
          object("type='exit'", "", "<polyline points='0,0 9,9'/>"));
    WRITE("b.tmx", ONE, "<imagelayer tintcolor='123456'/>");
    write_file("land.world", "{\"maps\": [{\"fileName\": \"a.tmx\"},\n{\"fileName\": \"b.tmx\", "
                             "\"x\": 16, \"y\": 5},\n{\"fileName\": \"gone.tmx\"}]}");
    Scene scene = scene_import(".");
    CU_ASSERT_PTR_NOT_NULL(scene.world);
    EXPECT_GOLDEN(scene.messages, "tiled/warnings.txt");
}

static const char *bomb(bool zstd)
{
    enum {
        SIZE = 1 << 20
    };
    g_autofree uint8_t *zeros = g_malloc0(SIZE), *packed = g_malloc(SIZE);
    struct libdeflate_compressor *state = libdeflate_alloc_compressor(1);
    size_t size = zstd ? ZSTD_compress(packed, SIZE, zeros, SIZE, 1)
                       : libdeflate_gzip_compress(state, zeros, SIZE, packed, SIZE);
    libdeflate_free_compressor(state);
    return data(zstd ? "encoding='base64' compression='zstd'"
                     : "encoding='base64' compression='gzip'",
                keep(g_base64_encode(packed, size), g_free));
}

static void sizes_past_a_limit(void)
{
    const char *cell = data("encoding='csv'", "1");
    const char *stamp = "<tileset firstgid='1' tilecount='1'/>";
    scene_image("vast.gif", 65535, 65535);
    WRITE("a.tmx", "width='65536' height='65536'", cell);
    WRITE("b.tmx", ONE, bomb(false), bomb(true));
    WRITE("c.tmx", "width='4096' height='4096'", repeated(cell, 5));
    WRITE("d.tmx", "infinite='1'", stamp,
          "<layer><data encoding='csv'><chunk x='-900000' width='1' height='1'>1</chunk>"
          "<chunk x='900000' width='1' height='1'>1</chunk></data></layer>");
    write_file("e.tmx", "<map " ONE " tilewidth='0' tileheight='16'/>");
    WRITE("f.tmx", ONE, "<imagelayer><image source='vast.gif'/></imagelayer>",
          "<objectgroup offsetx='2000000'/>", object("x='1e30'", "", ""),
          "<tileset firstgid='1'><tileoffset y='-2000000'/></tileset>");
    WRITE("g.tmx", "width='512' height='512'",
          object("type='warp' width='9000' height='9000'", "", ""));
    WRITE("h.tmx", "width='1' height='16384'",
          object("", "layer=0", format("<polygon points='%s'/>", repeated("0,0 9,262144 ", 3000))));
    EXPECT_GOLDEN(refusal(), "tiled/size-limits.txt");
}

static void counts_past_a_limit(void)
{
    WRITE("a.tmx", ONE, repeated("<group>", 100000), repeated("</group>", 100000));
    write_file("b.tmj", repeated("{\"layers\":[", 100000));
    write_file("c.tmj", repeated("[", 100000));
    write_file("d.tmj", format("{\"a\":[%s0]}", repeated("0,", 4000000)));
    write_file("d2.tmj", format("{\"a\":[%s0]}", repeated("{},", 800000)));
    write_file("self.tx", "<template><object template='self.tx'/></template>");
    WRITE("e.tmx", ONE, object("template='self.tx'", "", ""));
    write_file("f.tmx",
               "<!DOCTYPE map [\n<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;'>]><map name='&b;'/>");
    WRITE("g.tmx", ONE, repeated("<objectgroup/>", 4097));
    WRITE("h.tmx", ONE, "<objectgroup>", repeated("<object/>", 250001), "</objectgroup>");
    WRITE("i.tmx", ONE, repeated("<tileset firstgid='1'/>", 1025), data("encoding='csv'", "1"));
    WRITE("j.tmx", ONE, "<properties>", repeated("<property/>", 4097), "</properties>");
    g_autoptr(GString) gates = g_string_new(NULL);
    for (int i = 0; i < 63; i++)
        g_string_append(gates, object("", format("requires=key%d", i), ""));
    WRITE("k.tmx", ONE, gates->str);
    EXPECT_GOLDEN(refusal(), "tiled/count-limits.txt");
}

static void work_past_a_limit(void)
{
    g_autoptr(GString) attributes = g_string_new(NULL);
    for (int i = 0; i < 300000; i++) {
        g_string_append_printf(attributes, " a%d='=\"'", i);
        if (i == 256)
            WRITE("a.tmx", attributes->str, "");
    }
    WRITE("b.tmx", attributes->str, "");
    write_file("c.tmx", "<!DOCTYPE map [\n<!ATTLIST map width CDATA '1'>]><map/>");
    write_file("self.tsx", "<tileset source='self.tsx'/>");
    WRITE("d.tmx", ONE, "<tileset firstgid='1' source='self.tsx'/>");
    WRITE("long-name-for-a-pattern-to-choke-on.tmx", ONE, "");
    write_file("a.world", "{\"maps\": [{\"fileName\": \"a.world\"}]}");
    write_file("b.world", "{\"patterns\": [{\"regexp\": \"^((.*)*)*\\\\d$\"}]}");
    write_file("c.world", format("{\"patterns\": [%s{}]}", repeated("{},", 64)));
    write_file("d.world", format("{\"maps\": [%s{}]}", repeated("{},", 65536)));
    EXPECT_GOLDEN(refusal(), "tiled/work-limits.txt");
}

static void a_vast_tag_is_past_a_limit(void)
{
    MAP(ONE, object("", "", format("<polygon points='%s'/>", repeated("0,0 ", 3000000))));
    EXPECT_GOLDEN(refusal(), "tiled/vast-tag.txt");
}

static void huge_values_are_read_and_quoted_short(void)
{
    MAP(format(ONE " class=\"%s\"", repeated("a='b' ", 50000)), "");
    CU_ASSERT_PTR_NOT_NULL(scene_import(".").world);
    MAP(ONE, format("<tileset firstgid='1' source='%s'/>", repeated("a/", 500000)));
    CU_ASSERT_TRUE(strlen(refusal()) < 2000);
}

/* A grey PNG whose data inflates to that many bytes. Nothing looks at the checksums. */
static void write_png(const char *path, uint32_t side, size_t inflated)
{
    enum {
        SIDES = 16,
        DATA_SIZE = 33,
        DATA = 41
    };
    static const char start[DATA] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDRwidehigh\x08\0\0\0\0crc.sizeIDAT";
    static const char end[16] = "crc.\0\0\0\0IENDcrc.";
    g_autofree char *zeros = g_malloc0(inflated), *png = g_malloc(inflated + BUFSIZ);
    struct libdeflate_compressor *state = libdeflate_alloc_compressor(1);
    size_t size =
        libdeflate_zlib_compress(state, zeros, inflated, png + DATA, BUFSIZ + inflated / 2);
    libdeflate_free_compressor(state);
    const uint32_t numbers[] = {GUINT32_TO_BE(side), GUINT32_TO_BE(side), GUINT32_TO_BE(size)};
    memcpy(png, start, sizeof start);
    memcpy(png + SIDES, numbers, 2 * sizeof *numbers);
    memcpy(png + DATA_SIZE, &numbers[2], sizeof *numbers);
    memcpy(png + DATA + size, end, sizeof end);
    write_bytes(path, png, DATA + size + sizeof end);
}

static void images_past_a_limit(void)
{
    const char *const paths[] = {"fine.png", "vast.png", "bomb.png", "short.png"};
    write_png("fine.png", 9, 90);
    write_png("vast.png", 60000, 90);
    write_png("bomb.png", 9, 8 << 20);
    write_png("short.png", 9, 80);
    g_auto(Diags) diags = {0};
    int width, height;
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        g_free(image_decode(paths[i], (Loc){0}, &width, &height, &diags));
    EXPECT_GOLDEN(format_diags(&diags), "tiled/images.txt");
}

static void a_hopeless_file_does_not_flood_the_terminal(void)
{
    MAP(ONE, "<objectgroup>", repeated("<object x='?'/>\n", 1000), "</objectgroup>");
    EXPECT_INT(g_strv_length(split_lines(refusal())), 100);
}

TEST_MAIN(TEST(broken_syntax), TEST(bad_attributes), TEST(bad_layer_data),
          TEST(missing_and_broken_parts), TEST(bad_properties), TEST(bad_settings_and_worlds),
          TEST(doubts_are_warnings), TEST(sizes_past_a_limit), TEST(counts_past_a_limit),
          TEST(work_past_a_limit), TEST(a_vast_tag_is_past_a_limit),
          TEST(huge_values_are_read_and_quoted_short), TEST(images_past_a_limit),
          TEST(a_hopeless_file_does_not_flood_the_terminal))
