/* The table of sections, and the checksum. */
#include "mp_layout.h"

_Static_assert(sizeof(MpFileHeader) == 24 && sizeof(MpSectionHeader) == 12 &&
                   sizeof(MpMapHeader) == 140 && sizeof(MpCell) == 16 && sizeof(MpEdge) == 32 &&
                   sizeof(MpObject) == 44 && sizeof(MpEncounter) == 12,
               "records must have the sizes of format 1");

const MpSectionKind mp_section_kinds[MP_KNOWN_SECTIONS] = {
    {MP_TAG_STRINGS, 1},
    {MP_TAG_ABILITIES, sizeof(MpAbility)},
    {MP_TAG_MAPS, sizeof(MpMapHeader)},
    {MP_TAG_CELLS, sizeof(MpCell)},
    {MP_TAG_EDGES, sizeof(MpEdge)},
    {MP_TAG_ENTRIES, sizeof(MpEntry)},
    {MP_TAG_OBJECTS, sizeof(MpObject)},
    {MP_TAG_WALKERS, sizeof(MpWalker)},
    {MP_TAG_TERRITORIES, sizeof(MpTerritory)},
    {MP_TAG_MASKS, 1},
    {MP_TAG_CONNECTIONS, sizeof(MpConnection)},
    {MP_TAG_ATTRIBUTES, sizeof(MpAttribute)},
    {MP_TAG_ENCOUNTERS, sizeof(MpEncounter)},
    {MP_TAG_PINS, sizeof(MpPin)},
};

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
