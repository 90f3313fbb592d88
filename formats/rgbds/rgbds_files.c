/* Finds and loads a program's files, within the limits. */
#include "file.h"
#include "rgbds.h"

enum {
    STRING_BLOCK_BYTES = 1 << 16
};

Rgbds *rgbds_new(const char *root, const RgbdsDialect *dialect, Diags *diags)
{
    Rgbds *source = g_new(Rgbds, 1);
    *source = (Rgbds){
        .root = file_resolve(".", root),
        .dialect = dialect,
        .diags = diags,
        .inputs = g_ptr_array_new(),
        .symbols =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref),
        .labels = g_hash_table_new(g_str_hash, g_str_equal),
        .reported_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .owned = g_ptr_array_new_with_free_func(g_free),
        .strings = g_string_chunk_new(STRING_BLOCK_BYTES),
    };
    rgbds_define(source, "_RS", 0);
    rgbds_define(source, "__RGBDS_MAJOR__", 1);
    rgbds_define(source, "__RGBDS_MINOR__", 0);
    rgbds_define(source, "__RGBDS_PATCH__", 0);
    return source;
}

void rgbds_free(Rgbds *source)
{
    if (!source)
        return;
    g_ptr_array_unref(source->inputs);
    g_hash_table_unref(source->symbols);
    g_hash_table_unref(source->labels);
    g_hash_table_unref(source->reported_names);
    g_ptr_array_unref(source->owned);
    g_string_chunk_free(source->strings);
    g_free(source);
}

bool rgbds_stop(Rgbds *source, Loc loc, const char *what, int limit)
{
    if (source->stopped)
        return false;
    source->stopped = true;
    diag_error(source->diags, loc, "limit", "this is past the limit of %d %s", limit, what);
    return diag_help(source->diags, "look for a REPT that is too long, a block or table that is "
                                    "not closed, or a file that is not the right one");
}

bool rgbds_charge(Rgbds *source, Loc loc, size_t words)
{
    source->words += words;
    if (source->words > RGBDS_MAX_WORDS)
        return rgbds_stop(source, loc, "words of assembly", RGBDS_MAX_WORDS);
    if (source->diags->count >= RGBDS_MAX_MESSAGES)
        return rgbds_stop(source, loc, "messages", RGBDS_MAX_MESSAGES);
    return !source->stopped;
}

/* A game has a thousand files, nearly always named exactly, so that is tried first. `size` is -1
 * for one that is not there. */
static const char *locate(const Rgbds *source, const char *relative, int64_t *size)
{
    g_autofree char *exact = file_join(source->root, relative);
    *size = file_size(exact);
    if (*size >= 0)
        return g_intern_string(exact);
    const char *path = file_resolve(source->root, relative);
    *size = file_size(path);
    return path;
}

const char *rgbds_path(const Rgbds *source, const char *relative)
{
    int64_t size;
    return locate(source, relative, &size);
}

bool rgbds_exists(const Rgbds *source, const char *relative)
{
    int64_t size;
    locate(source, relative, &size);
    return size >= 0;
}

char *rgbds_load(Rgbds *source, const char *relative, Loc named_at, size_t *size)
{
    if (source->stopped)
        return NULL;
    int64_t expected;
    const char *path = locate(source, relative, &expected);
    source->bytes += MAX(expected, 0);
    if (source->bytes > RGBDS_MAX_SOURCE_BYTES) {
        source->stopped = true;
        diag_error(source->diags, loc_or_file(named_at, path), "limit",
                   "'%s' takes the sources past the size limit of %d MiB", path,
                   RGBDS_MAX_SOURCE_BYTES >> 20);
        diag_help(source->diags, "check that it is the right file: a whole cartridge is 1 MiB");
        return NULL;
    }
    char *bytes = size ? file_read(path, named_at, size, source->diags)
                       : file_read_text(path, named_at, source->diags);
    if (bytes) {
        g_ptr_array_add(source->owned, bytes);
        g_ptr_array_add(source->inputs, (void *)path);
    }
    return bytes;
}
