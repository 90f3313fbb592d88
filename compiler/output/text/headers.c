/* Map ids, sizes and groups as constants for C and for RGBDS. */
#include "headers.h"

#include <string.h>

#include "game_module.h"

enum {
    DIGEST_DIGITS = 8,
    LONGEST_SYMBOL = 100 /* RGBDS allows 255 letters, with the prefix. */
};

/* "é" gives "e", and a letter with no Latin spelling its code point: "村" gives " U6751 ". */
static char *to_ascii(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    GString *ascii = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        g_autofree char *letter = g_strndup(at, (size_t)(g_utf8_next_char(at) - at));
        g_autofree char *spelt = g_str_to_ascii(letter, "C");
        if (*at != '?' && *spelt == '?')
            g_string_append_printf(ascii, " U%04X ", g_utf8_get_char(at));
        else
            g_string_append(ascii, spelt);
    }
    return g_string_free(ascii, FALSE);
}

/* "PalletTown" and "pallet town" both give PALLET_TOWN. */
static GString *to_upper_snake(const char *name)
{
    g_autofree char *ascii = to_ascii(name);
    GString *symbol = g_string_new(NULL);
    for (const char *at = ascii; *at && symbol->len < LONGEST_SYMBOL; at++) {
        if (!g_ascii_isalnum(*at))
            continue;
        bool new_word = at > ascii && (!g_ascii_isalnum(at[-1]) ||
                                       (g_ascii_islower(at[-1]) && g_ascii_isupper(*at)));
        if (new_word && symbol->len)
            g_string_append_c(symbol, '_');
        g_string_append_c(symbol, g_ascii_toupper(*at));
    }
    return symbol;
}

/* A symbol for each of the distinct `names`, in order. Where two would get the same, neither does:
 * each ends in a digest of its own name. So a new name can never take over another's symbol. */
static GPtrArray *symbols_for(const GPtrArray *names)
{
    GPtrArray *symbols = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < names->len; i++) {
        char *symbol = g_string_free(to_upper_snake(names->pdata[i]), FALSE);
        g_ptr_array_add(symbols, symbol);
        if (!g_hash_table_add(seen, g_strdup(symbol)) || !*symbol ||
            strlen(symbol) >= LONGEST_SYMBOL)
            g_hash_table_add(shared, g_strdup(symbol));
    }
    for (guint i = 0; i < names->len; i++) {
        if (!g_hash_table_contains(shared, symbols->pdata[i]))
            continue;
        g_autofree char *plain = symbols->pdata[i];
        g_autofree char *digest =
            g_compute_checksum_for_string(G_CHECKSUM_SHA256, names->pdata[i], -1);
        g_autofree char *digits = g_ascii_strup(digest, DIGEST_DIGITS);
        symbols->pdata[i] = g_strconcat(plain, *plain ? "_" : "", digits, NULL);
    }
    return symbols;
}

typedef void (*Define)(GString *out, const char *prefix, const char *symbol, uint32_t value);

static void define_all(GString *out, const MpPack *pack, Define define)
{
    g_autoptr(GPtrArray) map_names = g_ptr_array_new(), group_names = g_ptr_array_new();
    g_autoptr(GHashTable) group_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        const char *group = map.strings + map.header->group;
        g_ptr_array_add(map_names, (void *)map.name);
        if (*group && !g_hash_table_contains(group_numbers, group)) {
            g_ptr_array_add(group_names, (void *)group);
            g_hash_table_insert(group_numbers, (void *)group, GUINT_TO_POINTER(group_names->len));
        }
    }
    g_autoptr(GPtrArray) maps = symbols_for(map_names), groups = symbols_for(group_names);

    define(out, "MAP_COUNT", "", pack->map_count);
    for (guint i = 0; i < groups->len; i++)
        define(out, "MAPGROUP_", groups->pdata[i], i + 1);
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        const char *symbol = maps->pdata[i];
        g_string_append_c(out, '\n');
        define(out, "MAP_ID_", symbol, map.header->id);
        define(out, "MAP_INDEX_", symbol, i);
        define(out, "MAP_WIDTH_", symbol, map.width);
        define(out, "MAP_HEIGHT_", symbol, map.height);
        void *group = g_hash_table_lookup(group_numbers, map.strings + map.header->group);
        define(out, "MAP_GROUP_", symbol, GPOINTER_TO_UINT(group));
    }
}

#define ABOUT "ID is the game's own number, INDEX the place in the pack. Sizes are in cells."

static void define_for_c(GString *out, const char *prefix, const char *symbol, uint32_t value)
{
    g_string_append_printf(out, "#define %s%s %u\n", prefix, symbol, value);
}

void emit_c_header(GString *out, const EmitInput *input)
{
    g_string_append(out, "/* Written by mapc. " ABOUT " */\n"
                         "#ifndef MAPC_MAPS_H\n#define MAPC_MAPS_H\n\n");
    define_all(out, input->pack, define_for_c);
    g_string_append(out, "\n#endif\n");
}

static void define_for_rgbds(GString *out, const char *prefix, const char *symbol, uint32_t value)
{
    g_string_append_printf(out, "DEF %s%s EQU %u\n", prefix, symbol, value);
}

void emit_rgbds_include(GString *out, const EmitInput *input)
{
    g_string_append(out, "; Written by mapc. " ABOUT "\n\n");
    define_all(out, input->pack, define_for_rgbds);
}

GBytes *emit_cartridge_header(const EmitInput *input, uint32_t map)
{
    const WorldMap *source = emit_source(input, map);
    return source && source->game->cartridge_header ? source->game->cartridge_header(source) : NULL;
}
