/* Between PNGs, pixels and letters. */
#include "shot.h"

#include <zlib.h>

#include "harness.h"
#include "image.h"
#include "picture.h"

static const char letters[] = ".rgbywkh";
static const Pixel colours[] = {0,
                                PIXEL_RGB(0xFF0000),
                                PIXEL_RGB(0x00FF00),
                                PIXEL_RGB(0x0000FF),
                                PIXEL_RGB(0xFFFF00),
                                PIXEL_RGB(0xFFFFFF),
                                PIXEL_RGB(0x000000),
                                PIXEL_RGBA(0xFFFFFF, 128)};

static uint32_t word_at(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* stb_image ignores both kinds of checksum, and browsers do not. */
static void check_sums(const uint8_t *png, size_t size, size_t room)
{
    g_autoptr(GByteArray) stream = g_byte_array_new();
    for (size_t at = 8; at < size; at += 12 + word_at(png + at)) {
        uint32_t length = word_at(png + at);
        EXPECT_INT(word_at(png + at + 8 + length), crc32(0, png + at + 4, 4 + length));
        if (memcmp(png + at + 4, "IDAT", 4) == 0)
            g_byte_array_append(stream, png + at + 8, length);
    }
    g_autofree uint8_t *rows = g_malloc(room);
    uLongf inflated = room;
    EXPECT_INT(uncompress(rows, &inflated, stream->data, stream->len), Z_OK);
}

Canvas shot_of(GBytes *png)
{
    CU_ASSERT_PTR_NOT_NULL_FATAL(png);
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(keep(png, (GDestroyNotify)g_bytes_unref), &size);
    write_bytes("shot.png", bytes, size);
    g_auto(Diags) diags = {0};
    int width = 0, height = 0;
    Pixel *pixels = keep(image_decode("shot.png", (Loc){0}, &width, &height, &diags), g_free);
    CU_ASSERT_PTR_NOT_NULL_FATAL(pixels);
    check_sums(bytes, size, ((size_t)width * sizeof(Pixel) + 1) * height);
    return (Canvas){pixels, width, {0, 0, width, height}};
}

Canvas shot_from_text(const char *rows)
{
    int width = (int)strcspn(rows, "/"), height = (int)(strlen(rows) + 1) / (width + 1);
    Canvas shot = canvas_new((Box){0, 0, width, height});
    keep(shot.pixels, g_free);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *canvas_at(&shot, x, y) = colours[strchr(letters, rows[y * (width + 1) + x]) - letters];
    return shot;
}

const char *shot_text(Canvas shot)
{
    GString *text = g_string_new(NULL);
    for (int y = 0; y < shot.box.height; y++) {
        g_string_append(text, y ? "/" : "");
        for (int x = 0; x < shot.box.width; x++) {
            char letter = '?';
            for (size_t i = 0; i < G_N_ELEMENTS(colours); i++)
                if (*canvas_at(&shot, shot.box.x + x, shot.box.y + y) == colours[i])
                    letter = letters[i];
            g_string_append_c(text, letter);
        }
    }
    return keep_text(text);
}

static void copy_rows(const void *subject, const Canvas *canvas)
{
    const Canvas *from = subject;
    memcpy(canvas->pixels, canvas_at(from, 0, canvas->box.y),
           from->stride * canvas->box.height * sizeof(Pixel));
}

WorldImage shot_save(const char *path, const char *rows)
{
    Canvas shot = shot_from_text(rows);
    Picture picture = {shot.box.width, shot.box.height, copy_rows, &shot, false};
    g_autoptr(GBytes) png = picture_png(&picture, 1);
    write_bytes(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    return (WorldImage){.path = g_intern_string(path), .loc = loc_at("tiles.tsx", 3)};
}

size_t shot_count(Canvas shot, Box box, Pixel colour)
{
    box = box_intersect(box, shot.box);
    size_t count = 0;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            count += *canvas_at(&shot, x, y) == colour;
    return count;
}
