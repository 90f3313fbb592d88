/* The village's tiles and maps. */
#include "village.h"

#include "harness.h"
#include "picture.h"

enum {
    SIDE = 16,
    PERSON = 8
};

static const char letters[] = "#.,_=v~*";
static int tile_side = SIDE;

static void paint_tiles(const void *subject G_GNUC_UNUSED, const Canvas *canvas)
{
    for (unsigned tile = 0; tile <= PERSON; tile++)
        canvas_fill(canvas, (Box){tile * tile_side, 0, tile_side, tile_side},
                    PIXEL_RGB(tile * 30 << 16 | 100U << 8 | 200U));
}

const char *village_property(const char *name, const char *value)
{
    return format("<property name='%s' value='%s'/>", name, value);
}

void village_write_tiles(int side)
{
    static const char *const rules[][2] = {
        {"layer", "0"}, {"layer", "1"},    {"layer", "2"},    {"layer", "3"},
        {"layer", "5"}, {"ledge", "down"}, {"water", "true"}, {"ice", "true"},
    };
    tile_side = side;
    g_autoptr(GBytes) png =
        picture_png(&(Picture){(PERSON + 1) * side, side, paint_tiles, NULL, true}, 1);
    write_bytes("game/tiles.png", g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    const char *tiles = "";
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        tiles = format("%s<tile id='%zu'><properties>%s</properties></tile>\n", tiles, i,
                       village_property(rules[i][0], rules[i][1]));
    write_file("game/tiles.tsx",
               format("<tileset name='tiles' tilewidth='%d' tileheight='%d' tilecount='9' "
                      "columns='9'>\n<image source='tiles.png' width='%d' height='%d'/>\n"
                      "%s</tileset>\n",
                      side, side, (PERSON + 1) * side, side, tiles));
}

void village_write_map(const char *name, const char *rows, const char *inside, const char *objects)
{
    int width = (int)strcspn(rows, "\n"), height = (int)strlen(rows) / (width + 1);
    g_autoptr(GString) csv = g_string_new(NULL);
    for (const char *letter = rows; *letter; letter++)
        if (*letter != '\n')
            g_string_append_printf(csv, "%s%td", csv->len ? "," : "",
                                   strchr(letters, *letter) - letters + 1);
    write_file(format("game/%s.tmx", name),
               format("<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' "
                      "tileheight='%d'>\n%s\n<tileset firstgid='1' source='tiles.tsx'/>\n"
                      "<layer name='ground' width='%d' height='%d'><data encoding='csv'>%s</data>"
                      "</layer>\n<objectgroup name='things'>\n%s</objectgroup>\n</map>\n",
                      width, height, tile_side, tile_side, inside, width, height, csv->str,
                      objects));
}

const char *village_object(const char *class, const char *name, int x, int y,
                           const char *properties)
{
    return format("<object type='%s' name='%s' x='%d' y='%d' width='%d' height='%d'>"
                  "<properties>%s</properties></object>\n",
                  class, name, x * tile_side, y * tile_side, tile_side, tile_side, properties);
}

const char *village_warp(int x, int y, const char *to_map, int to_x, int to_y)
{
    return village_object("warp", "", x, y,
                          format("%s%s%s", village_property("to_map", to_map),
                                 village_property("to_x", format("%d", to_x)),
                                 village_property("to_y", format("%d", to_y))));
}

void village_write(void)
{
    village_write_tiles(SIDE);
    const char *mayor = format("<object type='npc' name='Mayor Zoë' gid='%d' x='16' y='32' "
                               "width='16' height='16'/>\n",
                               PERSON + 1);
    village_write_map("town",
                      "##########\n"
                      "#.....~~.#\n"
                      "#.....####\n"
                      "#v#.######\n"
                      "#....***.#\n"
                      "##########\n",
                      "",
                      format("%s%s%s", village_object("start", "", 2, 2, ""),
                             village_warp(4, 1, "inn", 2, 2), mayor));
    village_write_map(
        "inn",
        "#####\n"
        "#...#\n"
        "#...#\n"
        "#####\n",
        "", format("%s%s", village_warp(3, 1, "town", 4, 2), village_warp(1, 1, "cellar", 3, 1)));
    village_write_map(
        "cellar",
        "#######\n"
        "#.....#\n"
        "#v##_##\n"
        "#....##\n"
        "#######\n",
        "",
        format("%s%s", village_warp(5, 1, "inn", 1, 2),
               village_object("npc", "rat", 3, 3, village_property("movement", "wander"))));
}
