/* Finds and loads a tree's files, within the limits on a tree. */
#include "file.h"
#include "gen1_asm.h"

enum {
    NAME_BLOCK_BYTES = 8192,
    WORD_BYTES = 8 /* A longer word counts as several. */
};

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
        .names = g_string_chunk_new(NAME_BLOCK_BYTES),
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

bool gen1_asm_stop(Gen1Asm *source, Loc loc, const char *what, int limit)
{
    if (source->stopped)
        return false;
    source->stopped = true;
    diag_error(source->diags, loc, "limit", "this is past the limit of %d %s", limit, what);
    return diag_help(source->diags, "look for a REPT that is too long, a block or table that is "
                                    "not closed, or a file that is not the right one");
}

bool gen1_asm_charge(Gen1Asm *source, const Gen1Statement *statement)
{
    source->words += 1 + (size_t)MAX(statement->count, statement->size / WORD_BYTES);
    if (statement->size > GEN1_MAX_STATEMENT_BYTES)
        return gen1_asm_stop(source, statement->loc, "bytes in a statement",
                             GEN1_MAX_STATEMENT_BYTES);
    if (source->words > GEN1_MAX_WORDS)
        return gen1_asm_stop(source, statement->loc, "words of assembly", GEN1_MAX_WORDS);
    if (source->diags->count >= GEN1_MAX_MESSAGES)
        return gen1_asm_stop(source, statement->loc, "messages", GEN1_MAX_MESSAGES);
    return !source->stopped;
}

/* A tree has a thousand files, nearly always named exactly, so that is tried first. `size` is -1
 * for one that is not there. */
static const char *locate(const Gen1Asm *source, const char *relative, int64_t *size)
{
    g_autofree char *exact = file_join(source->root, relative);
    *size = file_size(exact);
    if (*size >= 0)
        return g_intern_string(exact);
    const char *path = file_resolve(source->root, relative);
    *size = file_size(path);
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
        diag_error(source->diags, loc_or_file(named_at, path), "limit",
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
