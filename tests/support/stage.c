/* Writes a drawing as a Tiled map whose tiles have properties and no art. */
#include "stage.h"

#include <string.h>

#include "text.h"
#include "tmx.h"

/* The last tile is the first of a text box's. */
static const TmxTile glyphs[] = {
    {'#', "layer=0"},       {'.', "layer=1"},    {',', "layer=2"},     {'_', "layer=3"},
    {'=', "layer=5"},       {'S', "layer=11"},   {'+', "layer=17"},    {'>', "layer=19"},
    {'T', "treasure=true"}, {'"', "grass=true"}, {'~', "water=true"},  {'Y', "requires=cut"},
    {'G', "requires=key"},  {'D', "door=true"},  {'*', "ice=true"},    {'u', "push=up"},
    {'d', "push=down"},     {'l', "push=left"},  {'r', "push=right"},  {'^', "ledge=up"},
    {'v', "ledge=down"},    {'(', "ledge=left"}, {')', "ledge=right"}, {'X', "layer=1"},
};

static const char *object_of(const TmxTiles *tiles, const char *const *words)
{
    if (strcmp(words[0], "map") == 0)
        return tmx_properties(words + 1);
    int x, y;
    if (!text_split_place((char *)format(":%s", words[1]), &x, &y))
        g_error("no cell follows %s", words[0]);
    bool named = words[2] && g_str_has_prefix(words[2], "name=");
    return tmx_object(tiles, words[0], named ? words[2] + strlen("name=") : "", x, y,
                      tmx_properties(words + 2 + named));
}

void stage_write(const char *path, const char *drawing, const char *objects)
{
    size_t count = G_N_ELEMENTS(glyphs);
    TmxTiles tiles = {glyphs, count, 2, TMX_PROPERTIES(format("map_tileset_size=%zu", count - 1))};
    g_autoptr(GString) rest = g_string_new(NULL);
    for (char **object = fields_of(objects, ";"); *object; object++)
        g_string_append(rest,
                        object_of(&tiles, (const char **)fields_of(g_strstrip(*object), " ")));
    tmx_write(path, &tiles, drawing, rest->str);
}

void stage_map(const char *name, const char *drawing, const char *objects)
{
    stage_write(format("stage/%s.tmx", name), drawing, objects);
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
