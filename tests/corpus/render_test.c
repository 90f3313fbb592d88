/* Every picture of Tuxemon and of Tiled's examples, against what Tiled's own rasterizer drew. */
#include "canvas.h"
#include "file.h"
#include "harness.h"
#include "image.h"

enum Column {
    MAP,
    WIDTH,
    HEIGHT,
    PARTIAL_ALPHA,
    SHA256
};

enum {
    TOLERANCE = 2 /* In each channel, where layers blend. */
};

/* Hidden pixels become 0. */
static Canvas load(const char *path)
{
    g_auto(Diags) diags = {0};
    int width = 0, height = 0;
    Pixel *pixels = (void *)image_decode(path, (Loc){0}, &width, &height, &diags);
    for (int i = 0; pixels && i < width * height; i++)
        pixels[i] = pixels[i] & PIXEL_ALPHA ? pixels[i] : 0;
    return (Canvas){pixels, width, {0, 0, width, height}};
}

static bool is_close(const Canvas *ours, const char *map)
{
    g_autoptr(GString) name = g_string_new(map);
    g_string_replace(name, "/", "__", 0);
    g_string_replace(name, ".tmx", ".png", 0);
    g_auto(Canvas) theirs = load(corpus_path(format("expected/render-png/%s", name->str)));
    if (!theirs.pixels)
        return false;
    const uint8_t *a = (const uint8_t *)ours->pixels, *b = (const uint8_t *)theirs.pixels;
    for (size_t i = 0; i < ours->stride * ours->box.height * sizeof(Pixel); i++)
        if (abs(a[i] - b[i]) > TOLERANCE)
            return false;
    return true;
}

static bool matches(char **row)
{
    g_auto(Canvas) ours = load(format("out/png/%s.png", file_stem(row[MAP])));
    if (!ours.pixels || !g_str_equal(format("%d %d", ours.box.width, ours.box.height),
                                     format("%s %s", row[WIDTH], row[HEIGHT])))
        return false;
    if (g_str_equal(row[PARTIAL_ALPHA], "yes"))
        return is_close(&ours, row[MAP]);
    g_autofree char *hash =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const uint8_t *)ours.pixels,
                                    ours.stride * ours.box.height * sizeof(Pixel));
    return g_str_equal(hash, row[SHA256]);
}

/* The table is from Tiled 1.8, which drew the whole image for a tile that names only a part of it.
 * mapc draws the part, as later versions do, so the one map with such tiles loses them first. */
static const char *source_of(const char *map)
{
    const char *path = corpus_path(format("data/%s", map));
    if (!g_str_has_suffix(map, "/forest.tmx"))
        return path;
    run("from=$(dirname '%s'); cp \"$from\"/*.tmx \"$from\"/*.png . && "
        "sed 's/ x=.*>/>/' \"$from/forest.tsx\" > forest.tsx",
        path);
    return "forest.tmx";
}

/* Returns how many rows start with `prefix`. */
static int check_rows(const char *prefix, bool build_each)
{
    int count = 0;
    for (char **line = corpus_rows("expected/render.tsv"); *line; line++) {
        if (!g_str_has_prefix(*line, prefix))
            continue;
        char **row = fields_of(*line, "\t");
        if (build_each)
            EXPECT_STATUS(run("mapc build '%s' --emit png --fail-on never", source_of(row[MAP])),
                          0);
        EXPECT_TEXT(matches(row) ? "" : row[MAP], "");
        count++;
    }
    return count;
}

static void tuxemon_is_drawn_as_tiled_draws_it(void)
{
    EXPECT_STATUS(run("mapc build '%s' --preset tuxemon --emit png --fail-on never",
                      corpus_path("data/tuxemon/maps")),
                  0);
    EXPECT_INT(check_rows("tuxemon/", false), 215);
}

static void so_is_each_of_tileds_examples(void)
{
    EXPECT_INT(check_rows("tiled-examples/", true), 62);
}

CORPUS_TEST_MAIN(TEST(tuxemon_is_drawn_as_tiled_draws_it), TEST(so_is_each_of_tileds_examples))
