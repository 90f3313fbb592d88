/* Splits a bundle into files, and turns its drawings into blocks. */
#include "gen1_bundle.h"

#include <string.h>

enum {
    BLOCK_BYTES = 16
};

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

static GString *file_in(GHashTable *files, const char *path)
{
    if (!g_hash_table_contains(files, path))
        g_hash_table_insert(files, g_strdup(path), g_string_new(NULL));
    return g_hash_table_lookup(files, path);
}

/* The block with these four cells, which is added if it is new. */
static guint block_for(GString *blockset, const char cells[4])
{
    static const char letters[] = ".,\"~sDSvYycebXx";
    static const char tiles[] = "\x01\x05\x52\x14\x32\x1b\x1a\x37\x3d\x50\x18\x17\x15\x60\x01";
    char block[BLOCK_BYTES] = {0};
    for (int i = 0; i < 4; i++) {
        char *corner = block + 8 * (i / 2) + 2 * (i % 2);
        const char *letter = strchr(letters, cells[i]);
        corner[4] = letter ? tiles[letter - letters] : 2;
        corner[0] = cells[i] == 'x' ? 0x60 : 0;
        corner[1] = cells[i] == '"' ? corner[4] : 0;
    }
    guint id = 0;
    while (id < blockset->len / BLOCK_BYTES &&
           memcmp(blockset->str + id * BLOCK_BYTES, block, BLOCK_BYTES) != 0)
        id++;
    if (id == blockset->len / BLOCK_BYTES)
        g_string_append_len(blockset, block, BLOCK_BYTES);
    return id;
}

static void draw_blocks(GString *file, GString *blockset, GString *cuts)
{
    g_auto(GStrv) rows = g_strsplit(file->str, "\n", -1);
    g_string_truncate(file, 0);
    for (char **row = rows; row[0] && row[1]; row += 2) {
        for (size_t x = 0; x + 1 < MIN(strlen(row[0]), strlen(row[1])); x += 2) {
            char cells[] = {row[0][x], row[0][x + 1], row[1][x], row[1][x + 1], '\0'};
            guint id = block_for(blockset, cells);
            g_string_append_c(file, (char)id);
            if (strpbrk(cells, "Yy"))
                g_string_append_printf(cuts, "\tdb %u, %u\n", id,
                                       block_for(blockset, g_strdelimit(cells, "Yy", '.')));
        }
    }
}

GHashTable *gen1_bundle_unpack(const char *bundle)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_text);
    g_autoptr(GPtrArray) drawings = g_ptr_array_new();
    g_auto(GStrv) sections = g_strsplit(bundle, "==> ", -1);
    for (char **section = sections; *section; section++) {
        char *body = strchr(*section, '\n');
        if (!body)
            continue;
        *body++ = '\0';
        GString *file = g_string_append(file_in(files, *section), body);
        if (g_str_has_suffix(*section, ".blk") && !g_ptr_array_find(drawings, file, NULL))
            g_ptr_array_add(drawings, file);
    }

    GString *blockset = file_in(files, "gfx/blocksets/all.bst");
    GString *cuts = file_in(files, "data/tilesets/cut_tree_blocks.asm");
    block_for(blockset, "####");
    for (guint i = 0; i < drawings->len; i++)
        draw_blocks(drawings->pdata[i], blockset, cuts);
    g_string_append(cuts, "\tdb -1\n");
    return files;
}
