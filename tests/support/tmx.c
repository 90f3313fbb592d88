/* Writes as little of a TMX file as mapc needs. */
#include "tmx.h"

#include <string.h>

const char *tmx_properties(const char *const *pairs)
{
    GString *out = g_string_new("<properties>");
    for (; *pairs; pairs++) {
        g_auto(GStrv) sides = g_strsplit(*pairs, "=", 2);
        char **name = fields_of(sides[0], ":");
        g_string_append_printf(out, "<property name='%s' type='%s' value='%s'/>", name[0],
                               name[1] ? name[1] : "string", sides[1]);
    }
    return keep_text(g_string_append(out, "</properties>"));
}

const char *tmx_object(const TmxTiles *tiles, const char *class, const char *name, int x, int y,
                       const char *properties)
{
    int side = tiles->side;
    return format("<objectgroup><object class='%s' name='%s' x='%d' y='%d' width='%d' height='%d'>"
                  "%s</object></objectgroup>\n",
                  class, name, x * side, y * side, side, side, properties);
}

static const char *tileset_of(const TmxTiles *tiles)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "<tileset firstgid='1' name='glyphs' tilewidth='%d' tileheight='%d'>%s",
                    tiles->side, tiles->side, tiles->extra);
    for (size_t i = 0; i < tiles->count; i++)
        g_string_append_printf(out, "<tile id='%zu'>%s</tile>", i,
                               TMX_PROPERTIES(tiles->tiles[i].property));
    return keep_text(g_string_append(out, "</tileset>"));
}

static size_t gid_of(const TmxTiles *tiles, char glyph)
{
    for (size_t i = 0; i < tiles->count; i++)
        if (tiles->tiles[i].glyph == glyph)
            return i + 1;
    g_error("no tile is drawn as '%c'", glyph);
}

void tmx_write(const char *path, const TmxTiles *tiles, const char *drawing, const char *rest)
{
    g_autoptr(GString) gids = g_string_new(NULL);
    for (const char *glyph = drawing; *glyph; glyph++)
        if (*glyph != '/')
            g_string_append_printf(gids, "%s%zu", gids->len ? "," : "", gid_of(tiles, *glyph));
    char **rows = fields_of(drawing, "/");
    write_file(path, format("<map orientation='orthogonal' width='%zu' height='%u' tilewidth='%d' "
                            "tileheight='%d'>\n%s\n"
                            "<layer name='ground'><data encoding='csv'>%s</data></layer>\n"
                            "%s</map>\n",
                            strlen(rows[0]), g_strv_length(rows), tiles->side, tiles->side,
                            tileset_of(tiles), gids->str, rest));
}
