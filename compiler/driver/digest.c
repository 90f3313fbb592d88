/* An edit to one map moves the strings and records of all later ones in the pack, so offsets are
 * left out here, and what they point at is put in. */
#include "digest.h"

#include <string.h>

static GChecksum *begin(void)
{
    return g_checksum_new(G_CHECKSUM_MD5);
}

static Digest end(GChecksum *sum)
{
    Digest digest;
    size_t size = sizeof digest.bytes;
    g_checksum_get_digest(sum, digest.bytes, &size);
    g_checksum_free(sum);
    return digest;
}

static void add(GChecksum *sum, const void *bytes, size_t size)
{
    g_checksum_update(sum, (const guchar *)&size, sizeof size);
    g_checksum_update(sum, bytes, (gssize)size);
}

static void add_text(GChecksum *sum, const char *text)
{
    add(sum, text, text ? strlen(text) : 0);
}

static void add_array(GChecksum *sum, GArray *array)
{
    add(sum, array->data, array->len * g_array_get_element_size(array));
}

/* Adds a string, and clears its offset in the copy of a record. */
static void take_string(GChecksum *sum, const MpMap *map, uint32_t *offset)
{
    add_text(sum, map->strings + *offset);
    *offset = 0;
}

static void add_header(GChecksum *sum, const MpMap *map)
{
    MpMapHeader header = *map->header;
    uint32_t *strings[] = {&header.name, &header.group, &header.music, &header.rules,
                           &header.npc_rules};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        take_string(sum, map, strings[i]);
    add(sum, &header, offsetof(MpMapHeader, cells));
}

static void add_records_with_strings(GChecksum *sum, const MpMap *map)
{
    for (uint32_t i = 0; i < map->edge_count; i++) {
        MpEdge edge = map->edges[i];
        take_string(sum, map, &edge.presses);
        add(sum, &edge, sizeof edge);
    }
    for (uint32_t i = 0; i < map->object_count; i++) {
        MpObject object = map->objects[i];
        take_string(sum, map, &object.name);
        take_string(sum, map, &object.to_name);
        add(sum, &object, sizeof object);
    }
    for (uint32_t i = 0; i < map->attribute_count; i++) {
        MpAttribute attribute = map->attributes[i];
        take_string(sum, map, &attribute.key);
        take_string(sum, map, &attribute.value);
        add(sum, &attribute, sizeof attribute);
    }
    for (uint32_t i = 0; i < map->encounter_count; i++) {
        MpEncounter encounter = map->encounters[i];
        take_string(sum, map, &encounter.terrain);
        take_string(sum, map, &encounter.species);
        add(sum, &encounter, sizeof encounter);
    }
}

Digest digest_names(const Game *game)
{
    GChecksum *sum = begin();
    add_text(sum, game->title);
    add(sum, &game->player.abilities, sizeof game->player.abilities);
    for (uint32_t number = 1; number <= game->pack.ability_count; number++)
        add_text(sum, mp_ability_name(&game->pack, number));
    for (uint32_t i = 0; i < game->pack.map_count; i++)
        add_text(sum, mp_map(&game->pack, i).name);
    return end(sum);
}

Digest digest_map(const Game *game, uint32_t index, Digest names)
{
    MpMap map = mp_map(&game->pack, index);
    GChecksum *sum = begin();
    add(sum, &names, sizeof names);
    add_header(sum, &map);
    add(sum, map.cells, map.cell_count * sizeof *map.cells);
    add(sum, map.entries, map.entry_count * sizeof *map.entries);
    add(sum, map.walkers, map.walker_count * sizeof *map.walkers);
    add(sum, map.territories, map.territory_count * sizeof *map.territories);
    add(sum, map.masks, map.header->masks.count);
    add(sum, map.connections, map.connection_count * sizeof *map.connections);
    add_records_with_strings(sum, &map);
    return end(sum);
}

Digest digest_report(const MapReport *report)
{
    GChecksum *sum = begin();
    const size_t whole[] = {report->checked, report->verdict, report->accepted};
    add(sum, whole, sizeof whole);
    add_array(sum, report->pins);
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = finding_at(report, i);
        const uint32_t numbers[] = {finding->code,        finding->severity, finding->cell,
                                    finding->player_cell, finding->fix.kind, finding->fix.cell};
        add(sum, numbers, sizeof numbers);
        add_array(sum, finding->cells);
        add_array(sum, finding->actors);
        add_text(sum, finding->message);
        add_text(sum, finding->fix.text);
    }
    return end(sum);
}

Digest digest_paths(const GPtrArray *paths)
{
    GChecksum *sum = begin();
    for (guint i = 0; i < paths->len; i++)
        add_text(sum, paths->pdata[i]);
    return end(sum);
}

Digest digest_extend(Digest digest, const void *bytes, size_t size)
{
    GChecksum *sum = begin();
    add(sum, &digest, sizeof digest);
    add(sum, bytes, size);
    return end(sum);
}

bool digest_equal(Digest a, Digest b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}
