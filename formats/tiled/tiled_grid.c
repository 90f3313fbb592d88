/* Lays the chunks of every tile layer on one grid, and numbers the tiles that they use. Sizes are
 * checked before anything is decoded. */
#include <inttypes.h>
#include <string.h>

#include "tiled_reader.h"

typedef struct NumberedGid {
    uint32_t gid, number;
} NumberedGid;

typedef struct Grid {
    TiledReader *reader;
    TiledMap *map;
    GArray *chunks;          /* TiledChunk */
    GHashTable *numbers;     /* From a gid to 1 + its index in the map's `placed`. */
    NumberedGid recent[256]; /* Spares most cells a look in `numbers`. */
} Grid;

bool tiled_check_size(TiledDoc *doc, int line, const char *what, int64_t width, int64_t height)
{
    bool empty = width < 1 || height < 1;
    if (!empty && MAX(width, height) <= TILED_MAX_SIDE && width * height <= TILED_MAX_CELLS)
        return true;
    Loc loc = {doc->path, line};
    if (empty) {
        diag_error(doc->diags, loc, "empty-map", "the %s is %" PRId64 " x %" PRId64 " cells", what,
                   width, height);
        return diag_help(doc->diags, "give it a width and a height of at least 1");
    }
    diag_error(doc->diags, loc, "limit",
               "the %s is %" PRId64 " x %" PRId64
               " cells, past the map size limit of %d a side and %d in all",
               what, width, height, TILED_MAX_SIDE, TILED_MAX_CELLS);
    return diag_help(doc->diags, "split it into several maps");
}

static bool check_total(const Grid *grid, uint64_t cells)
{
    return cells * sizeof(uint32_t) <= TILED_MAX_INFLATED ||
           tiled_past_limit(grid->reader->doc, grid->map->loc.line,
                            "the tile layers need too many bytes", "inflated size",
                            TILED_MAX_INFLATED, "merge layers, or split the map");
}

static bool has_text(const TiledNode *node)
{
    return node && node->text && node->text[strspn(node->text, " \t\r\n")];
}

/* `box` has the place and size, and `node` the cells. */
static void add_chunk(Grid *grid, size_t layer, const TiledNode *data, const TiledNode *node,
                      const TiledNode *box)
{
    TiledDoc *doc = grid->reader->doc;
    TiledChunk chunk = {.data = data, .node = node, .layer = layer};
    chunk.x = tiled_int(doc, box, "x", 0);
    chunk.y = tiled_int(doc, box, "y", 0);
    chunk.width = tiled_int(doc, box, "width", grid->map->width);
    chunk.height = tiled_int(doc, box, "height", grid->map->height);
    if (tiled_check_size(doc, box->line, box->name, chunk.width, chunk.height))
        g_array_append_val(grid->chunks, chunk);
}

static void list_chunks(Grid *grid, size_t layer, const TiledNode *node)
{
    TiledDoc *doc = grid->reader->doc;
    const TiledNode *data = tiled_child(node, "data"), *first = tiled_child(data, "chunk");
    if (data && tiled_next(data)) {
        diag_error(doc->diags, tiled_loc(doc, tiled_next(data)), "bad-layer-data",
                   "the layer '%s' has its data twice", tiled_layer(grid->map, layer)->name);
        diag_help(doc->diags, "delete the one that a merge has left behind");
    }
    for (const TiledNode *at = first; at && !tiled_too_many_errors(doc); at = tiled_next(at))
        if (has_text(at))
            add_chunk(grid, layer, data, at, at);
    /* Tiled takes an empty element for an empty layer, but not an empty list. */
    if (has_text(data) ||
        (data && data->text && !first && !grid->map->infinite && tiled_is_json(doc->path))) {
        add_chunk(grid, layer, data, data, node);
    } else if (!first && !grid->map->infinite) {
        diag_warning(doc->diags, tiled_loc(doc, node), "empty-layer",
                     "the layer '%s' has no data at all, so it is read as empty",
                     tiled_layer(grid->map, layer)->name);
        diag_help(doc->diags, "save the map again from Tiled");
    }
}

/* 0 if there is no such tile. */
static uint32_t number_tile(Grid *grid, uint32_t gid)
{
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(grid->numbers, GUINT_TO_POINTER(gid)));
    TiledTileRef ref;
    if (!number && tiled_find_tile(grid->reader, gid, &ref)) {
        number = g_array_append_val(grid->map->placed, ref)->len;
        g_hash_table_insert(grid->numbers, GUINT_TO_POINTER(gid), GUINT_TO_POINTER(number));
    }
    return number;
}

/* Replaces each gid by its number. False after reporting the first that means no tile. */
static bool number_chunk(Grid *grid, TiledChunk *chunk)
{
    for (int i = 0, count = chunk->width * chunk->height; i < count; i++) {
        uint32_t gid = chunk->gids[i] & TILED_ID_MASK;
        NumberedGid *recent = &grid->recent[gid % G_N_ELEMENTS(grid->recent)];
        if (recent->gid != gid)
            *recent = (NumberedGid){gid, gid ? number_tile(grid, gid) : 0};
        uint32_t number = recent->number;
        if (gid && !number) {
            int row = i / chunk->width;
            g_autofree char *user =
                g_strdup_printf("cell %d,%d of the layer '%s'", chunk->x + i % chunk->width,
                                chunk->y + row, tiled_layer(grid->map, chunk->layer)->name);
            tiled_report_tile(grid->reader, gid,
                              chunk->row_lines ? chunk->row_lines[row] : chunk->node->line, user);
            return false;
        }
        chunk->gids[i] = gid ? number | (chunk->gids[i] & TILED_FLIPS) : 0;
    }
    return true;
}

/* Reports one fault for each layer. */
static void decode_chunks(Grid *grid)
{
    size_t broken = SIZE_MAX;
    for (guint i = 0; i < grid->chunks->len && !tiled_too_many_errors(grid->reader->doc); i++) {
        TiledChunk *chunk = &g_array_index(grid->chunks, TiledChunk, i);
        const char *name = tiled_layer(grid->map, chunk->layer)->name;
        if (chunk->layer != broken &&
            !(tiled_decode_chunk(grid->reader->doc, chunk, name) && number_chunk(grid, chunk))) {
            broken = chunk->layer;
            g_clear_pointer(&chunk->gids, g_free);
        }
    }
}

static bool find_extent(const Grid *grid)
{
    TiledMap *map = grid->map;
    TiledDoc *doc = grid->reader->doc;
    int left = INT_MAX, top = INT_MAX, right = INT_MIN, bottom = INT_MIN;
    for (guint i = 0; i < grid->chunks->len; i++) {
        const TiledChunk *chunk = &g_array_index(grid->chunks, TiledChunk, i);
        const uint32_t *cell = chunk->gids;
        for (int y = chunk->y; y < chunk->y + chunk->height; y++) {
            for (int x = chunk->x; x < chunk->x + chunk->width; x++) {
                if (!*cell++)
                    continue;
                left = MIN(left, x);
                right = MAX(right, x);
                top = MIN(top, y);
                bottom = MAX(bottom, y);
            }
        }
    }
    if (left > right) {
        diag_error(doc->diags, map->loc, "empty-map", "this infinite map has no tiles, so no size");
        return diag_help(doc->diags, "paint a tile, or leave the map out of the sources");
    }
    map->origin_x = left;
    map->origin_y = top;
    map->width = right - left + 1;
    map->height = bottom - top + 1;
    return tiled_check_size(doc, map->loc.line, "map", map->width, map->height);
}

/* Tiled never saves such a layer, so the file was edited, and perhaps not everywhere. */
static void warn_of_misfit(const Grid *grid, const TiledChunk *chunk)
{
    const TiledMap *map = grid->map;
    const TiledLayer *layer = tiled_layer(map, chunk->layer);
    if (map->infinite || chunk->node != chunk->data ||
        (chunk->width == map->width && chunk->height == map->height))
        return;
    diag_warning(grid->reader->doc->diags, layer->loc, "layer-size",
                 "the layer '%s' is %d x %d cells, but its map is %d x %d", layer->name,
                 chunk->width, chunk->height, map->width, map->height);
    diag_help(grid->reader->doc->diags, "correct one of the two, or resize the map in Tiled");
}

static void lay_chunk(const TiledMap *map, TiledChunk *chunk)
{
    TiledLayer *layer = tiled_layer(map, chunk->layer);
    int left = chunk->x - map->origin_x, top = chunk->y - map->origin_y;
    if (!layer->cells && !left && !top && chunk->width == map->width &&
        chunk->height == map->height) {
        layer->cells = g_steal_pointer(&chunk->gids);
        layer->row_lines = chunk->row_lines;
        return;
    }
    if (!layer->cells)
        layer->cells = g_new0(uint32_t, (size_t)map->width * map->height);
    for (int y = MAX(top, 0); y < MIN(top + chunk->height, map->height); y++)
        for (int x = MAX(left, 0); x < MIN(left + chunk->width, map->width); x++)
            layer->cells[y * map->width + x] = chunk->gids[(y - top) * chunk->width + x - left];
    g_clear_pointer(&chunk->gids, g_free);
}

static void clear_chunk(void *chunk)
{
    g_free(((TiledChunk *)chunk)->gids);
}

void tiled_read_grid(TiledReader *reader, TiledMap *map, const GPtrArray *nodes)
{
    g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(TiledChunk));
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_array_set_clear_func(chunks, clear_chunk);
    Grid grid = {reader, map, chunks, numbers, {{0}}};

    uint64_t cells = 0, layers = 0;
    for (guint i = 0; i < nodes->len; i++) {
        guint before = chunks->len;
        if (tiled_layer(map, i)->kind == TILED_TILE_LAYER)
            list_chunks(&grid, i, g_ptr_array_index(nodes, i));
        layers += chunks->len > before;
    }
    for (guint i = 0; i < chunks->len; i++)
        cells += (uint64_t)g_array_index(chunks, TiledChunk, i).width *
                 g_array_index(chunks, TiledChunk, i).height;
    if (!check_total(&grid, cells))
        return;
    decode_chunks(&grid);
    if (reader->doc->diags->errors || (map->infinite && !find_extent(&grid)) ||
        !check_total(&grid, layers * map->width * map->height))
        return;
    for (guint i = 0; i < chunks->len; i++) {
        warn_of_misfit(&grid, &g_array_index(chunks, TiledChunk, i));
        lay_chunk(map, &g_array_index(chunks, TiledChunk, i));
    }
}
