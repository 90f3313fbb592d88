/* Lowers maps in parallel, links them, and merges them in order into one pack. */
#include "pack_writer.h"

#include "link.h"
#include "os.h"
#include "parallel.h"
#include "story_records.h"
#include "text.h"

typedef struct Packer {
    const Linker *linker;
    Lowering *maps;
    MpCell *cells;         /* Of every map. They are most of a pack, and so are never copied. */
    uint32_t *first_cells; /* By map, and one more. */
    StringTable strings;
    GArray *sections[MP_SECTION_SLOTS];
} Packer;

static void lower_map(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    Packer *packer = context;
    lowering_run(&packer->maps[index], packer->linker, (uint32_t)index,
                 world_map(packer->linker->world, (uint32_t)index),
                 packer->cells + packer->first_cells[index]);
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
    header->cells = (MpRange){packer->first_cells[map->index], header->width * header->height};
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

static void *refuse_size(Diags *diags)
{
    diag_error(diags, (Loc){0}, "limit", "the world is past the pack size limit of 4 GiB");
    return NULL;
}

GBytes *pack_write(const MpSection sections[MP_SECTION_SLOTS], Diags *diags)
{
    size_t size = mp_write(sections, NULL, 0);
    if (size == 0)
        return refuse_size(diags);
    void *bytes = g_malloc(size);
    mp_write(sections, bytes, size);
    return g_bytes_new_take(bytes, size);
}

/* By map, and one more. NULL if the cells alone are too many for a pack. */
static uint32_t *find_first_cells(const World *world)
{
    g_autofree uint32_t *first = g_new0(uint32_t, world->maps->len + 1);
    for (uint32_t i = 0; i < world->maps->len; i++) {
        first[i + 1] =
            first[i] + (uint32_t)(world_map(world, i)->width * world_map(world, i)->height);
        if (first[i + 1] > UINT32_MAX / sizeof(MpCell))
            return NULL;
    }
    return g_steal_pointer(&first);
}

/* Hands the packer's records over to `pack`. Returns their memory. */
static GPtrArray *hand_over(Packer *packer, MpPack *pack)
{
    GString *strings = packer->strings.bytes;
    uint32_t map_count = packer->linker->world->maps->len;
    append(packer, MP_SECTION_STRINGS, strings->str, (guint)strings->len, 1);
    *pack = (MpPack){.map_count = map_count, .ability_count = packer->linker->abilities->len};
    GPtrArray *memory = g_ptr_array_new_with_free_func(g_free);
    for (int id = 0; id < MP_SECTION_SLOTS; id++) {
        uint32_t count = packer->sections[id] ? packer->sections[id]->len : 0;
        void *records = packer->sections[id] ? g_array_free(packer->sections[id], FALSE) : NULL;
        if (id == MP_SECTION_CELLS) {
            count = packer->first_cells[map_count];
            records = packer->cells;
        }
        records = records ? records : g_malloc(1); /* An empty section has an address too. */
        pack->sections[id] = (MpSection){records, count};
        g_ptr_array_add(memory, records);
    }
    return memory;
}

GPtrArray *pack_compile(const Linker *linker, int jobs, MpPack *pack, Diags *diags)
{
    uint32_t count = linker->world->maps->len;
    g_autofree uint32_t *first_cells = find_first_cells(linker->world);
    if (!first_cells)
        return refuse_size(diags);
    g_autofree Lowering *maps = g_new(Lowering, count);
    Packer packer = {linker, maps, g_new(MpCell, first_cells[count]), .first_cells = first_cells};
    os_will_fill(packer.cells, first_cells[count] * sizeof(MpCell));
    parallel_for(count, jobs, lower_map, &packer, NULL);
    link_maps(maps, count);

    string_table_init(&packer.strings, true);
    append_abilities(&packer);
    for (uint32_t i = 0; i < count; i++) {
        append_map(&packer, &maps[i]);
        lowering_clear(&maps[i]);
    }

    bool sound = story_records_add(linker, &packer.strings, packer.sections, diags);
    g_autoptr(GPtrArray) memory = hand_over(&packer, pack);
    string_table_clear(&packer.strings);
    return sound ? g_steal_pointer(&memory) : NULL;
}
