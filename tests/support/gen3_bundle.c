#include "gen3_bundle.h"

#include <stdbool.h>
#include <string.h>

enum {
    METATILE_COUNT = 128,
    SOLID = 1 << 10,
    ELEVATION_SHIFT = 12,
    WATER_TERRAIN = 2 << 9
};

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

static void append_word(GString *bytes, unsigned word, int size)
{
    for (int i = 0; i < size; i++)
        g_string_append_c(bytes, (char)(word >> 8 * i));
}

static unsigned cell_word(char letter)
{
    unsigned metatile = (unsigned char)letter;
    if (strchr("#Dv%!", letter))
        return metatile | SOLID;
    unsigned elevation = g_ascii_isdigit(letter)  ? metatile - '0'
                         : letter == '='          ? 15
                         : strchr("~OWc", letter) ? 1
                                                  : 3;
    return metatile | elevation << ELEVATION_SHIFT;
}

static GString *file_bytes(const char *path, const char *text)
{
    GString *bytes = g_string_new(NULL);
    if (g_str_has_suffix(path, "map.bin")) {
        for (; *text; text++)
            if (!g_ascii_isspace(*text))
                append_word(bytes, cell_word(*text), 2);
    } else if (g_str_has_suffix(path, "metatile_attributes.bin")) {
        bool wide = *text == '4';
        for (unsigned i = 0; i < METATILE_COUNT; i++)
            append_word(bytes, i | (wide && i == '~' ? WATER_TERRAIN : 0), wide ? 4 : 2);
    } else {
        g_string_append(bytes, text);
    }
    return bytes;
}

GHashTable *gen3_bundle_unpack(const char *bundle)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_text);
    g_auto(GStrv) sections = g_strsplit(bundle, "==> ", -1);
    for (char **section = sections; *section; section++) {
        char *text = strchr(*section, '\n');
        if (!text)
            continue;
        *text++ = '\0';
        g_hash_table_insert(files, g_strdup(*section), file_bytes(*section, text));
    }
    return files;
}
