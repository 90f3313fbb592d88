/* Checks every record once, so that steps and searches can index without checking. */
#include <string.h>

#include "mp_layout.h"

static bool fits(MpRange range, uint32_t count)
{
    return (uint64_t)range.first + range.count <= count;
}

static bool is_string(const MpPack *pack, uint32_t offset)
{
    return offset < pack->sections[MP_SECTION_STRINGS].count;
}

static bool is_dir_or_none(uint8_t dir)
{
    return dir <= MP_RIGHT || dir == MP_NO_DIR;
}

/* Bit dir: that way from x, y leaves a box of this size. */
static unsigned ways_off(uint32_t x, uint32_t y, uint32_t width, uint32_t height)
{
    return (unsigned)((y == 0) << MP_UP | (y + 1 == height) << MP_DOWN | (x == 0) << MP_LEFT |
                      (x + 1 == width) << MP_RIGHT);
}

/* Each map's ranges must follow the previous map's, which keeps the whole check linear. */
static bool header_is_sound(const MpPack *pack, const MpMapHeader *header, uint32_t *used)
{
    const MpRange ranges[] = {header->cells,     header->edges,       header->entries,
                              header->objects,   header->walkers,     header->territories,
                              header->masks,     header->connections, header->attributes,
                              header->encounters};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        size_t section = MP_SECTION_CELLS + i;
        if (ranges[i].first < used[section] || !fits(ranges[i], pack->sections[section].count))
            return false;
        used[section] = ranges[i].first + ranges[i].count;
    }
    return header->width - 1 < MP_MAX_SIDE && header->height - 1 < MP_MAX_SIDE &&
           header->cells.count == header->width * header->height &&
           header->cells.count <= MP_MAX_CELLS &&
           header->own_attributes <= header->attributes.count && is_string(pack, header->name) &&
           is_string(pack, header->group) && is_string(pack, header->music) &&
           is_string(pack, header->rules) && is_string(pack, header->npc_rules);
}

static bool diagonals_stay_on_map(const MpCell *cell, unsigned ways_off_map)
{
    unsigned diagonals = (cell->diagonals | cell->diagonals >> 4) << MP_UP_LEFT;
    for (MpDir dir = MP_UP_LEFT; dir <= MP_DOWN_LEFT; dir++) {
        unsigned parts = 1U << mp_dir_towards(mp_dx(dir), 0) | 1U << mp_dir_towards(0, mp_dy(dir));
        if ((diagonals >> dir & 1) && (parts & ways_off_map))
            return false;
    }
    return true;
}

static bool cells_are_sound(const MpPack *pack, const MpMap *map)
{
    const MpCell *cell = map->cells;
    bool wraps = map->header->flags & MP_MAP_WRAPS;
    for (uint32_t y = 0; y < map->height; y++) {
        for (uint32_t x = 0; x < map->width; x++, cell++) {
            unsigned off = ways_off(x, y, map->width, map->height);
            if ((cell->steps & off * 0x1111) || (cell->walks & ((wraps ? 0 : off) | 0xF0)) ||
                cell->needs > pack->ability_count || cell->dir > MP_RIGHT ||
                (off && cell->diagonals && !diagonals_stay_on_map(cell, off)))
                return false;
        }
    }
    return true;
}

static bool is_node(const MpPack *pack, uint32_t map, MpNode node)
{
    const MpMapHeader *headers = pack->sections[MP_SECTION_MAPS].records;
    return map < pack->map_count && mp_node_cell(node) < headers[map].cells.count;
}

static bool edge_is_sound(const MpPack *pack, const MpMap *map, const MpEdge *edge)
{
    if (!is_node(pack, map->index, edge->from) || !is_node(pack, map->index, edge->via) ||
        (edge->to_map != MP_NONE && !is_node(pack, edge->to_map, edge->to)) ||
        (edge->object != MP_NONE && edge->object >= map->object_count) ||
        !is_string(pack, edge->presses) || edge->needs > pack->ability_count)
        return false;
    if (edge->dir == MP_NO_DIR)
        return edge->span == 0 && map->strings[edge->presses] != '\0';
    if (edge->kind == MP_EDGE_LINK || edge->dir > MP_DOWN_LEFT)
        return false;

    uint32_t from = mp_node_cell(edge->from);
    uint32_t end = mp_cell_at(map, mp_cell_x(map, from) + mp_dx((MpDir)edge->dir) * edge->span,
                              mp_cell_y(map, from) + mp_dy((MpDir)edge->dir) * edge->span);
    return end != MP_NONE;
}

static bool edges_are_sound(const MpPack *pack, const MpMap *map)
{
    for (uint32_t i = 0; i < map->edge_count; i++) {
        const MpEdge *edge = &map->edges[i];
        if (!edge_is_sound(pack, map, edge))
            return false;
        if (i > 0 && (edge[-1].from > edge->from ||
                      (edge[-1].from == edge->from && edge[-1].dir > edge->dir)))
            return false;
    }
    for (uint32_t i = 0; i < map->entry_count; i++)
        if (!is_node(pack, map->index, map->entries[i].node) ||
            map->entries[i].needs > pack->ability_count)
            return false;
    for (uint32_t i = 0; i < map->connection_count; i++)
        if (map->connections[i].side > MP_RIGHT || map->connections[i].to_map >= pack->map_count)
            return false;
    return true;
}

static bool objects_are_sound(const MpPack *pack, const MpMap *map)
{
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        if (!is_string(pack, object->name) || !is_string(pack, object->to_name) ||
            (object->to_map != MP_NONE && object->to_map >= pack->map_count) ||
            !fits(object->attributes, map->attribute_count) || !is_dir_or_none(object->facing) ||
            object->dirs > MP_MASK_MOVES)
            return false;
    }
    for (uint32_t i = 0; i < map->attribute_count; i++)
        if (!is_string(pack, map->attributes[i].key) || !is_string(pack, map->attributes[i].value))
            return false;
    for (uint32_t i = 0; i < map->encounter_count; i++)
        if (!is_string(pack, map->encounters[i].terrain) ||
            !is_string(pack, map->encounters[i].species))
            return false;
    return true;
}

/* Moves start and end inside the territory. */
static bool masks_are_sound(const MpMap *map, const MpTerritory *box)
{
    const uint8_t *mask = map->masks + box->first_mask;
    for (uint32_t y = 0; y < box->height; y++) {
        for (uint32_t x = 0; x < box->width; x++, mask++) {
            if (*mask && !(*mask & MP_MASK_INSIDE))
                return false;
            unsigned off = *mask & ways_off(x, y, box->width, box->height);
            uint32_t cell = (box->y + y) * map->width + box->x + x;
            for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
                /* Only round the side of a map that wraps can a step off the box be sound. */
                if (off >> dir & 1
                        ? !mp_territory_mask(map, box, mp_cell_beside(map, cell, dir))
                        : (*mask >> dir & 1) && !mask[mp_dy(dir) * (int)box->width + mp_dx(dir)])
                    return false;
            }
        }
    }
    return true;
}

/* Letters, perhaps with a space among them but not at either end. Those that repeat must
 * lead back to where they began. */
static bool patrol_is_sound(const char *patrol)
{
    if (!patrol)
        return false;
    size_t length = strspn(patrol, "UDLR");
    if (length > 0 && patrol[length] == ' ') {
        patrol += length + 1;
        length = strspn(patrol, "UDLR");
    }
    int64_t dx = 0, dy = 0;
    for (size_t i = 0; i < length; i++) {
        dx += mp_dx(mp_dir_from_letter(patrol[i]));
        dy += mp_dy(mp_dir_from_letter(patrol[i]));
    }
    return length > 0 && patrol[length] == '\0' && dx == 0 && dy == 0;
}

static bool walkers_are_sound(const MpMap *map)
{
    uint32_t used = 0;
    for (uint32_t i = 0; i < map->territory_count; i++) {
        const MpTerritory *box = &map->territories[i];
        MpRange masks = {box->first_mask, box->width * box->height};
        if (!fits((MpRange){box->x, box->width}, map->width) ||
            !fits((MpRange){box->y, box->height}, map->height) || masks.first < used ||
            !fits(masks, map->header->masks.count) || !masks_are_sound(map, box))
            return false;
        used = masks.first + masks.count;
    }
    for (uint32_t i = 0; i < map->walker_count; i++) {
        const MpWalker *walker = &map->walkers[i];
        if (walker->object >= map->object_count || walker->territory >= map->territory_count ||
            walker->home >= map->cell_count ||
            !mp_territory_mask(map, &map->territories[walker->territory], walker->home) ||
            ((walker->flags & MP_WALKER_PATROLS) && !patrol_is_sound(mp_patrol(map, walker))))
            return false;
    }
    return true;
}

static bool pins_are_sound(const MpPack *pack)
{
    const MpMapHeader *headers = pack->sections[MP_SECTION_MAPS].records;
    const MpPin *pins = pack->sections[MP_SECTION_PINS].records;
    for (uint32_t i = 0; i < pack->sections[MP_SECTION_PINS].count; i++) {
        const MpPin *pin = &pins[i];
        if (pin->map >= pack->map_count || pin->cell >= headers[pin->map].cells.count ||
            (pin->walker != MP_NONE && pin->walker >= headers[pin->map].walkers.count) ||
            (i > 0 && pin[-1].map > pin->map))
            return false;
    }
    return true;
}

bool mp_records_are_sound(const MpPack *pack)
{
    const MpSection *strings = &pack->sections[MP_SECTION_STRINGS];
    const char *text = strings->records;
    if (strings->count == 0 || text[0] != '\0' || text[strings->count - 1] != '\0' ||
        pack->ability_count > MP_MAX_ABILITIES)
        return false;

    const MpAbility *abilities = pack->sections[MP_SECTION_ABILITIES].records;
    for (uint32_t i = 0; i < pack->ability_count; i++)
        if (!is_string(pack, abilities[i].name))
            return false;

    const MpMapHeader *headers = pack->sections[MP_SECTION_MAPS].records;
    uint32_t used[MP_KNOWN_SECTIONS] = {0};
    for (uint32_t i = 0; i < pack->map_count; i++)
        if (!header_is_sound(pack, &headers[i], used))
            return false;

    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        if (!cells_are_sound(pack, &map) || !edges_are_sound(pack, &map) ||
            !objects_are_sound(pack, &map) || !walkers_are_sound(&map))
            return false;
    }
    return pins_are_sound(pack) && mp_story_is_sound(pack);
}
