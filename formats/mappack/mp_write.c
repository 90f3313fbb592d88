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

size_t mp_lay_out(const MpSection sections[MP_SECTION_SLOTS], uint32_t features, void *buffer,
                  size_t capacity)
{
    uint64_t size = 0;
    uint32_t count = 0;
    for (int id = 0; id < MP_KNOWN_SECTIONS; id++) {
        size += padded(section_size(sections, id));
        count += is_written(sections, id) ? 1 : 0;
    }
    if (size > UINT32_MAX)
        return 0;
    uint32_t version = features ? 2 : 1;
    size += mp_section_header_offset(version, count);
    if (size > UINT32_MAX)
        return 0;
    if (size > capacity)
        return (size_t)size;

    /* From the end, so that nothing is written over cells that have yet to move. */
    uint8_t *bytes = buffer;
    MpSizedSectionHeader entries[MP_KNOWN_SECTIONS];
    uint32_t offset = (uint32_t)size, row = count;
    for (int id = MP_KNOWN_SECTIONS; id-- > 0;) {
        if (!is_written(sections, id))
            continue;
        uint32_t length = (uint32_t)section_size(sections, id);
        offset -= (uint32_t)padded(length);
        entries[--row] = (MpSizedSectionHeader){{mp_section_kinds[id].tag, offset, length},
                                                mp_section_kinds[id].record_size};
        if (length)
            memmove(bytes + offset, sections[id].records, length);
        memset(bytes + offset + length, 0, padded(length) - length);
    }
    for (; row < count; row++)
        memcpy(bytes + mp_section_header_offset(version, row), &entries[row],
               version > 1 ? sizeof *entries : sizeof entries->section);
    if (version > 1)
        memcpy(bytes + sizeof(MpFileHeader), &features, sizeof features);
    MpFileHeader header = {MP_MAGIC, 0, version, (uint32_t)size, count};
    memcpy(bytes, &header, sizeof header);
    return (size_t)size;
}

size_t mp_write(const MpSection sections[MP_SECTION_SLOTS], void *buffer, size_t capacity)
{
    size_t size = mp_lay_out(sections, mp_features_used(sections), buffer, capacity);
    if (size > 0 && size <= capacity) {
        uint32_t checksum = mp_checksum(buffer, size);
        memcpy((uint8_t *)buffer + offsetof(MpFileHeader, checksum), &checksum, sizeof checksum);
    }
    return size;
}
