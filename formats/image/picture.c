/* A picture is painted twice, in bands: once to learn its colours, and once to be compressed, in
 * pieces that join into one stream. Memory is a band for each thread, and the file. Most pictures
 * are one band of few colours, and for them the first painting is enough. */
#include "picture.h"

#include <libdeflate.h>
#include <stdatomic.h>
#include <string.h>
#include <zlib.h>

#include "deflate_rows.h"
#include "parallel.h"
#include "picture_rows.h"
#include "png_format.h"

enum {
    BAND_PIXELS = 1 << 21 /* A band is compressed alone, so it must be much more than a window. */
};

typedef struct Band {
    Pixel colours[PALETTE_MAX];
    int colour_count;
    GByteArray *deflated;
    uLong adler, size; /* Of its rows. */
} Band;

typedef struct Job {
    const Picture *picture;
    PngFormat format;
    int band_rows;
    size_t band_count;
    Band *bands;
    uint8_t *indices; /* Of every pixel, from the first painting, if there is only one band. */
    atomic_bool overflowed, translucent;
} Job;

static PictureRows band_rows(const Job *job, size_t band)
{
    return picture_rows_open(job->picture, (int)band * job->band_rows, job->band_rows);
}

static bool format_is_settled(const Job *job)
{
    return job->overflowed && (job->translucent || job->picture->opaque);
}

static void find_band_colours(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    Job *job = context;
    int width = job->picture->width;
    g_auto(PictureRows) rows = band_rows(job, index);
    g_autofree uint8_t *unkept = g_malloc(width);
    g_autofree Palette *palette = g_new0(Palette, 1);
    for (const Pixel *row; !format_is_settled(job) && (row = picture_rows_next(&rows));) {
        uint8_t *indices = job->indices ? job->indices + (size_t)(rows.next - 1) * width : unkept;
        if (!job->overflowed && !palette_index(palette, row, width, indices))
            job->overflowed = true;
        if (job->overflowed && !job->picture->opaque && !pixels_are_opaque(row, width))
            job->translucent = true;
    }
    if (!pixels_are_opaque(palette->colours, MIN(palette->count, PALETTE_MAX)))
        job->translucent = true;
    Band *band = &job->bands[index];
    memcpy(band->colours, palette->colours, sizeof band->colours);
    band->colour_count = palette->count;
}

static void settle_format(Job *job)
{
    uint8_t indices[PALETTE_MAX];
    job->format.translucent = job->translucent;
    if (job->overflowed)
        job->format.palette->count = PALETTE_MAX + 1;
    for (size_t i = 0; i < job->band_count && !palette_overflowed(job->format.palette); i++) {
        const Band *band = &job->bands[i];
        palette_index(job->format.palette, band->colours, band->colour_count, indices);
    }
}

static void pack_painted_rows(const Job *job, size_t band, uint8_t *line, size_t line_size)
{
    g_autofree Palette *palette = g_memdup2(job->format.palette, sizeof *palette);
    g_auto(PictureRows) rows = band_rows(job, band);
    g_autofree uint8_t *indices = g_malloc(job->picture->width);
    for (const Pixel *row; (row = picture_rows_next(&rows)); line += line_size) {
        if (!palette_overflowed(palette))
            palette_index(palette, row, job->picture->width, indices);
        png_format_pack_row(&job->format, row, indices, line);
    }
}

static void compress_band(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    const Job *job = context;
    Band *band = &job->bands[index];
    size_t line_size = 1 + png_format_row_size(&job->format);
    size_t height = MIN(job->band_rows, job->picture->height - (int)index * job->band_rows);
    band->size = line_size * height;
    g_autofree uint8_t *lines = g_malloc(band->size + DEFLATE_ROWS_PADDING);
    memset(lines + band->size, 0, DEFLATE_ROWS_PADDING);
    if (job->indices && !palette_overflowed(job->format.palette))
        for (size_t y = 0; y < height; y++)
            png_format_pack_row(&job->format, NULL, job->indices + y * job->picture->width,
                                lines + y * line_size);
    else
        pack_painted_rows(job, index, lines, line_size);
    band->adler = libdeflate_adler32(adler32(0, NULL, 0), lines, band->size);
    band->deflated =
        deflate_rows(lines, (int)band->size, (int)line_size, index + 1 == job->band_count);
}

static GBytes *join_bands(const Job *job)
{
    static const uint8_t zlib_header[] = {0x78, 0x5E};
    GByteArray *file = png_format_begin(&job->format);
    png_append_chunk(file, "IDAT", zlib_header, sizeof zlib_header);
    uLong adler = adler32(0, NULL, 0);
    for (size_t i = 0; i < job->band_count; i++) {
        const Band *band = &job->bands[i];
        png_append_chunk(file, "IDAT", band->deflated->data, band->deflated->len);
        adler = adler32_combine(adler, band->adler, (z_off_t)band->size);
        g_byte_array_unref(band->deflated);
    }
    uint32_t trailer = GUINT32_TO_BE(adler);
    png_append_chunk(file, "IDAT", &trailer, sizeof trailer);
    png_append_chunk(file, "IEND", "", 0);
    return g_byte_array_free_to_bytes(file);
}

GBytes *picture_png(const Picture *picture, int jobs)
{
    g_autofree Palette *palette = g_new0(Palette, 1);
    Job job = {.picture = picture,
               .format = {.width = picture->width, .height = picture->height, .palette = palette},
               .band_rows = picture_rows_in(picture, BAND_PIXELS)};
    job.band_count = (picture->height + job.band_rows - 1) / job.band_rows;
    g_autofree Band *bands = g_new0(Band, job.band_count);
    g_autofree uint8_t *indices =
        job.band_count == 1 ? g_malloc_n(picture->width, picture->height) : NULL;
    job.bands = bands;
    job.indices = indices;
    parallel_for(job.band_count, jobs, find_band_colours, &job, NULL);
    settle_format(&job);
    parallel_for(job.band_count, jobs, compress_band, &job, NULL);
    return join_bands(&job);
}
