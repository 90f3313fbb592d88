/* Lays sections out as a pack. */
#include <string.h>

#include "mp_layout.h"

static uint64_t section_size(const MpSection *sections, int id)
{
    return (uint64_t)sections[id].count * mp_section_kinds[id].record_size;
}

static uint64_t padded(uint64_t size)
{
    return (size + 3) & ~(uint64_t)3;
}

size_t mp_write(const MpSection sections[MP_SECTION_SLOTS], void *buffer, size_t capacity)
{
    const uint32_t start = sizeof(MpFileHeader) + MP_KNOWN_SECTIONS * sizeof(MpSectionHeader);
    uint64_t size = start;
    for (int id = 0; id < MP_KNOWN_SECTIONS; id++)
        size += padded(section_size(sections, id));
    if (size > UINT32_MAX)
        return 0;
    if (size > capacity)
        return (size_t)size;

    uint8_t *bytes = buffer;
    uint32_t offset = start;
    for (int id = 0; id < MP_KNOWN_SECTIONS; id++) {
        MpSectionHeader entry = {mp_section_kinds[id].tag, offset,
                                 (uint32_t)section_size(sections, id)};
        memcpy(bytes + sizeof(MpFileHeader) + id * sizeof entry, &entry, sizeof entry);
        if (entry.size)
            memcpy(bytes + offset, sections[id].records, entry.size);
        memset(bytes + offset + entry.size, 0, padded(entry.size) - entry.size);
        offset += (uint32_t)padded(entry.size);
    }
    MpFileHeader header = {MP_MAGIC, 0, MP_FORMAT_VERSION, offset, MP_KNOWN_SECTIONS};
    memcpy(bytes, &header, sizeof header);
    header.checksum = mp_checksum(bytes, offset);
    memcpy(bytes, &header, sizeof header);
    return offset;
}
