/* A map that is found beside its own export is one map, not two of one name. */
#include "file.h"
#include "tiled.h"
#include "tiled_importer.h"

void tiled_drop_exports(GArray *sources, Diags *diags)
{
    g_autoptr(GHashTable) originals = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = &g_array_index(sources, Source, i);
        void *name = (void *)file_stem(source->path);
        if (file_has_extension(source->path, ".tmx") ||
            (file_has_extension(source->path, ".tmj") && !g_hash_table_contains(originals, name)))
            g_hash_table_insert(originals, name, (void *)source->path);
    }
    const char *example = NULL, *its_original = NULL;
    guint kept = 0, count = sources->len;
    for (guint i = 0; i < count; i++) {
        Source source = g_array_index(sources, Source, i);
        const char *original = g_hash_table_lookup(originals, file_stem(source.path));
        if (!source.found || !original || original == source.path ||
            !tiled_is_export(source.path, original)) {
            g_array_index(sources, Source, kept++) = source;
        } else if (!example) {
            example = source.path;
            its_original = original;
        }
    }
    g_array_set_size(sources, kept);
    if (!example)
        return;
    g_autofree char *others = g_strdup_printf(" (and %u more like it)", count - kept - 1);
    diag_note(diags, loc_at(example, 0), "exported-map", "passed over as an export of '%s'%s",
              its_original, count - kept > 1 ? others : "");
    diag_help(diags, "if it is another map, rename it");
}
