/* Blending, bitmaps, lettering, and every form of PNG. */
#include <zlib.h>

#include "bitmap.h"
#include "deflate_block.h"
#include "deflate_rows.h"
#include "font.h"
#include "harness.h"
#include "image.h"
#include "picture.h"
#include "png_format.h"
#include "png_rgba.h"
#include "shot.h"
#include "text.h"

enum {
    DEPTH_AT = 24, /* In a PNG file. */
    TYPE_AT = 25
};

typedef struct Pattern {
    uint32_t colours;
    bool holed; /* Its very last pixel is transparent. */
    int width, height;
} Pattern;

/* New colours keep coming down the picture, so that no one band has them all. */
static Pixel pattern_at(const Pattern *pattern, int x, int y)
{
    if (pattern->holed && x == pattern->width - 1 && y == pattern->height - 1)
        return 0;
    uint32_t index = (uint32_t)y * pattern->colours / pattern->height + (x % 29 == 3);
    return PIXEL_ALPHA | index % pattern->colours * 0x010305;
}

static void paint_pattern(const void *subject, const Canvas *canvas)
{
    for (int y = canvas->box.y; y < canvas->box.y + canvas->box.height; y++)
        for (int x = 0; x < canvas->box.width; x++)
            *canvas_at(canvas, x, y) = pattern_at(subject, x, y);
}

static GBytes *pattern_png(const Pattern *pattern, int jobs)
{
    return picture_png(&(Picture){pattern->width, pattern->height, paint_pattern, pattern, false},
                       jobs);
}

static void expect_round_trip(Pattern pattern, int depth, int type)
{
    GBytes *png = pattern_png(&pattern, 3);
    const uint8_t *bytes = g_bytes_get_data(png, NULL);
    EXPECT_INT(bytes[DEPTH_AT], depth);
    EXPECT_INT(bytes[TYPE_AT], type);
    Canvas shot = shot_of(png);
    size_t wrong = 0;
    for (int y = 0; y < pattern.height; y++)
        for (int x = 0; x < pattern.width; x++)
            wrong += *canvas_at(&shot, x, y) != pattern_at(&pattern, x, y);
    EXPECT_INT(wrong, 0);
}

static void a_png_takes_the_smallest_form_that_loses_nothing(void)
{
    expect_round_trip((Pattern){1, false, 1, 1}, 2, 3);
    expect_round_trip((Pattern){4, false, 37, 300}, 2, 3);
    expect_round_trip((Pattern){4, true, 37, 300}, 4, 3);
    expect_round_trip((Pattern){16, false, 38, 300}, 4, 3);
    expect_round_trip((Pattern){17, false, 37, 300}, 8, 3);
    expect_round_trip((Pattern){256, false, 37, 300}, 8, 3);
    expect_round_trip((Pattern){257, false, 37, 300}, 8, 2);
    expect_round_trip((Pattern){256, true, 37, 300}, 8, 6);
}

static void so_does_one_that_is_written_in_bands(void)
{
    expect_round_trip((Pattern){9, true, 2051, 2050}, 4, 3);
    expect_round_trip((Pattern){257, false, 2051, 2050}, 8, 2);
    expect_round_trip((Pattern){2000, true, 2051, 2050}, 8, 6);
}

static void bands_are_the_same_on_any_number_of_threads(void)
{
    Pattern pattern = {200, false, 2051, 2050};
    g_autoptr(GBytes) alone = pattern_png(&pattern, 1);
    g_autoptr(GBytes) together = pattern_png(&pattern, 4);
    CU_ASSERT_TRUE(g_bytes_equal(alone, together));
}

/* zlib is stricter than stb_image: it refuses a code that is incomplete or too long. */
static void expect_inflates_to(GByteArray *deflated, const uint8_t *bytes, size_t size)
{
    g_autofree uint8_t *inflated = g_malloc(size + 1);
    z_stream stream = {.next_in = deflated->data,
                       .avail_in = deflated->len,
                       .next_out = inflated,
                       .avail_out = size + 1};
    EXPECT_INT(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    EXPECT_INT(inflate(&stream, Z_FINISH), Z_STREAM_END);
    EXPECT_INT(stream.avail_in, 0);
    CU_ASSERT(stream.total_out == size && memcmp(inflated, bytes, size) == 0);
    inflateEnd(&stream);
    g_byte_array_unref(deflated);
}

/* From pure noise to one long run, with copies of every length from up to beyond the window. */
static void zlib_reads_back_any_rows(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        int line_size = g_rand_int_range(random, 2, 3 + (1 << round % 17));
        int size = line_size * (round % 5 ? 1 + round % 3 : 1 + 100000 / line_size);
        int values = 1 << round % 9, copy_odds = round % 7 * round % 40;
        g_autofree uint8_t *rows = g_malloc0(size + DEFLATE_ROWS_PADDING);
        for (int i = 0, left = 0, distance = 0; i < size; i++) {
            if (left <= 0 && i > 0 && g_rand_int_range(random, 0, 100) < copy_odds) {
                left = g_rand_int_range(random, 1, 2 * DEFLATE_LONGEST);
                distance = g_rand_int_range(random, 1, 1 + MIN(i, DEFLATE_WINDOW + 99));
            }
            rows[i] = left-- > 0 ? rows[i - distance] : g_rand_int_range(random, 0, values);
        }
        expect_inflates_to(deflate_rows(rows, size, line_size, true), rows, size);
    }
}

/* Uses that grow as Fibonacci's numbers do make the deepest tree. */
static void no_code_is_longer_than_deflate_allows(void)
{
    static DeflateToken tokens[DEFLATE_MAX_TOKENS];
    static uint8_t bytes[DEFLATE_MAX_TOKENS];
    size_t count = 0;
    for (size_t value = 0, uses = 1, next = 2; count + uses <= DEFLATE_MAX_TOKENS; value++) {
        for (size_t i = 0; i < uses; i++, count++)
            tokens[count].value = bytes[count] = (uint8_t)value;
        next += uses;
        uses = next - uses;
    }
    GByteArray *block = g_byte_array_new();
    deflate_block_write(block, tokens, count, true);
    expect_inflates_to(block, bytes, count);
}

static void tiles_compress_better_than_with_zlib(void)
{
    enum {
        SIDE = 16,
        TILES = 32,
        LINE_SIZE = 1 + SIDE * TILES,
        SIZE = LINE_SIZE * SIDE * TILES
    };
    static uint8_t art[8][SIDE][SIDE], rows[SIZE + DEFLATE_ROWS_PADDING], zipped[SIZE];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < sizeof art; i++)
        ((uint8_t *)art)[i] = g_rand_int_range(random, 0, 3);
    for (size_t square = 0; square < (size_t)TILES * TILES; square++) {
        int tile = g_rand_int_range(random, 0, G_N_ELEMENTS(art));
        for (size_t y = 0; y < SIDE; y++)
            memcpy(rows + (square / TILES * SIDE + y) * LINE_SIZE + 1 + square % TILES * SIDE,
                   art[tile][y], SIDE);
    }
    uLongf zipped_size = sizeof zipped;
    EXPECT_INT(compress2(zipped, &zipped_size, rows, SIZE, 5), Z_OK);
    GByteArray *ours = deflate_rows(rows, SIZE, LINE_SIZE, true);
    CU_ASSERT(ours->len < zipped_size);
    expect_inflates_to(ours, rows, SIZE);
}

/* Random bytes are a picture under any filters. The checksum is off by `slip`. */
static GByteArray *noise_png(int width, int height, int filter_count, uint8_t slip)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(width);
    size_t line = 1 + 4 * (size_t)width, size = line * height;
    uLongf packed = compressBound(size);
    g_autofree uint8_t *rows = g_malloc(size), *stream = g_malloc(packed);
    /* Small steps in a narrow picture make the Paeth filter's ties. */
    for (size_t i = 0; i < size; i++)
        rows[i] = g_rand_int_range(random, 0, i % line == 0 ? filter_count : width < 9 ? 3 : 256);
    EXPECT_INT(compress(stream, &packed, rows, size), Z_OK);
    stream[packed - 1] += slip;

    g_autofree Palette *full = g_new0(Palette, 1);
    full->count = PALETTE_MAX + 1;
    GByteArray *file = png_format_begin(&(PngFormat){width, height, full, .translucent = true});
    png_append_chunk(file, "IDAT", stream, 3);
    png_append_chunk(file, "IDAT", stream + 3, packed - 3);
    png_append_chunk(file, "IEND", "", 0);
    return keep(file, (GDestroyNotify)g_byte_array_unref);
}

/* stb_image tests no checksum, so a wrong one leaves the file to it. */
static void the_fast_decoder_agrees_with_stb_image(void)
{
    for (int width = 1, height = 60; width < 20; width++) {
        GByteArray *sound = noise_png(width, height, 5, 0),
                   *slipped = noise_png(width, height, 5, 1);
        CU_ASSERT_PTR_NULL(png_rgba_decode(slipped->data, slipped->len, width, height));
        write_bytes("noise.png", slipped->data, slipped->len);
        g_autofree uint8_t *slow =
            image_decode("noise.png", (Loc){0}, &width, &height, &(Diags){0});
        g_autofree uint8_t *fast = png_rgba_decode(sound->data, sound->len, width, height);
        CU_ASSERT(slow && fast && memcmp(slow, fast, sizeof(Pixel) * width * height) == 0);
    }
}

static void the_fast_decoder_refuses_what_is_damaged(void)
{
    GByteArray *png = noise_png(3, 40, 6, 0);
    CU_ASSERT_PTR_NULL(png_rgba_decode(png->data, png->len, 3, 40));
    png = noise_png(3, 40, 5, 0);
    CU_ASSERT_PTR_NULL(png_rgba_decode(png->data, png->len, 3, 41));
    const size_t ending = 16; /* The last checksum of a chunk, and IEND. */
    for (size_t size = 0; size < png->len - ending; size++)
        CU_ASSERT_PTR_NULL(png_rgba_decode(keep(g_memdup2(png->data, size), g_free), size, 3, 40));
}

static void source_over_keeps_colours_unmultiplied(void)
{
    Pixel half_red = PIXEL_RGBA(0xFF0000, 128);
    EXPECT_INT(blend_over(0, half_red), half_red);
    EXPECT_INT(blend_over(half_red, PIXEL_RGBA(0x123456, 0)), half_red);
    EXPECT_INT(blend_over(PIXEL_RGB(0x0000FF), half_red), PIXEL_RGB(0x80007F));
    EXPECT_INT(blend_over(PIXEL_RGBA(0x0000FF, 128), half_red), PIXEL_RGBA(0xAA0055, 192));
}

/* Worked from the W3C's formulas, for 0.2, 0.6, 0.8 under 0.4, 0.8, 0.4. */
static void each_blend_mode_follows_its_formula(void)
{
    static const struct {
        const char *name;
        uint32_t rgb;
    } cases[] = {{"normal", 0x66CC66},     {"add", 0x99FFFF},         {"multiply", 0x147A52},
                 {"screen", 0x85EBE0},     {"overlay", 0x29D6C2},     {"darken", 0x339966},
                 {"lighten", 0x66CCCC},    {"color-dodge", 0x55FFFF}, {"color-burn", 0x008080},
                 {"hard-light", 0x29D6A3}, {"soft-light", 0x2BB4C4},  {"difference", 0x333366},
                 {"exclusion", 0x70708F}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Pixel below[] = {PIXEL_RGB(0x3399CC), 0, PIXEL_WHITE};
        const Pixel above[] = {PIXEL_RGB(0x66CC66), PIXEL_RGB(0x66CC66), 0};
        blend_row(below, above, 3, text_lookup(cases[i].name, blend_mode_names));
        for (int c = 0; c < 4; c++) /* Some fall on a half. */
            CU_ASSERT(abs((int)pixel_channel(below[0], c) -
                          (int)pixel_channel(PIXEL_RGB(cases[i].rgb), c)) <= 1);
        EXPECT_INT(below[1], above[1]);
        EXPECT_INT(below[2], PIXEL_WHITE);
    }
}

static void shrinking_ignores_the_colour_of_hidden_pixels(void)
{
    Canvas source = shot_from_text("w.rr/.wrr");
    Bitmap bitmap = bitmap_borrow(&source, source.box);
    bitmap_shrink(&bitmap, 2, 1);
    EXPECT_INT(bitmap.pixels[0], PIXEL_RGBA(0xFFFFFF, 127));
    EXPECT_INT(bitmap.pixels[1], PIXEL_RGB(0xFF0000));
    bitmap_clear(&bitmap);
}

static void names_are_spelt_with_the_letters_of_the_font(void)
{
    EXPECT_TEXT(keep(font_spell("Café Straße\tŁódź"), g_free), "Cafe Strasse Lodz");
    EXPECT_TEXT(keep(font_spell("Cafe\xCC\x81"), g_free), "Cafe");
    EXPECT_TEXT(keep(font_spell("a\xFF"), g_free), "a?");
}

static void long_text_is_cut_or_wrapped(void)
{
    char name[] = "abcdefghij";
    font_shorten(name, font_width(name));
    EXPECT_TEXT(name, "abcdefghij");
    font_shorten(name, font_width("abcdef"));
    EXPECT_TEXT(name, "abc...");

    const char *rest = "one two unbreakable";
    int width = font_width("one two un");
    EXPECT_TEXT(keep(font_next_line(&rest, width), g_free), "one two");
    EXPECT_TEXT(keep(font_next_line(&rest, font_width("unbreak")), g_free), "unbreak");
    EXPECT_TEXT(rest, "able");
}

TEST_MAIN(TEST(a_png_takes_the_smallest_form_that_loses_nothing),
          TEST(so_does_one_that_is_written_in_bands),
          TEST(bands_are_the_same_on_any_number_of_threads), TEST(zlib_reads_back_any_rows),
          TEST(no_code_is_longer_than_deflate_allows), TEST(tiles_compress_better_than_with_zlib),
          TEST(the_fast_decoder_agrees_with_stb_image),
          TEST(the_fast_decoder_refuses_what_is_damaged),
          TEST(source_over_keeps_colours_unmultiplied), TEST(each_blend_mode_follows_its_formula),
          TEST(shrinking_ignores_the_colour_of_hidden_pixels),
          TEST(names_are_spelt_with_the_letters_of_the_font), TEST(long_text_is_cut_or_wrapped))
