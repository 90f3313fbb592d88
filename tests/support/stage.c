/* Writes a drawing as a Tiled map whose tiles have properties and no art. */
#include "stage.h"

#include <string.h>

#include "text.h"

/* The last tile is the first of a text box's. */
static const struct {
    char glyph;
    const char *property;
} tiles[] = {
    {'#', "layer=0"},       {'.', "layer=1"},    {',', "layer=2"},     {'_', "layer=3"},
    {'=', "layer=5"},       {'S', "layer=11"},   {'+', "layer=17"},    {'>', "layer=19"},
    {'T', "treasure=true"}, {'"', "grass=true"}, {'~', "water=true"},  {'Y', "requires=cut"},
    {'G', "requires=key"},  {'D', "door=true"},  {'*', "ice=true"},    {'u', "push=up"},
    {'d', "push=down"},     {'l', "push=left"},  {'r', "push=right"},  {'^', "ledge=up"},
    {'v', "ledge=down"},    {'(', "ledge=left"}, {')', "ledge=right"}, {'X', "layer=1"},
};

static char **split(const char *text, const char *separator)
{
    return keep(g_strsplit(text, separator, -1), (GDestroyNotify)g_strfreev);
}

static const char *properties(const char *const *pairs)
{
    const char *list = "";
    for (; *pairs; pairs++) {
        char **pair = split(*pairs, "=");
        if (strcmp(pair[0], "name") != 0)
            list = format("%s<property name='%s' value='%s'/>", list, pair[0], pair[1]);
    }
    return format("<properties>%s</properties>", list);
}

static void append_tiles(GString *out, char **rows)
{
    g_string_append(out, "<tileset firstgid='1' name='glyphs' tilewidth='2' tileheight='2'>");
    g_string_append(out, properties((const char *[]){
                             format("map_tileset_size=%zu", G_N_ELEMENTS(tiles) - 1), NULL}));
    for (size_t i = 0; i < G_N_ELEMENTS(tiles); i++)
        g_string_append_printf(out, "<tile id='%zu'>%s</tile>", i,
                               properties((const char *[]){tiles[i].property, NULL}));
    g_string_append(out, "</tileset>\n<layer name='ground'><data>");
    for (; *rows; rows++)
        for (const char *glyph = *rows; *glyph; glyph++)
            for (size_t i = 0; i < G_N_ELEMENTS(tiles); i++)
                if (tiles[i].glyph == *glyph)
                    g_string_append_printf(out, "<tile gid='%zu'/>", i + 1);
    g_string_append(out, "</data></layer>\n");
}

static void append_object(GString *out, char **words)
{
    int x, y;
    if (strcmp(words[0], "map") == 0) {
        g_string_append(out, properties((const char *const *)words + 1));
    } else if (text_split_place((char *)format(":%s", words[1]), &x, &y)) {
        bool named = words[2] && g_str_has_prefix(words[2], "name=");
        g_string_append_printf(
            out,
            "<objectgroup><object class='%s' name='%s' x='%d' y='%d'>%s</object></objectgroup>\n",
            words[0], named ? words[2] + strlen("name=") : "", 2 * x + 1, 2 * y + 1,
            properties((const char *const *)words + 2));
    } else {
        g_error("no cell follows %s", words[0]);
    }
}

void stage_map(const char *name, const char *drawing, const char *objects)
{
    char **rows = split(drawing, "/");
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(
        out,
        "<map orientation='orthogonal' width='%zu' height='%u' tilewidth='2' tileheight='2'>\n",
        strlen(rows[0]), g_strv_length(rows));
    append_tiles(out, rows);
    for (char **object = split(objects, ";"); *object; object++)
        append_object(out, split(g_strstrip(*object), " "));
    write_file(format("stage/%s.tmx", name), g_string_append(out, "</map>\n")->str);
}

const MpPack *stage_build(const char *arguments)
{
    Run result = run("mapc build -j1 --emit pack --fail-on never %s", arguments);
    CU_ASSERT_FATAL(EXPECT_STATUS(result, 0));
    size_t size;
    const char *bytes = read_file("out/world.mappack", &size);
    MpPack *pack = keep(g_new(MpPack, 1), g_free);
    CU_ASSERT_EQUAL_FATAL(mp_open(pack, bytes, size), MP_OK);
    return pack;
}

const MpPack *stage_room(const char *drawing, const char *objects)
{
    stage_map("room", drawing, objects);
    return stage_build("stage/room.tmx");
}

MpPlace stage_place(const MpPack *pack, const char *text)
{
    char *name = (char *)(g_ascii_isdigit(*text) ? format("%s:%s", mp_map(pack, 0).name, text)
                                                 : format("%s", text));
    int x, y;
    MpPlace place = text_split_place(name, &x, &y) ? mp_find_place(pack, name, x, y)
                                                   : (MpPlace){mp_find_map(pack, name), MP_NONE};
    CU_ASSERT_NOT_EQUAL_FATAL(place.map, MP_NONE);
    return place;
}

const char *stage_where(const MpPack *pack, MpPlace place)
{
    int x, y;
    const char *name = mp_locate(pack, place, &x, &y);
    if (!name)
        return "nowhere";
    return pack->map_count == 1 ? format("%d,%d", x, y) : format("%s:%d,%d", name, x, y);
}
