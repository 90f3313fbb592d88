/* What the reader and the writer share. Not installed. */
#ifndef MP_LAYOUT_H
#define MP_LAYOUT_H

#include "mappack.h"

typedef struct MpSectionKind {
    uint32_t tag;
    uint32_t record_size;
    uint32_t feature; /* The MpFeature that any record of it needs; 0 if a reader may skip them. */
} MpSectionKind;

/* Indexed by MpSectionId. */
extern const MpSectionKind mp_section_kinds[MP_KNOWN_SECTIONS];

/* Where row `index` of the table of sections begins; or, for their count, where the table ends. */
static inline uint64_t mp_section_header_offset(uint32_t version, uint32_t index)
{
    if (version == 1)
        return sizeof(MpFileHeader) + (uint64_t)index * sizeof(MpSectionHeader);
    return sizeof(MpFileHeader) + sizeof(uint32_t) + (uint64_t)index * sizeof(MpSizedSectionHeader);
}

/* The checksum that belongs in the header of a pack of `size` bytes. */
uint32_t mp_checksum(const void *pack, size_t size);

/* The MpFeature bits that these sections use. */
uint32_t mp_features_used(const MpSection sections[MP_SECTION_SLOTS]);

/* One map's records of a section such as PINS, whose records begin with their map's index and are
 * sorted by it. */
const void *mp_records_of_map(const MpPack *pack, int section, uint32_t map, uint32_t *count);

/* Whether every record of a pack whose sections are in bounds can be trusted. */
bool mp_records_are_sound(const MpPack *pack);
/* The same for the story's sections, once the others are sound. */
bool mp_story_is_sound(const MpPack *pack);

#endif
