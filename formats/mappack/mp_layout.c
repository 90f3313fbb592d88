/* The table of sections, the features that their records use, and the checksum.
 *
 * To add a section, give it a tag, an MpSectionId, a row here and a check in mp_validate.c. If a
 * reader that skipped it would move anyone wrongly, give it an MpFeature too. Records never grow,
 * since programs index them in place: put further fields in a section of their own. */
#include "mp_layout.h"

#include "mp_step.h"

_Static_assert(sizeof(MpFileHeader) == 24 && sizeof(MpSectionHeader) == 12 &&
                   sizeof(MpMapHeader) == 140 && sizeof(MpCell) == 16 && sizeof(MpEdge) == 32 &&
                   sizeof(MpObject) == 44 && sizeof(MpEncounter) == 12,
               "records must have the sizes of format 1");

const MpSectionKind mp_section_kinds[MP_KNOWN_SECTIONS] = {
    {MP_TAG_STRINGS, 1, 0},
    {MP_TAG_ABILITIES, sizeof(MpAbility), 0},
    {MP_TAG_MAPS, sizeof(MpMapHeader), 0},
    {MP_TAG_CELLS, sizeof(MpCell), 0},
    {MP_TAG_EDGES, sizeof(MpEdge), 0},
    {MP_TAG_ENTRIES, sizeof(MpEntry), 0},
    {MP_TAG_OBJECTS, sizeof(MpObject), 0},
    {MP_TAG_WALKERS, sizeof(MpWalker), 0},
    {MP_TAG_TERRITORIES, sizeof(MpTerritory), 0},
    {MP_TAG_MASKS, 1, 0},
    {MP_TAG_CONNECTIONS, sizeof(MpConnection), 0},
    {MP_TAG_ATTRIBUTES, sizeof(MpAttribute), 0},
    {MP_TAG_ENCOUNTERS, sizeof(MpEncounter), 0},
    {MP_TAG_PINS, sizeof(MpPin), 0},
    {MP_TAG_NAMES, sizeof(MpName), MP_FEATURE_STORY},
    {MP_TAG_TERMS, sizeof(MpTerm), MP_FEATURE_STORY},
    {MP_TAG_THINGS, sizeof(MpThing), MP_FEATURE_STORY},
    {MP_TAG_THING_CELLS, sizeof(uint32_t), MP_FEATURE_STORY},
};

static uint32_t cell_features(const MpCell *cells, uint32_t count)
{
    uint32_t flags = 0, diagonals = 0;
    for (uint32_t i = 0; i < count; i++) {
        flags |= cells[i].flags;
        diagonals |= cells[i].diagonals;
    }
    return (diagonals || (flags & MP_CELL_DIAGONAL_EDGES) ? MP_FEATURE_DIAGONALS : 0) |
           (flags & MP_CELL_PASS_LEVELS ? MP_FEATURE_PASS_LEVELS : 0) |
           (flags & MP_CELL_WADE ? MP_FEATURE_WADING : 0);
}

/* Whether `edge` is there for a player who cannot take the one before it. */
static bool is_fallback(const MpEdge *edge, const MpEdge *before)
{
    return edge->from == before->from && edge->dir == before->dir && edge->dir != MP_NO_DIR &&
           !mp_edges_are_alike(edge, before);
}

static uint32_t edge_features(const MpEdge *edges, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (edges[i].kind > MP_EDGE_CONNECTION || (edges[i].flags & MP_EDGE_LEAVES) ||
            (edges[i].dir == MP_NO_DIR && edges[i].kind != MP_EDGE_LINK) ||
            (i > 0 && is_fallback(&edges[i], &edges[i - 1])))
            return MP_FEATURE_EDGE_KINDS;
    return 0;
}

static uint32_t walker_features(const MpWalker *walkers, uint32_t count)
{
    uint32_t flags = 0;
    for (uint32_t i = 0; i < count; i++)
        flags |= walkers[i].flags;
    return (flags & MP_WALKER_PATROLS ? MP_FEATURE_PATROLS : 0) |
           (flags >> MP_SCREEN_SHIFT ? MP_FEATURE_SCREENS : 0);
}

static uint32_t map_features(const MpMapHeader *maps, uint32_t count)
{
    uint32_t flags = 0;
    for (uint32_t i = 0; i < count; i++)
        flags |= maps[i].flags;
    return flags & MP_MAP_WRAPS ? MP_FEATURE_WRAPPING : 0;
}

uint32_t mp_features_used(const MpSection sections[MP_SECTION_SLOTS])
{
    const MpSection *cells = &sections[MP_SECTION_CELLS], *edges = &sections[MP_SECTION_EDGES];
    const MpSection *walkers = &sections[MP_SECTION_WALKERS];
    const MpSection *maps = &sections[MP_SECTION_MAPS];
    uint32_t features = map_features(maps->records, maps->count) |
                        cell_features(cells->records, cells->count) |
                        edge_features(edges->records, edges->count) |
                        walker_features(walkers->records, walkers->count);
    for (int id = 0; id < MP_KNOWN_SECTIONS; id++)
        if (sections[id].count > 0)
            features |= mp_section_kinds[id].feature;
    return features;
}

/* zlib's CRC-32, which libc lacks, eight bytes at a time. The tables take 8 KiB of stack. */
uint32_t mp_checksum(const void *pack, size_t size)
{
    uint32_t table[8][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
        table[0][byte] = crc;
    }
    for (int k = 1; k < 8; k++)
        for (uint32_t byte = 0; byte < 256; byte++)
            table[k][byte] = table[k - 1][byte] >> 8 ^ table[0][table[k - 1][byte] & 255];

    const uint8_t *at = (const uint8_t *)pack + offsetof(MpFileHeader, version);
    const uint8_t *end = (const uint8_t *)pack + size;
    uint32_t crc = 0xFFFFFFFFU;
    for (; end - at >= 8; at += 8)
        crc = table[7][(at[0] ^ crc) & 255] ^ table[6][(at[1] ^ crc >> 8) & 255] ^
              table[5][(at[2] ^ crc >> 16) & 255] ^ table[4][at[3] ^ crc >> 24] ^ table[3][at[4]] ^
              table[2][at[5]] ^ table[1][at[6]] ^ table[0][at[7]];
    for (; at < end; at++)
        crc = crc >> 8 ^ table[0][(crc ^ *at) & 255];
    return ~crc;
}
