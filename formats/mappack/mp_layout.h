/* What the reader and the writer share. Not installed. */
#ifndef MP_LAYOUT_H
#define MP_LAYOUT_H

#include "mappack.h"

typedef struct MpSectionKind {
    uint32_t tag;
    uint32_t record_size;
} MpSectionKind;

enum {
    MP_KNOWN_SECTIONS = MP_SECTION_PINS + 1
};

/* Indexed by MpSectionId. */
extern const MpSectionKind mp_section_kinds[MP_KNOWN_SECTIONS];

/* The checksum that belongs in the header of a pack of `size` bytes. */
uint32_t mp_checksum(const void *pack, size_t size);

/* Whether every record of a pack whose sections are in bounds can be trusted. */
bool mp_records_are_sound(const MpPack *pack);

#endif
