/* Lays one map out for an 8-bit engine, as docs/compact.md specifies, or says why it does not fit.
 */
#include <string.h>

#include "compact_tables.h"
#include "engine_files.h"

enum {
    MAX_TYPES = 256,
    MAX_PRESSES_BYTES = 256
};

G_STATIC_ASSERT(sizeof(McHeader) == 24 && sizeof(McType) == 8 && sizeof(McMove) == 11 &&
                sizeof(McExit) == 8 && sizeof(McNpc) == 5 && sizeof(McWalker) == 7);

static uint32_t append_table(GByteArray *bytes, GArray *records)
{
    uint32_t offset = bytes->len;
    g_byte_array_append(bytes, (const guint8 *)records->data,
                        records->len * g_array_get_element_size(records));
    return offset;
}

/* Adds value number `x` of a row, which starts on a byte of its own. */
static void append_cell(GByteArray *bytes, uint32_t x, unsigned bits, uint8_t value)
{
    unsigned shift = x * bits % 8;
    if (shift > 0)
        bytes->data[bytes->len - 1] |= (uint8_t)(value << shift);
    else
        g_byte_array_append(bytes, &value, 1);
}

static uint32_t append_walker(GByteArray *bytes, const MpMap *map, const MpWalker *walker)
{
    const MpTerritory *box = &map->territories[walker->territory];
    McWalker record = {(uint8_t)box->x,
                       (uint8_t)box->y,
                       (uint8_t)(box->x + box->width - 1),
                       (uint8_t)(box->y + box->height - 1),
                       (uint8_t)((box->width + 1) / 2),
                       {0}};
    const char *patrol = mp_patrol(map, walker);
    if (patrol) {
        compact_set_word(record.patrol, bytes->len);
        g_byte_array_append(bytes, (const guint8 *)patrol, (guint)strlen(patrol) + 1);
    }
    uint32_t offset = bytes->len;
    g_byte_array_append(bytes, (const guint8 *)&record, sizeof record);
    for (uint32_t i = 0; i < box->width * box->height; i++)
        append_cell(bytes, i % box->width, 4, map->masks[box->first_mask + i] & MP_MASK_MOVES);
    return offset;
}

/* Appends the walkers' territories. Returns the McNpc of each NPC that is on the map. */
static GArray *make_npcs(GByteArray *bytes, const MpMap *map)
{
    g_autofree uint32_t *by_object = g_new0(uint32_t, map->object_count);
    g_autofree uint32_t *by_territory = g_new0(uint32_t, map->territory_count);
    for (const MpWalker *walker = map->walkers; walker < map->walkers + map->walker_count;
         walker++) {
        uint32_t alone = 0;
        uint32_t *offset =
            walker->flags & MP_WALKER_PATROLS ? &alone : &by_territory[walker->territory];
        if (!*offset)
            *offset = append_walker(bytes, map, walker);
        by_object[walker->object] = *offset;
    }
    GArray *npcs = g_array_new(FALSE, FALSE, sizeof(McNpc));
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        if (object->kind != MP_OBJECT_NPC || mp_cell_at(map, object->x, object->y) == MP_NONE)
            continue;
        unsigned flags = (object->facing == MP_NO_DIR ? MC_DOWN : object->facing) |
                         (object->flags & MP_OBJECT_REMOVABLE ? MC_REMOVABLE : 0) |
                         (object->flags & MP_OBJECT_HIDDEN ? MC_HIDDEN : 0);
        McNpc npc = {(uint8_t)object->x, (uint8_t)object->y, (uint8_t)flags, {0}};
        compact_set_word(npc.walker, by_object[i]);
        g_array_append_val(npcs, npc);
    }
    return npcs;
}

static GByteArray *lay_out(const CompactTables *tables)
{
    const MpMap *map = &tables->map;
    unsigned bits = 2;
    while (bits < 8 && tables->types->len > 1U << bits)
        bits *= 2;
    McHeader header = {{'M', 'C'},
                       MC_VERSION,
                       (uint8_t)bits,
                       (uint8_t)(map->width - 1),
                       (uint8_t)(map->height - 1),
                       .warp_count = (uint8_t)tables->warp_count,
                       .connection_count = (uint8_t)tables->connection_count};
    compact_set_word(header.number, map->index);
    compact_set_word(header.row_bytes, (map->width * bits + 7) / 8);

    GByteArray *bytes = g_byte_array_set_size(g_byte_array_new(), sizeof header);
    append_table(bytes, tables->types);
    compact_set_word(header.cells, bytes->len);
    for (uint32_t cell = 0; cell < map->cell_count; cell++)
        append_cell(bytes, cell % map->width, bits, (uint8_t)tables->cell_types[cell]);
    compact_set_word(header.moves, append_table(bytes, tables->moves));
    compact_set_word(header.exits, append_table(bytes, tables->exits));
    compact_set_word(header.presses, bytes->len);
    g_byte_array_append(bytes, (const guint8 *)tables->presses->str, (guint)tables->presses->len);
    g_autoptr(GArray) npcs = make_npcs(bytes, map);
    compact_set_word(header.npcs, append_table(bytes, npcs));
    compact_set_word(header.npc_count, npcs->len);
    memcpy(bytes->data, &header, sizeof header);
    return bytes;
}

static bool is_within(const EmitInput *input, uint32_t index, const char *what, size_t count,
                      size_t limit, Diags *diags)
{
    if (count <= limit)
        return true;
    const WorldMap *source = emit_source(input, index);
    diag_error(diags, source ? source->loc : (Loc){0}, "limit",
               "the map '%s' does not fit --emit compact: it has %zu %s, and the limit is %zu",
               mp_map(input->pack, index).name, count, what, limit);
    return diag_help(diags, "split it into several maps, or name only the others with --map");
}

GBytes *emit_compact(const EmitInput *input, uint32_t index, Diags *diags)
{
    MpMap map = mp_map(input->pack, index);
    if (!is_within(input, index, "cells along a side", MAX(map.width, map.height), MC_MAX_SIDE,
                   diags) ||
        !is_within(input, index, "maps before it", index, MC_NO_MAP - 1, diags))
        return NULL;
    CompactTables tables = {.pack = input->pack, .map = map};
    g_autoptr(GArray) types = tables.types = g_array_new(FALSE, FALSE, sizeof(McType));
    G_GNUC_UNUSED g_autofree uint32_t *cell_types = tables.cell_types =
        g_new(uint32_t, map.cell_count);
    G_GNUC_UNUSED g_autoptr(GArray) moves = tables.moves =
        g_array_new(FALSE, FALSE, sizeof(McMove));
    g_autoptr(GArray) exits = tables.exits = g_array_new(FALSE, FALSE, sizeof(McExit));
    g_autoptr(GString) presses = tables.presses = g_string_new(NULL);
    compact_find_types(&tables);
    compact_find_moves(&tables);

    g_autoptr(GByteArray) bytes = lay_out(&tables);
    bool fits =
        is_within(input, index, "kinds of cell", types->len, MAX_TYPES, diags) &&
        is_within(input, index, "warps and other ways out", exits->len, MC_NO_EXIT, diags) &&
        is_within(input, index, "bytes of links' presses", presses->len, MAX_PRESSES_BYTES,
                  diags) &&
        is_within(input, index, "bytes", bytes->len, MC_MAX_BYTES, diags);
    return fits ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}
