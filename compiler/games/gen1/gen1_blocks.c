/* A map's .blk file, which must fit both its size and its blockset. */
#include "gen1_tables.h"

/* Whether the blocks from `first` on lie in the last row, behind a whole row of walls. */
static bool out_of_reach(const Gen1Map *map, size_t first)
{
    if (map->height < 2 || first < (size_t)map->width * (map->height - 1))
        return false;
    const uint8_t *row = map->blocks + map->width * (map->height - 2);
    for (int x = 0; x < 2 * map->width; x++)
        if (map->tileset->lists[gen1_cell_tile(map->tileset, row[x / 2], x, 1)] &
            (GEN1_TILE_FREE | GEN1_TILE_WATER))
            return false;
    return true;
}

/* Fills what a short file lacks as the cartridge does: from the INCBIN that comes next. */
static void run_on(Rgbds *source, Gen1Map *map, const RgbdsStatement *incbin, size_t filled)
{
    size_t size = 0, wanted = (size_t)map->width * map->height - filled;
    const RgbdsStatement *next = incbin + 1;
    while (rgbds_is(next, RGBDS_LABEL))
        next++;
    const uint8_t *bytes = rgbds_is(next, "incbin") ? gen1_incbin_bytes(source, next, &size) : NULL;
    for (size_t i = 0; i < wanted; i++) {
        bool usable = bytes && i < size && bytes[i] < map->tileset->block_count;
        map->blocks[filled + i] = usable ? bytes[i] : map->border;
    }
}

static bool check_size(Rgbds *source, Gen1Map *map, const RgbdsStatement *incbin, size_t size)
{
    size_t wanted = (size_t)map->width * map->height;
    if (size == wanted)
        return true;
    if (size < wanted && out_of_reach(map, size)) {
        map->missing_blocks = wanted - size;
        map->blocks_loc = incbin->loc;
        run_on(source, map, incbin, size);
        return true;
    }
    diag_error(source->diags, incbin->loc, "blk-size",
               "'%s' has %zu bytes, but %s is %d x %d blocks, which takes %zu",
               rgbds_arg(incbin, 0), size, map->label, map->width, map->height, wanted);
    return diag_help(source->diags,
                     "correct its size in constants/map_constants.asm, or resize the map");
}

static void check_ids(Rgbds *source, const Gen1Map *map, const RgbdsStatement *incbin, size_t size)
{
    const Gen1Tileset *tileset = map->tileset;
    for (int i = 0; (size_t)i < size && i < map->width * map->height; i++) {
        if (map->blocks[i] < tileset->block_count)
            continue;
        diag_error(source->diags, incbin->loc, "unknown-block",
                   "%s has block $%02x at cell %d,%d, but '%s' ends at $%02zx", map->label,
                   map->blocks[i], 2 * (i % map->width), 2 * (i / map->width), tileset->blocks_path,
                   tileset->block_count - 1);
        diag_help(source->diags, "check that the map was drawn with the tileset %s", tileset->name);
        return;
    }
}

void gen1_read_blocks(Gen1Tree *tree, Gen1Map *map, const RgbdsStatement *header)
{
    Rgbds *source = tree->source;
    const RgbdsStatement *incbin =
        gen1_incbin(source, gen1_follow_part(source, header, "_Blocks"), header);
    size_t size, wanted = (size_t)map->width * map->height;
    const uint8_t *bytes = incbin ? gen1_incbin_bytes(source, incbin, &size) : NULL;
    if (!bytes || !map->tileset || !map->tileset->blocks)
        return;
    map->blocks = g_malloc0(wanted + 1);
    memcpy(map->blocks, bytes, MIN(size, wanted));
    if (check_size(source, map, incbin, size))
        check_ids(source, map, incbin, size);
}
