/* stb_image_write needs a picture whole, copies it once more, and overflows at 2 GiB; libdeflate
 * cannot leave a stream open. So a large picture is painted twice, in bands: once to learn its
 * colours, and once for zlib, whose flushed pieces join into one stream. Memory is a band for each
 * thread, and the file. */
#include "png_bands.h"

#include <libdeflate.h>
#include <stdatomic.h>
#include <string.h>
#include <zlib.h>

#include "parallel.h"
#include "picture_rows.h"
#include "png_format.h"

enum {
    BAND_PIXELS = 1 << 21, /* A band is compressed alone, so it must be much more than a window. */
    LEVEL = 3,             /* The last of zlib's fast levels. */
    RAW_WINDOW_BITS = -15,
    MEMORY_LEVEL = 8,
    OUTPUT_STEP = 1 << 16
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
    g_autofree uint8_t *indices = g_malloc(job->picture->width);
    g_autofree Palette *palette = g_new0(Palette, 1);
    for (const Pixel *row; !format_is_settled(job) && (row = picture_rows_next(&rows));) {
        if (!job->overflowed && !palette_index(palette, row, width, indices))
            job->overflowed = true;
        if (!job->picture->opaque && !job->translucent && !pixels_are_opaque(row, width))
            job->translucent = true;
    }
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

static void deflate_into(GByteArray *out, z_stream *stream, int flush)
{
    do {
        guint used = out->len;
        g_byte_array_set_size(out, used + OUTPUT_STEP);
        stream->next_out = out->data + used;
        stream->avail_out = OUTPUT_STEP;
        deflate(stream, flush);
        g_byte_array_set_size(out, out->len - stream->avail_out);
    } while (stream->avail_out == 0);
}

/* With these, zlib runs out of memory in the same way as everything else. */
static void *zlib_allocate(void *context G_GNUC_UNUSED, uInt count, uInt size)
{
    return g_malloc_n(count, size);
}

static void zlib_free(void *context G_GNUC_UNUSED, void *block)
{
    g_free(block);
}

static void compress_band(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    const Job *job = context;
    Band *band = &job->bands[index];
    g_autofree Palette *palette = g_memdup2(job->format.palette, sizeof *palette);
    band->deflated = g_byte_array_new();
    z_stream stream = {.zalloc = zlib_allocate, .zfree = zlib_free};
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, RAW_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        g_assert_not_reached();

    size_t line_size = 1 + png_format_row_size(&job->format);
    g_autofree uint8_t *line = g_malloc0(line_size); /* A filter byte of 0, then a row. */
    g_auto(PictureRows) rows = band_rows(job, index);
    g_autofree uint8_t *indices = g_malloc(job->picture->width);
    band->adler = adler32(0, NULL, 0);
    for (const Pixel *row; (row = picture_rows_next(&rows));) {
        if (!palette_overflowed(palette))
            palette_index(palette, row, job->picture->width, indices);
        png_format_pack_row(&job->format, row, indices, line + 1);
        band->adler = libdeflate_adler32(band->adler, line, line_size);
        band->size += line_size;
        stream.next_in = line;
        stream.avail_in = line_size;
        deflate_into(band->deflated, &stream, Z_NO_FLUSH);
    }
    deflate_into(band->deflated, &stream, index + 1 < job->band_count ? Z_SYNC_FLUSH : Z_FINISH);
    deflateEnd(&stream);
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

GBytes *png_from_bands(const Picture *picture, int jobs)
{
    g_autofree Palette *palette = g_new0(Palette, 1);
    Job job = {.picture = picture,
               .format = {.width = picture->width, .height = picture->height, .palette = palette},
               .band_rows = picture_rows_in(picture, BAND_PIXELS)};
    job.band_count = (picture->height + job.band_rows - 1) / job.band_rows;
    g_autofree Band *bands = g_new0(Band, job.band_count);
    job.bands = bands;
    parallel_for(job.band_count, jobs, find_band_colours, &job, NULL);
    settle_format(&job);
    parallel_for(job.band_count, jobs, compress_band, &job, NULL);
    return join_bands(&job);
}
