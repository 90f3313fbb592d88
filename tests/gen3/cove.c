#include "cove.h"

#include <string.h>

#include "gen3_bundle.h"

static const char *replaced(const char *text, const char *from, char to)
{
    return g_strdelimit(keep(g_strdup(text), g_free), from, to);
}

static void append_map(const CoveMap *map, GString *bundle, GString *layouts)
{
    const char *id = keep(g_ascii_strup(map->name, -1), g_free);
    char **rows = fields_of(map->drawing, "/");
    g_string_append_printf(
        layouts,
        ",\n{'id':'LAYOUT_%s','width':%zu,'height':%u,"
        "'primary_tileset':'gTileset_Shore','secondary_tileset':'gTileset_Shore',"
        "'blockdata_filepath':'data/layouts/%s/map.bin'}",
        id, strlen(rows[0]), g_strv_length(rows), map->name);
    g_string_append_printf(bundle, "==> data/layouts/%s/map.bin\n%s\n", map->name,
                           replaced(map->drawing, "/", '\n'));
    const char *json =
        format("{'id':'MAP_%s','name':'%s','layout':'LAYOUT_%s'%s\n%s}", id, map->name, id,
               map->fields ? "," : "", map->fields ? map->fields : "");
    g_string_append_printf(bundle, "==> data/maps/%s/map.json\n%s\n", map->name,
                           replaced(json, "'", '"'));
    g_string_append_printf(bundle, "==> data/maps/%s/scripts.inc\n%s_MapScripts::\n%s\n\tend\n",
                           map->name, map->name, map->script ? map->script : "");
}

void cove_write(const char *more, const CoveMap *maps)
{
    run("rm -rf cove");
    const char *seed = read_file(SOURCE_DIR "/tests/fuzz/seeds/gen3/cove.txt", NULL);
    g_autoptr(GString) bundle = g_string_new_len(seed, strstr(seed, "==> data/maps/") - seed);
    g_autoptr(GString) layouts = g_string_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (const CoveMap *map = maps; map->name; map++) {
        append_map(map, bundle, layouts);
        g_string_append_printf(names, "%s\"%s\"", map == maps ? "" : ", ", map->name);
    }
    g_string_append_printf(bundle,
                           "==> data/layouts/layouts.json\n{\"layouts\": [{}%s]}\n"
                           "==> data/maps/map_groups.json\n"
                           "{\"group_order\": [\"gGroup\"],\n\"gGroup\": [%s]}\n%s",
                           replaced(layouts->str, "'", '"'), names->str, more);

    g_autoptr(GHashTable) files = gen3_bundle_unpack(bundle->str);
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    const char *path;
    for (const GString *file; g_hash_table_iter_next(&each, (void **)&path, (void **)&file);)
        write_bytes(format("cove/%s", path), file->str, file->len);
}

const char *cove_walk(const char *options, const char *lines)
{
    write_file("lines", replaced(lines, ";", '\n'));
    Run walk = run("mapc walk cove %s < lines", options);
    EXPECT_STATUS(walk, 0);
    return replaced(walk.out, "\n", ';');
}
