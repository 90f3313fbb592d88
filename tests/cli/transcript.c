/* The game of the command line's tests. */
#include "transcript.h"

static const char *warp(int x, int y, const char *to_map, int to_x, int to_y)
{
    return format("<object type='warp' x='%d' y='%d'><properties>"
                  "<property name='to_map' value='%s'/><property name='to_x' value='%d'/>"
                  "<property name='to_y' value='%d'/></properties></object>",
                  x, y, to_map, to_x, to_y);
}

/* Tile 1 is floor, 2 a wall and 3 grass. A cell is one pixel. */
static void write_map(const char *name, int width, int height, const char *cells,
                      const char *objects)
{
    write_file(
        format("maps/%s.tmx", name),
        format("<map width='%d' height='%d' tilewidth='1' tileheight='1'>\n"
               "<tileset firstgid='1' tilecount='3'>"
               "<tile id='1'><properties><property name='layer' value='0'/></properties></tile>"
               "<tile id='2'><properties><property name='grass' value='1'/></properties></tile>"
               "</tileset>\n<layer><data encoding='csv'>%s</data></layer>\n"
               "<objectgroup>%s</objectgroup></map>\n",
               width, height, cells, objects));
}

void write_game(void)
{
    write_map("town", 5, 3, "1,1,1,2,1, 1,2,1,1,1, 3,3,1,2,1",
              format("<object type='start'/><object type='treasure' x='4' y='2'/>"
                     "<object type='npc' name='guard' x='2' y='2'/>"
                     "<object type='npc' name='cat' x='3' y='1'><properties>"
                     "<property name='movement' value='left-right'/></properties></object>%s",
                     warp(4, 0, "inn", 0, 0)));
    write_map("inn", 3, 1, "1,1,1", warp(2, 0, "town", 4, 1));
    write_file("maps/pond.txt", "#,###\n#_=.#\n#,~~+\n");
}

const char *transcript_of(int status, const char *const *commands)
{
    const char *text = "";
    for (; *commands; commands++) {
        Run result = run("%s", *commands);
        EXPECT_STATUS(result, status);
        text = format("%s$ %s\n%s%s\n", text, *commands, result.err, result.out);
    }
    return text;
}
