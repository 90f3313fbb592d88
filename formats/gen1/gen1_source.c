/* Finds and loads a tree's files, within a limit on their total size. */
#include <glib/gstdio.h>

#include "file.h"
#include "gen1_asm.h"

Gen1Asm *gen1_asm_new(const char *root, Diags *diags)
{
    Gen1Asm *source = g_new(Gen1Asm, 1);
    *source = (Gen1Asm){
        .root = file_resolve(".", root),
        .diags = diags,
        .inputs = g_ptr_array_new(),
        .constants = g_hash_table_new(g_str_hash, g_str_equal),
        .labels = g_hash_table_new(g_str_hash, g_str_equal),
        .unknown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .owned = g_ptr_array_new_with_free_func(g_free),
        .names = g_string_chunk_new(BUFSIZ),
        .const_step = 1,
    };
    /* The Makefiles of both Red/Blue and Red/Green build Red by defining this. */
    gen1_asm_define(source, "_RED", 1);
    return source;
}

void gen1_asm_free(Gen1Asm *source)
{
    if (!source)
        return;
    g_ptr_array_unref(source->inputs);
    g_hash_table_unref(source->constants);
    g_hash_table_unref(source->labels);
    g_hash_table_unref(source->unknown);
    g_ptr_array_unref(source->owned);
    g_string_chunk_free(source->names);
    g_free(source);
}

/* A tree has a thousand files, nearly always named exactly, so that is tried first. `size` is -1
 * for one that is not there. */
static const char *locate(const Gen1Asm *source, const char *relative, int64_t *size)
{
    GStatBuf info;
    g_autofree char *exact = strcmp(source->root, ".") == 0
                                 ? g_strdup(relative)
                                 : g_strconcat(source->root, "/", relative, NULL);
    bool found = g_stat(exact, &info) == 0;
    const char *path = found ? g_intern_string(exact) : file_resolve(source->root, relative);
    *size = found || g_stat(path, &info) == 0 ? info.st_size : -1;
    return path;
}

const char *gen1_asm_path(const Gen1Asm *source, const char *relative)
{
    int64_t size;
    return locate(source, relative, &size);
}

bool gen1_asm_exists(const Gen1Asm *source, const char *relative)
{
    int64_t size;
    locate(source, relative, &size);
    return size >= 0;
}

char *gen1_asm_load(Gen1Asm *source, const char *relative, Loc named_at, size_t *size)
{
    if (source->stopped)
        return NULL;
    int64_t expected;
    const char *path = locate(source, relative, &expected);
    source->bytes += MAX(expected, 0);
    if (source->bytes > GEN1_MAX_SOURCE_BYTES) {
        source->stopped = true;
        diag_error(source->diags, named_at.file ? named_at : loc_at(path, 0), "limit",
                   "'%s' takes the tree's map data past the size limit of %d MiB", path,
                   GEN1_MAX_SOURCE_BYTES >> 20);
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
