/* Map ids, sizes and groups as constants for C and for RGBDS. */
#include "headers.h"

#include "game_module.h"

enum {
    LONGEST_SYMBOL = 100 /* RGBDS allows 255 letters, with the prefix. */
};

/* "PalletTown" and "pallet town" both give PALLET_TOWN. */
static GString *shout(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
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
    return symbol->len ? symbol : g_string_append(symbol, "UNNAMED");
}

/* Gives a new name a symbol that no other has. */
static const char *add_symbol(GHashTable *taken, const char *name)
{
    g_autoptr(GString) base = shout(name);
    char *symbol = g_strdup(base->str);
    for (int number = 2; g_hash_table_contains(taken, symbol); number++) {
        g_free(symbol);
        symbol = g_strdup_printf("%s_%d", base->str, number);
    }
    g_hash_table_add(taken, symbol);
    return symbol;
}

typedef void (*Define)(GString *out, const char *prefix, const char *symbol, uint32_t value);

static void define_all(GString *out, const MpPack *pack, Define define)
{
    g_autoptr(GHashTable) maps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) group_numbers = g_hash_table_new(g_str_hash, g_str_equal);

    define(out, "MAP_COUNT", "", pack->map_count);
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        const char *group = map.strings + map.header->group;
        if (*group && !g_hash_table_contains(group_numbers, group)) {
            guint number = g_hash_table_size(group_numbers) + 1;
            g_hash_table_insert(group_numbers, (void *)group, GUINT_TO_POINTER(number));
            define(out, "MAPGROUP_", add_symbol(groups, group), number);
        }
    }
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        const char *symbol = add_symbol(maps, map.name);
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
