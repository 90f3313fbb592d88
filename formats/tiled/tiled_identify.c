/* Tells maps from the other files that lie among them: a game's own JSON, and exported copies. */
#include <string.h>

#include "file.h"
#include "tiled_reader.h"

/* Looks at the text alone, so that a map with broken JSON is still reported. */
bool tiled_is_other_json(const char *path)
{
    g_auto(Diags) ignored = {0};
    if (!file_has_extension(path, ".json"))
        return false;
    size_t size, length = 0;
    g_autofree char *text = file_read(path, (Loc){0}, &size, &ignored);
    if (!text)
        return true;
    for (size_t i = 0; i <= size; i++) /* Without its NULs, UTF-16 shows the same words. */
        if (text[i] || i == size)
            text[length++] = text[i];
    return !strstr(text, "\"layers\"") ||
           !(strstr(text, "\"tilelayer\"") || strstr(text, "\"orientation\""));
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
