/* Lowers maps in parallel, links them, and merges them in order into one pack. */
#include "pack_writer.h"

#include "link.h"
#include "parallel.h"
#include "story_records.h"
#include "text.h"

typedef struct Packer {
    const Linker *linker;
    Lowering *maps;
    StringTable strings;
    GArray *sections[MP_SECTION_SLOTS];
} Packer;

static void lower_map(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    Packer *packer = context;
    lowering_run(&packer->maps[index], packer->linker, (uint32_t)index,
                 world_map(packer->linker->world, (uint32_t)index));
}

static MpRange append(Packer *packer, int section, const void *records, guint count, size_t size)
{
    if (!packer->sections[section])
        packer->sections[section] = g_array_new(FALSE, FALSE, (guint)size);
    MpRange range = {packer->sections[section]->len, count};
    g_array_append_vals(packer->sections[section], records, count);
    return range;
}

static MpRange append_all(Packer *packer, int section, GArray *records)
{
    return append(packer, section, records->data, records->len, g_array_get_element_size(records));
}

/* Turns an offset into the map's own strings into one into the pack's. */
static void move_string(Packer *packer, const Lowering *map, uint32_t *offset)
{
    *offset = string_table_add(&packer->strings, map->strings.bytes->str + *offset);
}

static void move_strings(Packer *packer, Lowering *map)
{
    uint32_t *own[] = {&map->header.name, &map->header.group, &map->header.music,
                       &map->header.rules, &map->header.npc_rules};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        move_string(packer, map, own[i]);
    for (guint i = 0; i < map->edges->len; i++)
        move_string(packer, map, &g_array_index(map->edges, MpEdge, i).presses);
    for (guint i = 0; i < map->objects->len; i++) {
        move_string(packer, map, &g_array_index(map->objects, MpObject, i).name);
        move_string(packer, map, &g_array_index(map->objects, MpObject, i).to_name);
    }
    for (guint i = 0; i < map->attributes->len; i++) {
        move_string(packer, map, &g_array_index(map->attributes, MpAttribute, i).key);
        move_string(packer, map, &g_array_index(map->attributes, MpAttribute, i).value);
    }
    for (guint i = 0; i < map->encounters->len; i++) {
        move_string(packer, map, &g_array_index(map->encounters, MpEncounter, i).terrain);
        move_string(packer, map, &g_array_index(map->encounters, MpEncounter, i).species);
    }
}

static void append_map(Packer *packer, Lowering *map)
{
    MpMapHeader *header = &map->header;
    move_strings(packer, map);
    header->cells = append(packer, MP_SECTION_CELLS, map->cells, header->width * header->height,
                           sizeof(MpCell));
    header->edges = append_all(packer, MP_SECTION_EDGES, map->edges);
    header->entries = append_all(packer, MP_SECTION_ENTRIES, map->entries);
    header->objects = append_all(packer, MP_SECTION_OBJECTS, map->objects);
    header->walkers = append_all(packer, MP_SECTION_WALKERS, map->walkers);
    header->territories = append_all(packer, MP_SECTION_TERRITORIES, map->territories);
    header->masks = append_all(packer, MP_SECTION_MASKS, map->masks);
    header->connections = append_all(packer, MP_SECTION_CONNECTIONS, map->connections);
    header->attributes = append_all(packer, MP_SECTION_ATTRIBUTES, map->attributes);
    header->encounters = append_all(packer, MP_SECTION_ENCOUNTERS, map->encounters);
    append(packer, MP_SECTION_MAPS, header, 1, sizeof *header);
}

static void append_abilities(Packer *packer)
{
    const Linker *linker = packer->linker;
    for (guint i = 0; i < linker->abilities->len; i++) {
        const char *name = linker->abilities->pdata[i];
        bool assumed = linker->options.assume_all ||
                       (linker->options.assumed &&
                        g_ptr_array_find((GPtrArray *)linker->options.assumed, name, NULL));
        MpAbility ability = {string_table_add(&packer->strings, name),
                             assumed ? MP_ABILITY_ASSUMED : 0};
        append(packer, MP_SECTION_ABILITIES, &ability, 1, sizeof ability);
    }
}

GBytes *pack_write(const MpSection sections[MP_SECTION_SLOTS], Diags *diags)
{
    size_t size = mp_write(sections, NULL, 0);
    if (size == 0) {
        diag_error(diags, (Loc){0}, "limit", "the world is past the pack size limit of 4 GiB");
        return NULL;
    }
    void *bytes = g_malloc(size);
    mp_write(sections, bytes, size);
    return g_bytes_new_take(bytes, size);
}

GBytes *pack_compile(const Linker *linker, int jobs, Diags *diags)
{
    uint32_t count = linker->world->maps->len;
    g_autofree Lowering *maps = g_new(Lowering, count);
    Packer packer = {.linker = linker, .maps = maps};
    parallel_for(count, jobs, lower_map, &packer, NULL);
    link_maps(maps, count);

    string_table_init(&packer.strings);
    append_abilities(&packer);
    for (uint32_t i = 0; i < count; i++) {
        append_map(&packer, &maps[i]);
        lowering_clear(&maps[i]);
    }

    bool sound = story_records_add(linker, &packer.strings, packer.sections, diags);

    MpSection sections[MP_SECTION_SLOTS] = {
        [MP_SECTION_STRINGS] = {packer.strings.bytes->str, (uint32_t)packer.strings.bytes->len}};
    for (int id = 0; id < MP_SECTION_SLOTS; id++)
        if (packer.sections[id])
            sections[id] = (MpSection){packer.sections[id]->data, packer.sections[id]->len};
    GBytes *pack = sound ? pack_write(sections, diags) : NULL;

    for (int id = 0; id < MP_SECTION_SLOTS; id++)
        g_clear_pointer(&packer.sections[id], g_array_unref);
    string_table_clear(&packer.strings);
    return pack;
}
