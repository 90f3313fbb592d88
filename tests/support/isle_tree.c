/* Unpacks the tiny tree. */
#include "isle_tree.h"

#include "gen1_bundle.h"
#include "harness.h"

void isle_write(const char *more)
{
    run("rm -rf isle");
    const char *base = read_file(SOURCE_DIR "/tests/fuzz/seeds/gen1/isle.txt", NULL);
    g_autoptr(GHashTable) files = gen1_bundle_unpack(format("%s%s", base, more));
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    const char *path;
    for (const GString *file; g_hash_table_iter_next(&each, (void **)&path, (void **)&file);)
        write_bytes(format("isle/%s", path), file->str, file->len);
}
