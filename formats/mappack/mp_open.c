/* Opens a pack, and looks things up in it. */
#include <string.h>

#include "mp_layout.h"

const char *mp_status_text(MpStatus status)
{
    static const char *const texts[] = {
        [MP_OK] = "no error",
        [MP_NO_ROUTE] = "there is no route",
        [MP_OUT_OF_SPACE] = "the search ran out of space",
        [MP_BAD_ARGUMENT] = "no such map, node or walker",
        [MP_NOT_A_PACK] = "this is not a pack",
        [MP_NEWER_FORMAT] = "the pack has a newer format, and needs a newer library",
        [MP_TRUNCATED] = "the pack is cut short",
        [MP_BAD_CHECKSUM] = "the pack's checksum is wrong",
        [MP_CORRUPT] = "the pack has a count or index out of range",
        [MP_MISALIGNED] = "the pack does not start at a multiple of 4 bytes",
        [MP_BIG_ENDIAN] = "packs are read only on little-endian machines",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

static MpStatus check_header(const void *bytes, size_t size)
{
    const MpFileHeader *header = bytes;
    const uint16_t one = 1;
    if (*(const uint8_t *)&one != 1)
        return MP_BIG_ENDIAN;
    if (size < sizeof header->magic || memcmp(bytes, MP_MAGIC, sizeof header->magic) != 0)
        return MP_NOT_A_PACK;
    if ((uintptr_t)bytes % 4 != 0)
        return MP_MISALIGNED;
    if (size < sizeof *header)
        return MP_TRUNCATED;
    if (header->version > MP_FORMAT_VERSION)
        return MP_NEWER_FORMAT;
    if (header->size > size)
        return MP_TRUNCATED;
    if (header->version == 0 ||
        header->size < mp_section_header_offset(header->version, header->section_count))
        return MP_CORRUPT;
    if (mp_checksum(bytes, header->size) != header->checksum)
        return MP_BAD_CHECKSUM;
    uint32_t features = header->version > 1 ? *(const uint32_t *)(header + 1) : 0;
    return features & ~(uint32_t)MP_KNOWN_FEATURES ? MP_NEWER_FORMAT : MP_OK;
}

/* Skips a section whose tag it does not know: one that matters has a feature. */
static MpStatus add_section(MpPack *pack, const MpFileHeader *header, uint32_t row)
{
    const void *at = (const char *)header + mp_section_header_offset(header->version, row);
    const MpSectionHeader *entry = at;
    if (entry->offset % 4 != 0 || (uint64_t)entry->offset + entry->size > header->size)
        return MP_CORRUPT;
    for (int id = 0; id < MP_KNOWN_SECTIONS; id++) {
        const MpSectionKind *kind = &mp_section_kinds[id];
        if (entry->tag != kind->tag)
            continue;
        uint32_t record_size = header->version > 1 ? ((const MpSizedSectionHeader *)at)->record_size
                                                   : kind->record_size;
        if (record_size > kind->record_size)
            return MP_NEWER_FORMAT;
        if (record_size < kind->record_size || entry->size % record_size != 0)
            return MP_CORRUPT;
        pack->sections[id] =
            (MpSection){(const char *)header + entry->offset, entry->size / record_size};
    }
    return MP_OK;
}

static MpStatus find_sections(MpPack *pack, const MpFileHeader *header)
{
    for (int id = 0; id < MP_SECTION_SLOTS; id++)
        pack->sections[id] = (MpSection){header, 0};
    MpStatus status = MP_OK;
    for (uint32_t row = 0; row < header->section_count && status == MP_OK; row++)
        status = add_section(pack, header, row);
    pack->map_count = pack->sections[MP_SECTION_MAPS].count;
    pack->ability_count = pack->sections[MP_SECTION_ABILITIES].count;
    return status;
}

MpStatus mp_open(MpPack *pack, const void *bytes, size_t size)
{
    MpStatus status = check_header(bytes, size);
    if (status == MP_OK)
        status = find_sections(pack, bytes);
    if (status == MP_OK && !mp_records_are_sound(pack))
        status = MP_CORRUPT;
    if (status != MP_OK)
        memset(pack, 0, sizeof *pack);
    return status;
}

uint32_t mp_features(const MpPack *pack)
{
    return mp_features_used(pack->sections);
}

static const void *record(const MpPack *pack, int section, uint32_t index)
{
    return (const char *)pack->sections[section].records +
           (size_t)index * mp_section_kinds[section].record_size;
}

static const char *string(const MpPack *pack, uint32_t offset)
{
    return record(pack, MP_SECTION_STRINGS, offset);
}

MpMap mp_map(const MpPack *pack, uint32_t index)
{
    if (index >= pack->map_count)
        return (MpMap){.index = MP_NONE, .name = "", .strings = ""};
    const MpMapHeader *header = record(pack, MP_SECTION_MAPS, index);
    return (MpMap){
        .index = index,
        .width = header->width,
        .height = header->height,
        .name = string(pack, header->name),
        .strings = string(pack, 0),
        .header = header,
        .cells = record(pack, MP_SECTION_CELLS, header->cells.first),
        .edges = record(pack, MP_SECTION_EDGES, header->edges.first),
        .entries = record(pack, MP_SECTION_ENTRIES, header->entries.first),
        .objects = record(pack, MP_SECTION_OBJECTS, header->objects.first),
        .walkers = record(pack, MP_SECTION_WALKERS, header->walkers.first),
        .territories = record(pack, MP_SECTION_TERRITORIES, header->territories.first),
        .masks = record(pack, MP_SECTION_MASKS, header->masks.first),
        .connections = record(pack, MP_SECTION_CONNECTIONS, header->connections.first),
        .attributes = record(pack, MP_SECTION_ATTRIBUTES, header->attributes.first),
        .encounters = record(pack, MP_SECTION_ENCOUNTERS, header->encounters.first),
        .cell_count = header->cells.count,
        .edge_count = header->edges.count,
        .entry_count = header->entries.count,
        .object_count = header->objects.count,
        .walker_count = header->walkers.count,
        .territory_count = header->territories.count,
        .connection_count = header->connections.count,
        .attribute_count = header->attributes.count,
        .encounter_count = header->encounters.count,
    };
}

uint32_t mp_find_map(const MpPack *pack, const char *name)
{
    const MpMapHeader *headers = pack->sections[MP_SECTION_MAPS].records;
    for (uint32_t i = 0; i < pack->map_count; i++)
        if (strcmp(string(pack, headers[i].name), name) == 0)
            return i;
    return MP_NONE;
}

MpPlace mp_find_place(const MpPack *pack, const char *map, int x, int y)
{
    MpMap found = mp_map(pack, mp_find_map(pack, map));
    MpNode node = mp_node_at(&found, x, y);
    return (MpPlace){node == MP_NONE ? MP_NONE : found.index, node};
}

const char *mp_locate(const MpPack *pack, MpPlace place, int *x, int *y)
{
    MpMap map = mp_map(pack, place.map);
    uint32_t cell = mp_node_cell(place.node);
    if (cell >= map.cell_count)
        return NULL;
    *x = mp_cell_x(&map, cell);
    *y = mp_cell_y(&map, cell);
    return map.name;
}

size_t mp_cell_total(const MpPack *pack)
{
    return pack->sections[MP_SECTION_CELLS].count;
}

size_t mp_cell_index(const MpPack *pack, MpPlace place)
{
    const MpMapHeader *header = record(pack, MP_SECTION_MAPS, place.map);
    return header->cells.first + mp_node_cell(place.node);
}

const char *mp_ability_name(const MpPack *pack, uint32_t number)
{
    const MpAbility *abilities = pack->sections[MP_SECTION_ABILITIES].records;
    return number - 1 < pack->ability_count ? string(pack, abilities[number - 1].name) : "";
}

MpAbilities mp_ability(const MpPack *pack, const char *name)
{
    for (uint32_t i = 0; i < pack->ability_count; i++)
        if (strcmp(mp_ability_name(pack, i + 1), name) == 0)
            return (MpAbilities)1 << i;
    return 0;
}

MpAbilities mp_assumed_abilities(const MpPack *pack)
{
    const MpAbility *abilities = pack->sections[MP_SECTION_ABILITIES].records;
    MpAbilities assumed = 0;
    for (uint32_t i = 0; i < pack->ability_count; i++)
        if (abilities[i].flags & MP_ABILITY_ASSUMED)
            assumed |= (MpAbilities)1 << i;
    return assumed;
}

const char *mp_attribute(const MpMap *map, const MpObject *object, const char *key)
{
    if (!map->header)
        return NULL;
    MpRange range = object ? object->attributes : (MpRange){0, map->header->own_attributes};
    for (uint32_t i = range.first; i < range.first + range.count; i++)
        if (strcmp(map->strings + map->attributes[i].key, key) == 0)
            return map->strings + map->attributes[i].value;
    return NULL;
}

/* The first record of `map` or of a later one. */
static uint32_t first_of_map(const MpPack *pack, int section, uint32_t map)
{
    uint32_t low = 0, high = pack->sections[section].count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)record(pack, section, middle) < map)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const void *mp_records_of_map(const MpPack *pack, int section, uint32_t map, uint32_t *count)
{
    uint32_t first = first_of_map(pack, section, map);
    *count = map < pack->map_count ? first_of_map(pack, section, map + 1) - first : 0;
    return record(pack, section, first);
}

const MpPin *mp_pins(const MpPack *pack, uint32_t map, uint32_t *count)
{
    return mp_records_of_map(pack, MP_SECTION_PINS, map, count);
}
