/* The village's tiles and maps. */
#include "village.h"

#include "picture.h"

enum {
    SIDE = 16,
    PERSON = 8 /* The tile after those that maps are drawn with. */
};

static const TmxTile glyphs[PERSON] = {
    {'#', "layer=0"}, {'.', "layer=1"},    {',', "layer=2"},    {'_', "layer=3"},
    {'=', "layer=5"}, {'v', "ledge=down"}, {'~', "water=true"}, {'*', "ice=true"},
};
static TmxTiles tiles = {glyphs, PERSON, SIDE, "<image source='tiles.png'/>"};

static void paint_tiles(const void *subject G_GNUC_UNUSED, const Canvas *canvas)
{
    for (unsigned tile = 0; tile <= PERSON; tile++)
        canvas_fill(canvas, (Box){tile * tiles.side, 0, tiles.side, tiles.side},
                    PIXEL_RGB(tile * 30 << 16 | 100U << 8 | 200U));
}

void village_write_tiles(int side)
{
    tiles.side = side;
    g_autoptr(GBytes) png =
        picture_png(&(Picture){(PERSON + 1) * side, side, paint_tiles, NULL, true}, 1);
    write_bytes("game/tiles.png", g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

void village_write_map(const char *name, const char *drawing, const char *rest)
{
    tmx_write(format("game/%s.tmx", name), &tiles, drawing, rest);
}

const char *village_npc(const char *name, int x, int y, const char *movement)
{
    return tmx_object(&tiles, "npc", name, x, y, TMX_PROPERTIES(format("movement=%s", movement)));
}

const char *village_warp(int x, int y, const char *to_map, int to_x, int to_y)
{
    return tmx_object(&tiles, "warp", "", x, y,
                      TMX_PROPERTIES(format("to_map=%s", to_map), format("to_x=%d", to_x),
                                     format("to_y=%d", to_y)));
}

void village_write(void)
{
    village_write_tiles(SIDE);
    const char *mayor = format("<objectgroup><object type='npc' name='Mayor Zoë' gid='%d' x='16' "
                               "y='32' width='16' height='16'/></objectgroup>\n",
                               PERSON + 1);
    village_write_map("town",
                      "##########/"
                      "#.....~~.#/"
                      "#.....####/"
                      "#v#.######/"
                      "#....***.#/"
                      "##########",
                      format("%s%s%s", tmx_object(&tiles, "start", "", 2, 2, ""),
                             village_warp(4, 1, "inn", 2, 2), mayor));
    village_write_map(
        "inn",
        "#####/"
        "#...#/"
        "#...#/"
        "#####",
        format("%s%s", village_warp(3, 1, "town", 4, 2), village_warp(1, 1, "cellar", 3, 1)));
    village_write_map(
        "cellar",
        "#######/"
        "#.....#/"
        "#v##_##/"
        "#....##/"
        "#######",
        format("%s%s", village_warp(5, 1, "inn", 1, 2), village_npc("rat", 3, 3, "wander")));
}
