/* Encodes a map header, with the arithmetic that places each neighbour's strip of blocks. */
#include "gen1_header.h"

enum {
    NORTH_FLAG = 8, /* The other sides follow it downwards. */
    BORDERS = 2 * GEN1_MAP_BORDER
};

/* What differs from side to side. All but `x` and `y` count blocks. */
typedef struct ConnectionStrip {
    int from;   /* In the neighbour's blocks. */
    int to;     /* In this map's buffer. */
    int y, x;   /* The player's new coordinate, or what is added to the old. */
    int window; /* The view's corner in the neighbour's buffer. */
} ConnectionStrip;

static int address(RgbdsSymFile *symbols, const char *label, const char *suffix)
{
    g_autofree char *name = g_strconcat(label, suffix, NULL);
    return symbols ? rgbds_sym_file_address(symbols, name) : 0;
}

static void put_byte(GByteArray *out, int value)
{
    uint8_t byte = (uint8_t)value;
    g_byte_array_append(out, &byte, 1);
}

static void put_word(GByteArray *out, int value)
{
    put_byte(out, value);
    put_byte(out, (uint16_t)value >> 8);
}

/* `skipped` blocks of the neighbour lie outside the buffer, and the rest start at `start` in it. */
static ConnectionStrip place_strip(const Gen1Map *map, Gen1Dir side, int skipped, int start)
{
    const Gen1Connection *to = &map->connections[side];
    int stride = map->width + BORDERS, their_stride = to->width + BORDERS, shift = -2 * to->offset;
    switch (side) {
    case GEN1_UP:
        return (ConnectionStrip){to->width * (to->height - GEN1_MAP_BORDER) + skipped, start,
                                 2 * to->height - 1, shift, their_stride * to->height + 1};
    case GEN1_DOWN:
        return (ConnectionStrip){skipped, stride * (map->height + GEN1_MAP_BORDER) + start, 0,
                                 shift, their_stride + 1};
    case GEN1_LEFT:
        return (ConnectionStrip){to->width * (skipped + 1) - GEN1_MAP_BORDER, stride * start, shift,
                                 2 * to->width - 1, their_stride + to->width};
    default:
        return (ConnectionStrip){to->width * skipped, stride * start + map->width + GEN1_MAP_BORDER,
                                 shift, 0, their_stride + 1};
    }
}

static void put_connection(GByteArray *out, const Gen1Map *map, Gen1Dir side, RgbdsSymFile *symbols)
{
    const Gen1Connection *to = &map->connections[side];
    int start = to->offset + GEN1_MAP_BORDER, skipped = 0;
    if (start < 2) {
        skipped = -start;
        start = 0;
    }
    bool along_x = side <= GEN1_DOWN;
    int room = (along_x ? map->width : map->height) + GEN1_MAP_BORDER - to->offset;
    int theirs = along_x ? to->width : to->height;
    ConnectionStrip strip = place_strip(map, side, skipped, start);
    int buffer = address(symbols, "wOverworldMap", "");

    put_byte(out, to->id);
    put_word(out, address(symbols, to->label, "_Blocks") + strip.from);
    put_word(out, buffer + strip.to);
    put_byte(out, MIN(room, theirs) - skipped);
    put_byte(out, to->width);
    put_byte(out, strip.y);
    put_byte(out, strip.x);
    put_word(out, buffer + strip.window);
}

GBytes *gen1_header_encode(const Gen1Map *map, RgbdsSymFile *symbols)
{
    GByteArray *out = g_byte_array_new();
    put_byte(out, map->tileset_id);
    put_byte(out, map->height);
    put_byte(out, map->width);
    put_word(out, address(symbols, map->label, "_Blocks"));
    put_word(out, address(symbols, map->label, "_TextPointers"));
    put_word(out, address(symbols, map->label, "_Script"));
    int flags = 0;
    for (Gen1Dir side = 0; side < GEN1_DIR_COUNT; side++)
        flags |= map->connections[side].label ? NORTH_FLAG >> side : 0;
    put_byte(out, flags);
    for (Gen1Dir side = 0; side < GEN1_DIR_COUNT; side++)
        if (map->connections[side].label)
            put_connection(out, map, side, symbols);
    put_word(out, address(symbols, map->label, "_Object"));
    return g_byte_array_free_to_bytes(out);
}
