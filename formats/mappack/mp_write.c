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

/* Later sections are left out while empty, so that adding one changes no pack that lacks it. */
static bool is_written(const MpSection *sections, int id)
{
    return id <= MP_SECTION_PINS || sections[id].count > 0;
}

size_t mp_write(const MpSection sections[MP_SECTION_SLOTS], void *buffer, size_t capacity)
{
    uint64_t size = 0;
    uint32_t count = 0;
    for (int id = 0; id < MP_KNOWN_SECTIONS; id++) {
        size += padded(section_size(sections, id));
        count += is_written(sections, id) ? 1 : 0;
    }
    if (size > UINT32_MAX)
        return 0;
    uint32_t features = mp_features_used(sections), version = features ? 2 : 1;
    uint32_t offset = (uint32_t)mp_section_header_offset(version, count);
    size += offset;
    if (size > UINT32_MAX)
        return 0;
    if (size > capacity)
        return (size_t)size;

    uint8_t *bytes = buffer;
    if (version > 1)
        memcpy(bytes + sizeof(MpFileHeader), &features, sizeof features);
    for (int id = 0, row = 0; id < MP_KNOWN_SECTIONS; id++) {
        if (!is_written(sections, id))
            continue;
        uint32_t length = (uint32_t)section_size(sections, id);
        MpSizedSectionHeader entry = {{mp_section_kinds[id].tag, offset, length},
                                      mp_section_kinds[id].record_size};
        memcpy(bytes + mp_section_header_offset(version, (uint32_t)row++), &entry,
               version > 1 ? sizeof entry : sizeof entry.section);
        if (length)
            memcpy(bytes + offset, sections[id].records, length);
        memset(bytes + offset + length, 0, padded(length) - length);
        offset += (uint32_t)padded(length);
    }
    MpFileHeader header = {MP_MAGIC, 0, version, offset, count};
    memcpy(bytes, &header, sizeof header);
    header.checksum = mp_checksum(bytes, offset);
    memcpy(bytes, &header, sizeof header);
    return offset;
}
