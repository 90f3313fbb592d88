/* Decodes the cells of a layer or chunk. Nothing inflates past the size that the cells need. */
#include <libdeflate.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "os.h"
#include "text.h"
#include "tiled_reader.h"

enum {
    GZIP_FIRST_BYTE = 0x1F
};

typedef enum Compression {
    UNCOMPRESSED,
    COMPRESSED_ZSTD,
    COMPRESSED_ZLIB,
    COMPRESSED_GZIP
} Compression;

typedef enum Inflation {
    INFLATED,
    INFLATION_TOO_LONG,
    INFLATION_BROKEN
} Inflation;

typedef struct Decoder {
    TiledDoc *doc;
    TiledChunk *chunk;
    const char *layer;
    size_t wanted; /* Cells. */
} Decoder;

static bool refuse(const Decoder *decoder, int line, const char *fault)
{
    diag_error(decoder->doc->diags, (Loc){decoder->doc->path, line}, "bad-layer-data",
               "the layer '%s' %s", decoder->layer, fault);
    return diag_help(decoder->doc->diags, "undo the edit or merge that damaged it, or restore the "
                                          "file from a copy");
}

static bool check_count(const Decoder *decoder, size_t count)
{
    const TiledChunk *chunk = decoder->chunk;
    if (count == decoder->wanted)
        return true;
    g_autofree char *fault =
        g_strdup_printf("has %zu cell%s of data, but %d x %d needs %zu", count, text_plural(count),
                        chunk->width, chunk->height, decoder->wanted);
    return refuse(decoder, chunk->node->line, fault);
}

static const char *skip_space(const char *at, int *line)
{
    for (; g_ascii_isspace(*at); at++)
        *line += *at == '\n';
    return at;
}

static bool refuse_csv(const Decoder *decoder, int line, const char *at, const char *wanted)
{
    enum {
        SHOWN = 16
    };
    size_t length = MAX(strcspn(at, ", \t\r\n"), 1);
    g_autofree char *word = g_utf8_make_valid(at, (gssize)MIN(length, SHOWN));
    g_autofree char *fault = g_strdup_printf("has '%s' where %s should be", word, wanted);
    return refuse(decoder, line, fault);
}

static bool decode_csv(const Decoder *decoder)
{
    TiledChunk *chunk = decoder->chunk;
    chunk->row_lines = tiled_alloc(decoder->doc, chunk->height * sizeof(int));
    int line = chunk->node->line, row = 0;
    size_t count = 0;
    for (const char *at = skip_space(chunk->node->text, &line); *at; count++) {
        const char *start = at;
        uint64_t gid = 0;
        while (g_ascii_isdigit(*at) && gid <= UINT32_MAX)
            gid = gid * 10 + (*at++ - '0');
        if (at == start || gid > UINT32_MAX)
            return refuse_csv(decoder, line, start, "a tile's number");
        if (count < decoder->wanted) {
            chunk->gids[count] = (uint32_t)gid;
            if (count == (size_t)row * chunk->width)
                chunk->row_lines[row++] = line;
        }
        at = skip_space(at, &line);
        if (*at && *at != ',')
            return refuse_csv(decoder, line, at, "a comma");
        at = skip_space(at + (*at == ','), &line);
    }
    return check_count(decoder, count);
}

/* GLib's decoder passes over anything that is not base64, which would shift every cell after. */
static bool is_base64(const char *text)
{
    size_t letters = 0, padding = 0;
    for (; *text; text++) {
        if (padding == 0 && (g_ascii_isalnum(*text) || *text == '+' || *text == '/'))
            letters++;
        else if (*text == '=')
            padding++;
        else if (!g_ascii_isspace(*text))
            return false;
    }
    return letters > 0 && padding <= 2 && (letters + padding) % 4 == 0;
}

static Inflation inflate_zstd(const void *in, size_t in_size, void *out, size_t *size)
{
    *size = ZSTD_decompress(out, *size, in, in_size);
    if (!ZSTD_isError(*size))
        return INFLATED;
    return ZSTD_getErrorCode(*size) == ZSTD_error_dstSize_tooSmall ? INFLATION_TOO_LONG
                                                                   : INFLATION_BROKEN;
}

/* Like Tiled, this takes zlib and gzip under either name. */
static Inflation inflate_deflate(const uint8_t *in, size_t in_size, void *out, size_t *size)
{
    struct libdeflate_decompressor *state = libdeflate_alloc_decompressor();
    enum libdeflate_result result =
        in[0] == GZIP_FIRST_BYTE ? libdeflate_gzip_decompress(state, in, in_size, out, *size, size)
                                 : libdeflate_zlib_decompress(state, in, in_size, out, *size, size);
    libdeflate_free_decompressor(state);
    if (result == LIBDEFLATE_SUCCESS)
        return INFLATED;
    return result == LIBDEFLATE_INSUFFICIENT_SPACE ? INFLATION_TOO_LONG : INFLATION_BROKEN;
}

static bool decode_base64(const Decoder *decoder, Compression compression)
{
    TiledChunk *chunk = decoder->chunk;
    int line = chunk->node->line;
    if (!is_base64(chunk->node->text))
        return refuse(decoder, line, "has data that is cut short, or is not base64");
    size_t packed, room = decoder->wanted * sizeof(uint32_t), size = room;
    const uint8_t *bytes = g_base64_decode_inplace(chunk->node->text, &packed);

    Inflation result = INFLATED;
    if (compression == UNCOMPRESSED) {
        size = packed;
        memcpy(chunk->gids, bytes, MIN(size, room));
    } else if (compression == COMPRESSED_ZSTD) {
        result = inflate_zstd(bytes, packed, chunk->gids, &size);
    } else {
        result = inflate_deflate(bytes, packed, chunk->gids, &size);
    }
    if (result == INFLATION_TOO_LONG) {
        g_autofree char *what =
            g_strdup_printf("the layer '%s' inflates to more bytes than its %d x %d cells hold",
                            decoder->layer, chunk->width, chunk->height);
        return tiled_past_limit(decoder->doc, line, what, "inflated size", (int)room,
                                "correct its width and height, or restore the file from a copy");
    }
    if (result == INFLATION_BROKEN)
        return refuse(decoder, line, "has compressed data that is damaged");
    if (size % sizeof(uint32_t) != 0)
        return refuse(decoder, line, "has data that ends in the middle of a cell");
    for (size_t i = 0; i < decoder->wanted; i++)
        chunk->gids[i] = GUINT32_FROM_LE(chunk->gids[i]);
    return check_count(decoder, size / sizeof(uint32_t));
}

bool tiled_decode_chunk(TiledDoc *doc, TiledChunk *chunk, const char *layer_name)
{
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"none", "zstd", "zlib", "gzip", NULL};
    size_t errors = doc->diags->errors;
    bool base64 = tiled_choice(doc, chunk->data, "encoding", encodings);
    Compression compression = tiled_choice(doc, chunk->data, "compression", compressions);
    if (doc->diags->errors > errors)
        return false;
    Decoder decoder = {doc, chunk, layer_name, (size_t)chunk->width * chunk->height};
    chunk->gids = g_new0(uint32_t, decoder.wanted + 1);
    os_will_fill(chunk->gids, decoder.wanted * sizeof(uint32_t));
    return base64 ? decode_base64(&decoder, compression) : decode_csv(&decoder);
}
