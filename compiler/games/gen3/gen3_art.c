/* tiles.png, NN.pal and metatiles.bin in; 16 x 16 pictures of metatiles out.
 *
 * A metatile is two or three layers of four tiles. Each tile is a word: bits 0-9 are its number, 10
 * and 11 flip it, and 12-15 choose its palette. */
#include "gen3_art.h"

#include <string.h>

#include "file.h"
#include "image.h"

enum {
    TILE_SIDE = 8,
    METATILE_SIDE = 16,
    TILE_COUNT = 1024,
    COLOUR_COUNT = 16,
    FLIP_X = 1 << 10,
    FLIP_Y = 1 << 11,
    PALETTE_SHIFT = 12,
    PALETTE_HEADER_LINES = 3
};

typedef struct Colour {
    uint8_t red, green, blue, alpha;
} Colour;

typedef struct Graphics {
    int tiles_per_metatile, metatile_count;
    Colour palettes[GEN3_PALETTE_COUNT][COLOUR_COUNT];
    uint8_t tiles[TILE_COUNT][TILE_SIDE][TILE_SIDE];
    uint16_t words[];
} Graphics;

/* A file that cannot be read costs only colours, so it gets a warning. */
static char *read_art_file(const char *path, Loc named_at, size_t *size, Diags *diags)
{
    g_auto(Diags) faults = {0};
    char *bytes = file_read(path, named_at, size, &faults);
    if (!bytes) {
        diag_warning(diags, named_at, "missing-image", "%s", faults.items[0].message);
        diag_help(diags, "put the file there; until then, what needs it is drawn black");
    }
    return bytes;
}

/* The console keeps five bits of each channel. */
static uint8_t read_channel(char **text)
{
    unsigned top = (unsigned)g_ascii_strtoull(*text, text, 10) & 0xF8;
    return (uint8_t)(top | top >> 5);
}

static void load_palette(const char *path, Loc named_at, Colour *colours, Diags *diags)
{
    size_t size;
    g_autofree char *text = read_art_file(path, named_at, &size, diags);
    char *cursor = text, *line;
    for (int i = -PALETTE_HEADER_LINES;
         text && i < COLOUR_COUNT && (line = file_next_line(&cursor)); i++) {
        if (i < 0)
            continue;
        colours[i].red = read_channel(&line);
        colours[i].green = read_channel(&line);
        colours[i].blue = read_channel(&line);
    }
}

static void load_tiles(Graphics *graphics, const char *path, Loc named_at, int first, int end,
                       Diags *diags)
{
    g_auto(IndexedImage) image = {0};
    if (!image_decode_indexed(path, named_at, &image, diags))
        return;
    int columns = image.width / TILE_SIDE;
    int count = MIN(end - first, columns * (image.height / TILE_SIDE));
    for (int i = 0; i < count; i++) {
        for (int y = 0; y < TILE_SIDE; y++) {
            const uint8_t *row = image.indices +
                                 (size_t)(i / columns * TILE_SIDE + y) * image.width +
                                 i % columns * TILE_SIDE;
            /* As the game's own build reads them: of 16 greys, white is 0. */
            for (int x = 0; x < TILE_SIDE; x++)
                graphics->tiles[first + i][y][x] =
                    (image.is_grey ? COLOUR_COUNT - 1 - row[x] / COLOUR_COUNT : row[x]) %
                    COLOUR_COUNT;
        }
    }
}

static void load_metatiles(Graphics *graphics, const char *path, Loc named_at, int first, int end,
                           Diags *diags)
{
    size_t size = 0, per_metatile = (size_t)graphics->tiles_per_metatile;
    g_autofree uint8_t *bytes = (uint8_t *)read_art_file(path, named_at, &size, diags);
    size_t count = MIN(size / 2, (size_t)(end - first) * per_metatile);
    for (size_t i = 0; bytes && i < count; i++)
        graphics->words[first * per_metatile + i] = (uint16_t)gen3_word(bytes + 2 * i, 2);
}

static void *load(const void *source, Diags *diags)
{
    const Gen3ArtFiles *files = source;
    const Gen3Format *format = &files->format;
    int count = MAX(format->total_metatiles, format->primary_metatiles);
    Graphics *graphics =
        g_malloc0(sizeof *graphics + (size_t)count * format->tiles_per_metatile * sizeof(uint16_t));
    graphics->tiles_per_metatile = format->tiles_per_metatile;
    graphics->metatile_count = count;

    const int tile_bounds[] = {0, format->primary_tiles, TILE_COUNT};
    const int metatile_bounds[] = {0, format->primary_metatiles, count};
    for (int i = 0; i < 2; i++) {
        if (files->tiles[i])
            load_tiles(graphics, files->tiles[i], files->locs[i], tile_bounds[i],
                       tile_bounds[i + 1], diags);
        if (files->metatiles[i])
            load_metatiles(graphics, files->metatiles[i], files->locs[i], metatile_bounds[i],
                           metatile_bounds[i + 1], diags);
    }
    for (int i = 0; i < GEN3_PALETTE_COUNT; i++) {
        if (files->palettes[i])
            load_palette(files->palettes[i], files->locs[i < format->primary_palettes ? 0 : 1],
                         graphics->palettes[i], diags);
        for (int colour = 0; colour < COLOUR_COUNT; colour++)
            graphics->palettes[i][colour].alpha = UINT8_MAX;
    }
    return graphics;
}

static void draw_tile(const Graphics *graphics, uint16_t word, Colour *corner)
{
    const Colour *palette = graphics->palettes[word >> PALETTE_SHIFT];
    int flip_x = word & FLIP_X ? TILE_SIDE - 1 : 0, flip_y = word & FLIP_Y ? TILE_SIDE - 1 : 0;
    for (int y = 0; y < TILE_SIDE; y++) {
        const uint8_t *row = graphics->tiles[word % TILE_COUNT][y ^ flip_y];
        for (int x = 0; x < TILE_SIDE; x++)
            if (row[x] != 0)
                corner[y * METATILE_SIDE + (x ^ flip_x)] = palette[row[x]];
    }
}

static void draw_metatile(const void *loaded, uint32_t metatile, uint8_t *rgba)
{
    const Graphics *graphics = loaded;
    Colour *pixels = (Colour *)rgba;
    for (int i = 0; i < METATILE_SIDE * METATILE_SIDE; i++)
        pixels[i] = (Colour){.alpha = UINT8_MAX};
    if (metatile >= (uint32_t)graphics->metatile_count)
        return;
    const uint16_t *words = graphics->words + (size_t)metatile * graphics->tiles_per_metatile;
    for (int i = 0; i < graphics->tiles_per_metatile; i++)
        draw_tile(graphics, words[i], pixels + (i / 2 % 2 * METATILE_SIDE + i % 2) * TILE_SIDE);
}

DrawnTiles *gen3_art_new(const Gen3ArtFiles *files)
{
    return drawn_tiles_new_lazy(METATILE_SIDE, load, draw_metatile, g_memdup2(files, sizeof *files),
                                files->locs[0]);
}
