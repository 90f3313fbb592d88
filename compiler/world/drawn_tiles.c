#include "drawn_tiles.h"

enum {
    PIXEL_BYTES = 4
};

struct DrawnTiles {
    int side;
    TileDrawer draw;
    GraphicsLoader load; /* If not NULL, `graphics` is only what to give it. */
    void *graphics;
    Loc loc;
    GArray *keys;        /* uint32_t, from the top of the image. */
    GHashTable *indices; /* From a key to 1 + its index in `keys`. */
};

DrawnTiles *drawn_tiles_new(int side, TileDrawer draw, void *graphics, Loc loc)
{
    DrawnTiles *tiles = g_atomic_rc_box_new(DrawnTiles);
    *tiles = (DrawnTiles){.side = side,
                          .draw = draw,
                          .graphics = graphics,
                          .loc = loc,
                          .keys = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                          .indices = g_hash_table_new(NULL, NULL)};
    return tiles;
}

DrawnTiles *drawn_tiles_new_lazy(int side, GraphicsLoader load, TileDrawer draw, void *source,
                                 Loc loc)
{
    DrawnTiles *tiles = drawn_tiles_new(side, draw, source, loc);
    tiles->load = load;
    return tiles;
}

static void clear_tiles(void *data)
{
    DrawnTiles *tiles = data;
    g_free(tiles->graphics);
    g_array_unref(tiles->keys);
    g_hash_table_unref(tiles->indices);
}

void drawn_tiles_unref(DrawnTiles *tiles)
{
    g_atomic_rc_box_release_full(tiles, clear_tiles);
}

WorldTile drawn_tiles_get(DrawnTiles *tiles, uint32_t key, WorldArt *art)
{
    if (!art->drawn)
        art->drawn = g_ptr_array_new_with_free_func((GDestroyNotify)drawn_tiles_unref);
    if (!g_ptr_array_find(art->drawn, tiles, NULL))
        g_ptr_array_add(art->drawn, g_atomic_rc_box_acquire(tiles));

    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(tiles->indices, GUINT_TO_POINTER(key)));
    if (!number) {
        number = g_array_append_val(tiles->keys, key)->len;
        g_hash_table_insert(tiles->indices, GUINT_TO_POINTER(key), GUINT_TO_POINTER(number));
    }
    return (WorldTile){.image = {.path = tiles->loc.file, .loc = tiles->loc, .drawn = tiles},
                       .y = (int)(number - 1) * tiles->side,
                       .width = tiles->side,
                       .height = tiles->side,
                       .draw_width = tiles->side,
                       .draw_height = tiles->side};
}

WorldArt *drawn_tiles_art(DrawnTiles *tiles, const uint32_t *keys, int columns, int rows)
{
    WorldArt *art = world_art_new();
    art->columns = columns;
    art->rows = rows;
    art->square_width = art->square_height = art->cell_width = art->cell_height = tiles->side;
    art->width = columns * tiles->side;
    art->height = rows * tiles->side;

    size_t count = (size_t)columns * rows;
    WorldArtLayer layer = {.squares = g_new(uint32_t, count), .opacity = 1, .tint = UINT32_MAX};
    g_autoptr(GHashTable) squares = g_hash_table_new(NULL, NULL);
    guint square = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || keys[i] != keys[i - 1])
            square = GPOINTER_TO_UINT(g_hash_table_lookup(squares, GUINT_TO_POINTER(keys[i])));
        if (!square) {
            WorldTile tile = drawn_tiles_get(tiles, keys[i], art);
            square = g_array_append_val(art->tiles, tile)->len;
            g_hash_table_insert(squares, GUINT_TO_POINTER(keys[i]), GUINT_TO_POINTER(square));
        }
        layer.squares[i] = square;
    }
    g_array_append_val(art->layers, layer);
    return art;
}

uint8_t *drawn_tiles_draw(const DrawnTiles *tiles, int *width, int *height, Diags *diags)
{
    g_autofree void *loaded = tiles->load ? tiles->load(tiles->graphics, diags) : NULL;
    size_t tile_bytes = (size_t)tiles->side * tiles->side * PIXEL_BYTES;
    uint8_t *rgba = g_malloc0_n(tiles->keys->len, tile_bytes);
    for (guint i = 0; i < tiles->keys->len; i++)
        tiles->draw(loaded ? loaded : tiles->graphics, g_array_index(tiles->keys, uint32_t, i),
                    rgba + i * tile_bytes);
    *width = tiles->side;
    *height = tiles->side * (int)tiles->keys->len;
    return rgba;
}
