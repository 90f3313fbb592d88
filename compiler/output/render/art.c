/* Only the tiles that a map places are cut from their images. For a smaller picture each is shrunk
 * once, so the cost follows the size of the picture and not that of the art. */
#include "art.h"

#include <math.h>

#include "text.h"

/* A map of huge tiles could otherwise take hours. */
#define MAX_DRAWN_PIXELS (INT64_C(1) << 34)

enum {
    FLIP_SHIFT = 29, /* From a square's flips to a bitmap's. */
    FAR_AWAY = 1 << 29
};
G_STATIC_ASSERT(ART_FLIP_X >> FLIP_SHIFT == BITMAP_FLIP_X &&
                ART_FLIP_DIAGONAL >> FLIP_SHIFT == BITMAP_SWAP);

typedef struct ArtTile {
    Bitmap bitmap;
    bool cut;
    bool inside; /* It is exactly as large as its square, and lies on it. */
} ArtTile;

typedef struct ArtLayer {
    const WorldArtLayer *source;
    int64_t x, y;
    BitmapStyle style;
    bool aligned; /* Its squares lie on those of the lowest tile layer. */
    Bitmap image;
    int image_width, image_height; /* Before any shrinking. */
} ArtLayer;

struct Art {
    const WorldArt *source;
    Zoom across, down;
    ArtTile *tiles;
    ArtLayer *layers;
    bool with_objects;
    uint32_t *lowest_seen;        /* By square: the aligned layers below this one are hidden. */
    int64_t reach_up, reach_down; /* How far tiles stick out of their squares. */
};

/* What art_new needs along the way. */
typedef struct TileLoader {
    ImageCache *images;
    Diags *diags;
    WorldImage last_image; /* Tiles come in runs from one image. */
    const Canvas *last_canvas;
    int64_t drawn_pixels;
} TileLoader;

static const WorldTile *source_tile(const Art *art, uint32_t square)
{
    return &g_array_index(art->source->tiles, WorldTile, (square & ART_TILE_MASK) - 1);
}

static ArtTile *tile_of(const Art *art, uint32_t square)
{
    return &art->tiles[(square & ART_TILE_MASK) - 1];
}

static int zoom_point(Zoom zoom, int64_t point)
{
    int64_t zoomed = zoom_apply(zoom, point);
    return (int)CLAMP(zoomed, -FAR_AWAY, FAR_AWAY);
}

static int zoom_length(Zoom zoom, int length)
{
    return MAX(zoom_point(zoom, length), 1);
}

static Box zoom_box(const Art *art, int64_t x, int64_t y, int width, int height)
{
    int left = zoom_point(art->across, x), top = zoom_point(art->down, y);
    return (Box){left, top, zoom_point(art->across, x + width) - left,
                 zoom_point(art->down, y + height) - top};
}

/* ---- Getting ready ---- */

static const Canvas *find_image(TileLoader *loader, const WorldImage *image)
{
    const WorldImage *last = &loader->last_image;
    if (image->path != last->path || image->keyed != last->keyed || image->key != last->key ||
        image->drawn != last->drawn) {
        loader->last_image = *image;
        loader->last_canvas =
            image->path ? image_cache_get(loader->images, image, loader->diags) : NULL;
    }
    return loader->last_canvas;
}

static void cut_tile(Art *art, TileLoader *loader, const WorldTile *source, ArtTile *tile)
{
    tile->cut = true;
    const Canvas *image = find_image(loader, &source->image);
    loader->drawn_pixels += (int64_t)source->width * source->height;
    if (!image || loader->drawn_pixels > MAX_DRAWN_PIXELS)
        return;
    int width = source->draw_width, height = source->draw_height;
    tile->bitmap = bitmap_borrow(image, (Box){source->x, source->y, source->width, source->height});
    if (art->across.to < art->across.from || art->down.to < art->down.from)
        bitmap_shrink(&tile->bitmap, zoom_length(art->across, width),
                      zoom_length(art->down, height));
    tile->inside = width == art->source->square_width && height == art->source->square_height &&
                   source->offset_x == 0 && source->offset_y == 0;
    int64_t above = (int64_t)MAX(width, height) - art->source->square_height - source->offset_y;
    art->reach_up = MAX(art->reach_up, above);
    art->reach_down = MAX(art->reach_down, source->offset_y);
}

/* A diagonal flip turns a tile that is not square out of its square. */
static bool fills_square(const Art *art, uint32_t square)
{
    return tile_of(art, square)->inside &&
           (!(square & ART_FLIP_DIAGONAL) ||
            art->source->square_width == art->source->square_height);
}

static void cut_tile_layer(Art *art, TileLoader *loader, uint32_t index)
{
    const ArtLayer *layer = &art->layers[index];
    const WorldArt *source = art->source;
    bool hides =
        layer->aligned && layer->style.mode == BLEND_NORMAL && pixel_is_opaque(layer->style.tint);
    for (size_t i = 0; i < (size_t)source->columns * source->rows; i++) {
        uint32_t square = layer->source->squares[i];
        if (!(square & ART_TILE_MASK))
            continue;
        const WorldTile *from = source_tile(art, square);
        ArtTile *tile = tile_of(art, square);
        if (!tile->cut)
            cut_tile(art, loader, from, tile);
        if (hides && tile->bitmap.cover == BITMAP_OPAQUE && fills_square(art, square))
            art->lowest_seen[i] = index;
        if (!tile->inside && loader->drawn_pixels <= MAX_DRAWN_PIXELS)
            loader->drawn_pixels += (int64_t)MIN(from->draw_width, source->width) *
                                    MIN(from->draw_height, source->height);
    }
}

static void cut_image_layer(const Art *art, TileLoader *loader, ArtLayer *layer)
{
    const Canvas *image = find_image(loader, &layer->source->image);
    if (!image)
        return;
    loader->drawn_pixels +=
        (int64_t)(layer->source->repeat_x ? art->source->width : image->box.width) *
        (layer->source->repeat_y ? art->source->height : image->box.height);
    if (loader->drawn_pixels > MAX_DRAWN_PIXELS)
        return;
    layer->image = bitmap_borrow(image, image->box);
    /* An image repeats no more often than the picture has pixels. */
    layer->image_width = MAX(image->box.width, art->across.from / art->across.to);
    layer->image_height = MAX(image->box.height, art->down.from / art->down.to);
    bitmap_shrink(&layer->image, zoom_length(art->across, image->box.width),
                  zoom_length(art->down, image->box.height));
}

/* Without smoothing, Qt draws from the nearest whole pixel. */
static int64_t nearest_pixel(double position)
{
    return (int64_t)floor(fmin(fmax(position, -FAR_AWAY), FAR_AWAY) + 0.5);
}

static ArtLayer layer_new(const WorldArtLayer *source, int x, int y)
{
    long alpha = lround(fmin(fmax(source->opacity, 0), 1) * (source->tint >> 24));
    int mode = source->blend ? text_lookup(source->blend, blend_mode_names) : BLEND_NORMAL;
    return (ArtLayer){.source = source,
                      .x = nearest_pixel(source->x) - x,
                      .y = nearest_pixel(source->y) - y,
                      .style = {.tint = PIXEL_RGBA(source->tint, alpha),
                                .mode = (BlendMode)MAX(mode, BLEND_NORMAL)}};
}

Art *art_new(const WorldMap *map, int x, int y, Zoom across, Zoom down, ImageCache *images,
             Diags *diags)
{
    const WorldArt *source = map->art;
    g_autoptr(Art) art = g_new(Art, 1);
    *art = (Art){.source = source,
                 .across = across,
                 .down = down,
                 .tiles = g_new0(ArtTile, source->tiles->len),
                 .layers = g_new0(ArtLayer, source->layers->len),
                 .lowest_seen = g_new0(uint32_t, (size_t)source->columns * source->rows)};

    size_t errors = diags->errors;
    TileLoader loader = {.images = images, .diags = diags};
    const ArtLayer *lowest = NULL;
    for (uint32_t i = 0; i < source->layers->len; i++) {
        ArtLayer *layer = &art->layers[i];
        *layer = layer_new(&g_array_index(source->layers, WorldArtLayer, i), x, y);
        if (!layer->source->squares) {
            cut_image_layer(art, &loader, layer);
            continue;
        }
        lowest = lowest ? lowest : layer;
        layer->aligned = layer->x == lowest->x && layer->y == lowest->y;
        cut_tile_layer(art, &loader, i);
    }
    if (loader.drawn_pixels > MAX_DRAWN_PIXELS) {
        diag_error(
            diags, map->loc, "limit",
            "the oversize tiles and images of '%s' are past the drawing limit of %" G_GINT64_FORMAT
            " pixels in all",
            map->name, MAX_DRAWN_PIXELS);
        diag_help(diags, "place fewer or smaller ones, or leave png, atlas and html out of --emit");
    }
    return diags->errors == errors ? g_steal_pointer(&art) : NULL;
}

bool art_add_objects(Art *art, ImageCache *images, Diags *diags)
{
    size_t errors = diags->errors;
    TileLoader loader = {.images = images, .diags = diags};
    for (guint i = 0; i < art->source->layers->len; i++) {
        const GArray *objects = art->layers[i].source->objects;
        for (guint j = 0; objects && j < objects->len; j++) {
            const WorldArtObject *object = &g_array_index(objects, WorldArtObject, j);
            if (!tile_of(art, object->square)->cut)
                cut_tile(art, &loader, source_tile(art, object->square),
                         tile_of(art, object->square));
            loader.drawn_pixels += (int64_t)MIN(object->width, art->source->width) *
                                   MIN(object->height, art->source->height);
        }
    }
    /* A heap of huge objects is left out, since the picture is still of use without it. */
    art->with_objects = loader.drawn_pixels <= MAX_DRAWN_PIXELS;
    return diags->errors == errors;
}

void art_free(Art *art)
{
    if (!art)
        return;
    for (guint i = 0; i < art->source->tiles->len; i++)
        bitmap_clear(&art->tiles[i].bitmap);
    for (guint i = 0; i < art->source->layers->len; i++)
        bitmap_clear(&art->layers[i].image);
    g_free(art->tiles);
    g_free(art->layers);
    g_free(art->lowest_seen);
    g_free(art);
}

/* ---- Painting ---- */

/* Of squares that are `pitch` wide and count from `start`, the one under a picture's `point`. */
static int64_t index_at(Zoom zoom, int point, int64_t start, int pitch)
{
    int64_t unzoomed = zoom_apply((Zoom){zoom.from, zoom.to}, point);
    return zoom_apply((Zoom){1, pitch}, unzoomed - start);
}

static void paint_row(const Art *art, uint32_t index, int row, const Canvas *canvas)
{
    const WorldArt *source = art->source;
    const ArtLayer *layer = &art->layers[index];
    int64_t bottom = layer->y + (int64_t)(row + 1) * source->square_height;
    for (int i = 0; i < source->columns; i++) {
        int column = source->right_to_left ? source->columns - 1 - i : i;
        size_t at = (size_t)row * source->columns + column;
        uint32_t square = layer->source->squares[at];
        if (!(square & ART_TILE_MASK) ||
            (index < art->lowest_seen[at] && layer->aligned && fills_square(art, square)))
            continue;

        const WorldTile *tile = source_tile(art, square);
        bool swap = square & ART_FLIP_DIAGONAL;
        int width = swap ? tile->draw_height : tile->draw_width;
        int height = swap ? tile->draw_width : tile->draw_height;
        int64_t left = layer->x + (int64_t)column * source->square_width;
        Box box =
            zoom_box(art, left + tile->offset_x, bottom + tile->offset_y - height, width, height);
        BitmapStyle style = layer->style;
        style.flips = square >> FLIP_SHIFT;
        bitmap_draw(&tile_of(art, square)->bitmap, canvas, box, style);
    }
}

static void paint_tile_layer(const Art *art, uint32_t index, const Canvas *canvas)
{
    const WorldArt *source = art->source;
    int64_t y = art->layers[index].y;
    int top = canvas->box.y, bottom = top + canvas->box.height;
    int64_t first = index_at(art->down, top, y + art->reach_down, source->square_height);
    int64_t last = index_at(art->down, bottom, y - art->reach_up, source->square_height);
    first = MAX(first, 0);
    last = MIN(last, source->rows - 1);
    for (int64_t i = first; i <= last; i++)
        paint_row(art, index, (int)(source->bottom_to_top ? first + last - i : i), canvas);
}

static void paint_image_layer(const Art *art, const ArtLayer *layer, const Canvas *canvas)
{
    int width = layer->image_width, height = layer->image_height;
    Box box = canvas->box;
    int64_t left = 0, right = 0, top = 0, bottom = 0;
    if (layer->source->repeat_x) {
        left = index_at(art->across, box.x, layer->x, width);
        right = index_at(art->across, box.x + box.width, layer->x, width);
    }
    if (layer->source->repeat_y) {
        top = index_at(art->down, box.y, layer->y, height);
        bottom = index_at(art->down, box.y + box.height, layer->y, height);
    }
    for (int64_t j = top; j <= bottom; j++)
        for (int64_t i = left; i <= right; i++)
            bitmap_draw(&layer->image, canvas,
                        zoom_box(art, layer->x + i * width, layer->y + j * height, width, height),
                        layer->style);
}

static void paint_objects(const Art *art, const ArtLayer *layer, const Canvas *canvas)
{
    const GArray *objects = layer->source->objects;
    for (guint i = 0; i < objects->len; i++) {
        const WorldArtObject *object = &g_array_index(objects, WorldArtObject, i);
        BitmapStyle style = layer->style;
        style.flips = object->square >> FLIP_SHIFT;
        Box box = zoom_box(art, layer->x + object->x, layer->y + object->y, object->width,
                           object->height);
        bitmap_draw(&tile_of(art, object->square)->bitmap, canvas, box, style);
    }
}

void art_paint(const void *subject, const Canvas *canvas)
{
    const Art *art = subject;
    for (uint32_t i = 0; i < art->source->layers->len; i++) {
        if (art->layers[i].source->squares)
            paint_tile_layer(art, i, canvas);
        else if (art->layers[i].source->objects && art->with_objects)
            paint_objects(art, &art->layers[i], canvas);
        else if (art->layers[i].image.cover != BITMAP_EMPTY)
            paint_image_layer(art, &art->layers[i], canvas);
    }
}
