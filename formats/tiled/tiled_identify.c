/* Tells maps from the other files that lie among them: a game's own JSON, and exported copies. */
#include <jansson.h>
#include <string.h>

#include "file.h"
#include "tiled_reader.h"

enum {
    SHORTEST_MAP_HEAD = 100 /* Bytes, by which any map has come to its height or its layers. */
};

/* Whether the JSON is sound as far as it goes, but ends too soon. */
static bool is_cut_short(char *text)
{
    json_error_t error;
    size_t length = strlen(g_strchomp(text));
    json_t *json = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, &error);
    bool broken = !json;
    json_decref(json);
    return broken && (size_t)error.position >= length;
}

/* Looks at the words, so that a map with broken JSON is still reported. Tiled writes its keys in
 * the order of the alphabet, so a half-saved map may have only the first few, or none. */
bool tiled_is_other_json(const char *path)
{
    g_auto(Diags) ignored = {0};
    if (!file_has_extension(path, ".json"))
        return false;
    size_t size, length = 0;
    g_autofree char *text = file_read(path, (Loc){0}, &size, &ignored);
    if (!text)
        return false;                  /* Nobody can tell, so let its reader say why. */
    for (size_t i = 0; i <= size; i++) /* Without its NULs, UTF-16 shows the same words. */
        if (text[i] || i == size)
            text[length++] = text[i];
    bool has_layers = strstr(text, "\"layers\"");
    if (has_layers && (strstr(text, "\"tilelayer\"") || strstr(text, "\"orientation\"")))
        return false;
    bool may_begin_a_map = has_layers || strstr(text, "\"height\"") || size < SHORTEST_MAP_HEAD;
    return !may_begin_a_map || !is_cut_short(text + file_bom_length(text));
}

/* Tiled works in .tmx and .tmj files, and notes in a map where it last exported it. */
bool tiled_is_export(const char *path, const char *original)
{
    if (file_has_extension(path, ".json") && file_folder(path) == file_folder(original))
        return !tiled_is_other_json(path);
    g_auto(Diags) ignored = {0};
    g_autoptr(TiledDoc) doc = tiled_doc_read(original, "map", &ignored);
    const TiledNode *note =
        tiled_child(tiled_child(doc ? doc->root : NULL, "editorsettings"), "export");
    return note &&
           file_resolve(doc->folder, tiled_string(note, "target", "")) == file_resolve(".", path);
}
