/* Writes and imports the maps of the Tiled tests. */
#include "scene.h"
#include "games.h"

#include <string.h>

#include "glyph.h"
#include "import.h"
#include "tmx.h"

void scene_image(const char *path, int width, int height)
{
    const uint8_t gif[16] = {'G', 'I',          'F',        '8',           '9',
                             'a', width & 0xFF, width >> 8, height & 0xFF, height >> 8};
    write_bytes(path, gif, sizeof gif);
}

const char *props(const char *list)
{
    return tmx_properties((const char **)fields_of(list, ";"));
}

const char *tileset_of(const char *const *lists)
{
    scene_image("tiles.gif", 64, 64);
    GString *out = g_string_new("<tileset firstgid='1' name='tiles' tilewidth='16' "
                                "tileheight='16'><image source='tiles.gif'/>");
    for (int id = 0; lists[id]; id++)
        g_string_append_printf(out, "<tile id='%d'>%s</tile>", id,
                               lists[id][0] == '<' ? lists[id] : props(lists[id]));
    return keep_text(g_string_append(out, "</tileset>"));
}

const char *layer(const char *attributes, const char *list, const char *cells)
{
    return format("<layer %s>%s<data encoding='csv'>%s</data></layer>", attributes, props(list),
                  cells);
}

const char *object(const char *attributes, const char *list, const char *shape)
{
    return format("<objectgroup><object %s>%s%s</object></objectgroup>", attributes, props(list),
                  shape);
}

void scene_write(const char *path, const char *attributes, const char *const *parts)
{
    g_autofree char *body = g_strjoinv("\n", (char **)parts);
    write_file(path,
               format("<map tilewidth='16' tileheight='16' %s>\n%s\n</map>\n", attributes, body));
}

Scene scene_import(const char *source)
{
    g_auto(Diags) diags = {0};
    ProjectRequest request = {.sources = (char *[]){(char *)source, NULL}};
    request.config = g_file_test("mapc.yaml", G_FILE_TEST_EXISTS) ? "mapc.yaml" : NULL;
    g_autoptr(Project) project = project_open(&request, all_games, &diags);
    World *world = project ? import_world(project, 2, &diags) : NULL;
    keep(world, (GDestroyNotify)world_free);
    return (Scene){world, world ? world_map(world, 0) : NULL, format_diags(&diags)};
}

WorldMap *scene_map(const char *source)
{
    Scene scene = scene_import(source);
    if (!scene.map)
        EXPECT_TEXT(scene.messages, "");
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene.map);
    return scene.map;
}

const char *scene_grid(const WorldMap *map)
{
    GString *out = g_string_new(NULL);
    for (int i = 0; i < map->width * map->height; i++) {
        const WorldCell *at = &map->cells[i];
        MpCell cell = {.flags = at->flags,
                       .layer = at->layer,
                       .needs = at->needs,
                       .walls = at->walls,
                       .dir = at->dir};
        cell.flags |= at->layer & MP_LAYER_TRANSITION ? MP_CELL_TRANSITION : 0;
        g_string_append(out, i > 0 && i % map->width == 0 ? "/" : "");
        g_string_append_c(out, glyph_for_cell(&cell)->letter);
    }
    return keep_text(out);
}

const char *scene_objects(const WorldMap *map)
{
    static const char *const kinds[] = {"start", "exit",     "warp", "treasure", "sign",
                                        "npc",   "cutscene", "link", "script",   "entry"};
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *at = world_object(map, i);
        g_string_append_printf(out, "%s %d,%d", kinds[at->kind], at->x, at->y);
        if (at->kind == MP_OBJECT_NPC)
            g_string_append_printf(out, " %s dirs=%u", at->name, at->dirs);
        if (at->leash.width)
            g_string_append_printf(out, " leash=%d,%d+%dx%d", at->leash.x, at->leash.y,
                                   at->leash.width, at->leash.height);
        for (guint j = 0; at->patrol && j < at->patrol->len; j++)
            g_string_append_printf(out, " via %d,%d", g_array_index(at->patrol, WorldPoint, j).x,
                                   g_array_index(at->patrol, WorldPoint, j).y);
        g_string_append(out, at->patrol_loops ? " loops" : "");
        if (at->to_name)
            g_string_append_printf(out, " > %s:%s", at->to_map ? at->to_map : "", at->to_name);
        else if (at->to_map || at->kind == MP_OBJECT_LINK)
            g_string_append_printf(out, " > %s:%d,%d", at->to_map ? at->to_map : "", at->to_x,
                                   at->to_y);
        if (at->facing != MP_NO_DIR && at->kind != MP_OBJECT_NPC)
            g_string_append_printf(out, " %s", world_dir_names[at->facing]);
        if (at->presses)
            g_string_append_printf(out, " %s", at->presses);
        g_string_append(out, at->flags & MP_OBJECT_REMOVABLE ? " removable" : "");
        g_string_append(out, at->flags & MP_OBJECT_REPEATABLE ? " repeatable" : "");
        for (guint j = 0; at->attributes && j < at->attributes->len; j++) {
            const WorldAttribute *note = &g_array_index(at->attributes, WorldAttribute, j);
            g_string_append_printf(out, " %s=%s", note->key, note->value);
        }
        g_string_append_c(out, '\n');
    }
    return keep_text(out);
}
