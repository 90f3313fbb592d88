/* The pictures in the page: each map's art, the NPCs' sprites, and one sheet of the symbols. */
#include "html_parts.h"
#include "parallel.h"
#include "sprite.h"

/* What a browser will decode and keep. */
#define MAX_ART_SIDE 8192.0
#define MAX_ART_PIXELS (4096.0 * 4096.0)
#define MAX_WORLD_PIXELS 5e8

enum {
    DIR_COUNT = 4
};

typedef struct PictureJob {
    HtmlPictures *pictures;
    Renderer *renderer;
    const RenderContext *render;
    int least_divisor; /* That keeps the whole world within its limit. */
} PictureJob;

static json_t *data_uri(GBytes *png)
{
    g_autoptr(GString) uri = g_string_new(NULL);
    html_append_png(uri, png);
    g_bytes_unref(png);
    return json_string(uri->str);
}

/* A box of an art's pixels, in cells. */
static json_t *box_in_cells(Box box, const WorldArt *art)
{
    double across = art->cell_width, down = art->cell_height;
    return json_pack("{s:f, s:f, s:f, s:f}", "x", box.x / across, "y", box.y / down, "width",
                     box.width / across, "height", box.height / down);
}

/* ---- Symbols ---- */

/* A column for each symbol. The rows face each way in turn: alone, then over art. */
static void paint_symbols(const void *bitmaps, const Canvas *canvas)
{
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        for (int row = 0; row < 2 * DIR_COUNT; row++)
            bitmap_draw(
                symbol_bitmap(bitmaps, symbol, SYMBOL_SIZE, row >= DIR_COUNT), canvas,
                (Box){(int)symbol * SYMBOL_SIZE, row * SYMBOL_SIZE, SYMBOL_SIZE, SYMBOL_SIZE},
                symbol_facing((MpDir)(row % DIR_COUNT)));
}

static json_t *symbol_sheet(const SymbolBitmaps *bitmaps)
{
    json_t *names = json_array();
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        json_array_append_new(names, json_string(symbol_name(symbol)));
    Picture sheet = {SYMBOL_COUNT * SYMBOL_SIZE, 2 * DIR_COUNT * SYMBOL_SIZE, paint_symbols,
                     bitmaps, .opaque = false};
    return json_pack("{s:o, s:o, s:i, s:i}", "image", data_uri(picture_png(&sheet, 1)), "names",
                     names, "player", SYMBOL_PLAYER, "walker", SYMBOL_WALKER);
}

/* ---- Art ---- */

static double pixels_of(const WorldArt *art)
{
    return (double)art->width * art->height;
}

/* The least power of two by which sides must be divided for an area to fit. */
static int divisor_for(double area, double limit)
{
    int divisor = 1;
    while (area / divisor / divisor > limit)
        divisor *= 2;
    return divisor;
}

static int own_divisor(const WorldArt *art)
{
    double side = MAX(art->width, art->height);
    return MAX(divisor_for(pixels_of(art), MAX_ART_PIXELS),
               divisor_for(side * side, MAX_ART_SIDE * MAX_ART_SIDE));
}

static int least_divisor(const World *world)
{
    double pixels = 0;
    for (guint i = 0; i < world->maps->len; i++) {
        const WorldArt *art = world_map(world, i)->art;
        if (art)
            pixels += pixels_of(art) / own_divisor(art) / own_divisor(art);
    }
    return divisor_for(pixels, MAX_WORLD_PIXELS);
}

static GBytes *art_with_objects(const RenderContext *render, const WorldMap *map, int divisor,
                                Diags *diags)
{
    Zoom zoom = {1, divisor};
    g_autoptr(Art) art = art_new(map, 0, 0, zoom, zoom, render->images, diags);
    Picture picture = {MAX(map->art->width / divisor, 1), MAX(map->art->height / divisor, 1),
                       art_paint, art, .opaque = false};
    bool ready = art && art_add_objects(art, render->images, diags);
    return ready ? picture_png(&picture, render->input->jobs) : NULL;
}

static void draw_art(void *context, size_t index, Diags *diags)
{
    const PictureJob *job = context;
    const WorldMap *map = world_map(job->render->input->world, index);
    const WorldArt *art = map->art;
    if (!art)
        return;
    int divisor = MAX(own_divisor(art), job->least_divisor);
    HtmlMapArt *drawn = &job->pictures->maps[index];
    bool as_in_png_folder = divisor == 1 && !world_art_has_objects(art);
    drawn->png = as_in_png_folder ? renderer_art(job->renderer, index, diags)
                                  : art_with_objects(job->render, map, divisor, diags);
    drawn->box = box_in_cells((Box){-art->origin_x, -art->origin_y, art->width, art->height}, art);
    json_object_set_new(drawn->box, "pixels",
                        json_integer((json_int_t)(pixels_of(art) / divisor / divisor)));
    json_object_set_new(drawn->box, "shrunk", json_boolean(divisor > 1));
}

/* ---- Sprites ---- */

static void paint_bitmap(const void *subject, const Canvas *canvas)
{
    const Bitmap *bitmap = subject;
    bitmap_draw(bitmap, canvas, (Box){0, 0, bitmap->width, bitmap->height}, BITMAP_PLAIN);
}

/* A sprite's index among the page's. Those with the same pixels share one. */
static size_t number_sprite(json_t *sprites, GHashTable *numbers, const Canvas *sprite)
{
    GByteArray *pixels = g_byte_array_new();
    g_byte_array_append(pixels, (const guint8 *)&sprite->box.width, sizeof sprite->box.width);
    g_byte_array_append(pixels, (const guint8 *)sprite->pixels,
                        sprite->stride * sprite->box.height * sizeof(Pixel));
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(pixels);
    void *number;
    if (g_hash_table_lookup_extended(numbers, key, NULL, &number))
        return GPOINTER_TO_SIZE(number);

    g_hash_table_insert(numbers, g_steal_pointer(&key), GSIZE_TO_POINTER(json_array_size(sprites)));
    Bitmap bitmap = bitmap_borrow(sprite, sprite->box);
    Picture picture = {bitmap.width, bitmap.height, paint_bitmap, &bitmap, .opaque = false};
    json_array_append_new(sprites, data_uri(picture_png(&picture, 1)));
    return json_array_size(sprites) - 1;
}

static void draw_sprites(const PictureJob *job, uint32_t index, GHashTable *numbers, Diags *diags)
{
    const WorldMap *source = world_map(job->render->input->world, index);
    MpMap map = mp_map(job->render->input->pack, index);
    json_t *boxes = job->pictures->maps[index].sprites = json_array();
    for (guint i = 0; source->art && i < source->objects->len; i++) {
        const WorldObject *object = world_object(source, i);
        g_auto(Canvas) sprite = {0};
        if (object->kind == MP_OBJECT_NPC && object->sprite &&
            world_cell(source, object->x, object->y))
            sprite_draw(&sprite, job->render, &map, object, diags);
        json_t *box = sprite.pixels ? box_in_cells(sprite.box, source->art) : json_null();
        if (sprite.pixels)
            json_object_set_new(
                box, "image",
                json_integer(number_sprite(job->pictures->sprites, numbers, &sprite)));
        json_array_append_new(boxes, box);
    }
}

bool html_pictures_draw(HtmlPictures *pictures, const EmitInput *input, Renderer *renderer,
                        Diags *diags)
{
    const RenderContext *render = renderer_context(renderer);
    uint32_t count = input->pack->map_count;
    *pictures = (HtmlPictures){count, g_new0(HtmlMapArt, count), symbol_sheet(render->symbols),
                               json_array()};
    if (!input->world)
        return true;

    size_t errors = diags->errors;
    PictureJob job = {pictures, renderer, render, least_divisor(input->world)};
    parallel_for(count, input->jobs, draw_art, &job, diags);
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (uint32_t map = 0; map < count; map++)
        draw_sprites(&job, map, numbers, diags);
    return diags->errors == errors;
}

void html_pictures_clear(HtmlPictures *pictures)
{
    for (uint32_t map = 0; map < pictures->map_count; map++) {
        g_bytes_unref(pictures->maps[map].png);
        json_decref(pictures->maps[map].box);
        json_decref(pictures->maps[map].sprites);
    }
    g_free(pictures->maps);
    json_decref(pictures->symbols);
    json_decref(pictures->sprites);
}
