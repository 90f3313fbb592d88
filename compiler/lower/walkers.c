/* Works out each walker's territory: where the ground, its axis and its NPC rules let it go. */
#include <string.h>

#include "lowering.h"

typedef struct Surveyor {
    Lowering *lowering;
    MpMap map;
    uint8_t *masks;  /* By cell, for the walker in hand; all 0 between walkers. */
    uint32_t *found; /* The cells of its territory. */
    uint32_t count;
    uint32_t *queue;
    GHashTable *known; /* From a territory's box and masks to 1 + its index. */
    /* By `dirs`, then cell: 1 + the territory that a plain walker living there would have. */
    uint32_t *settled[MP_MASK_MOVES + 1];
} Surveyor;

/* Floods from home, marking every cell as stuck for now. */
static void explore(Surveyor *surveyor, const MpObject *npc, uint32_t home)
{
    const MpMap *map = &surveyor->map;
    const NpcRules *rules = surveyor->lowering->source->npc_rules;
    surveyor->found[0] = home;
    surveyor->count = 1;
    surveyor->masks[home] = MP_MASK_INSIDE | MP_MASK_STUCK;
    for (uint32_t i = 0; i < surveyor->count; i++) {
        uint32_t cell = surveyor->found[i];
        int up = npc->y - mp_cell_y(map, cell), left = npc->x - mp_cell_x(map, cell);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_ahead(map, cell, dir);
            if (!((map->cells[cell].walks & npc->dirs) >> dir & 1) ||
                (map->cells[next].flags & MP_CELL_NPC) ||
                (rules->refuses && rules->refuses(dir, up - mp_dy(dir), left - mp_dx(dir))))
                continue;
            surveyor->masks[cell] |= (uint8_t)(1U << dir);
            if (!surveyor->masks[next]) {
                surveyor->masks[next] = MP_MASK_INSIDE | MP_MASK_STUCK;
                surveyor->found[surveyor->count++] = next;
            }
        }
    }
}

/* Floods backwards from home, clearing the mark. */
static void unstick(Surveyor *surveyor, uint32_t home)
{
    const MpMap *map = &surveyor->map;
    uint32_t tail = 0;
    surveyor->queue[tail++] = home;
    surveyor->masks[home] &= (uint8_t)~MP_MASK_STUCK;
    for (uint32_t head = 0; head < tail; head++) {
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t before = mp_cell_ahead(map, surveyor->queue[head], mp_opposite(dir));
            unsigned wanted = MP_MASK_STUCK | 1U << dir;
            if (before < map->cell_count && (surveyor->masks[before] & wanted) == wanted) {
                surveyor->masks[before] &= (uint8_t)~MP_MASK_STUCK;
                surveyor->queue[tail++] = before;
            }
        }
    }
}

static MpTerritory bounding_box(const Surveyor *surveyor)
{
    uint32_t left = MP_NONE, top = MP_NONE, right = 0, bottom = 0;
    for (uint32_t i = 0; i < surveyor->count; i++) {
        uint32_t x = surveyor->found[i] % surveyor->map.width;
        uint32_t y = surveyor->found[i] / surveyor->map.width;
        left = MIN(left, x);
        right = MAX(right, x);
        top = MIN(top, y);
        bottom = MAX(bottom, y);
    }
    return (MpTerritory){left, top, right - left + 1, bottom - top + 1, 0};
}

/* Stores the territory in hand, unless an equal one is stored. Returns its index. */
static uint32_t store(Surveyor *surveyor)
{
    Lowering *lowering = surveyor->lowering;
    MpTerritory box = bounding_box(surveyor);
    size_t area = (size_t)box.width * box.height;
    uint8_t *bytes = g_malloc(sizeof box + area), *masks = bytes + sizeof box;
    memcpy(bytes, &box, sizeof box);
    for (uint32_t y = 0; y < box.height; y++)
        memcpy(masks + y * box.width, surveyor->masks + (box.y + y) * surveyor->map.width + box.x,
               box.width);

    g_autoptr(GBytes) key = g_bytes_new_take(bytes, sizeof box + area);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(surveyor->known, key));
    if (!number) {
        box.first_mask = lowering->masks->len;
        g_array_append_vals(lowering->masks, masks, (guint)area);
        g_array_append_val(lowering->territories, box);
        number = lowering->territories->len;
        g_hash_table_insert(surveyor->known, g_bytes_ref(key), GUINT_TO_POINTER(number));
    }
    return number - 1;
}

/* Plain walkers who can reach each other's homes have one territory, so a crowd costs one flood. */
static uint32_t territory_of(Surveyor *surveyor, const MpObject *npc, uint32_t home)
{
    uint32_t **settled = &surveyor->settled[npc->dirs];
    if (!*settled && !surveyor->lowering->source->npc_rules->refuses)
        *settled = g_new0(uint32_t, surveyor->map.cell_count);
    if (*settled && (*settled)[home])
        return (*settled)[home] - 1;

    explore(surveyor, npc, home);
    unstick(surveyor, home);
    uint32_t territory = store(surveyor);
    for (uint32_t i = 0; i < surveyor->count; i++) {
        uint32_t cell = surveyor->found[i];
        if (*settled && !(surveyor->masks[cell] & MP_MASK_STUCK))
            (*settled)[cell] = territory + 1;
        surveyor->masks[cell] = 0;
    }
    return territory;
}

void rules_lower_walkers(Lowering *lowering)
{
    Surveyor surveyor = {.lowering = lowering, .map = lowering_view(lowering)};
    g_autofree uint8_t *masks = surveyor.masks = g_new0(uint8_t, surveyor.map.cell_count);
    g_autofree uint32_t *found = surveyor.found = g_new(uint32_t, surveyor.map.cell_count);
    g_autofree uint32_t *queue = surveyor.queue = g_new(uint32_t, surveyor.map.cell_count);
    g_autoptr(GHashTable) known = surveyor.known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    for (uint32_t i = 0; i < surveyor.map.object_count; i++) {
        const MpObject *npc = &surveyor.map.objects[i];
        uint32_t home = mp_cell_at(&surveyor.map, npc->x, npc->y);
        if (npc->kind != MP_OBJECT_NPC || !npc->dirs || home == MP_NONE)
            continue;
        MpWalker walker = {i, territory_of(&surveyor, npc, home), home,
                           lowering->source->npc_rules->walker_flags};
        g_array_append_val(lowering->walkers, walker);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(surveyor.settled); i++)
        g_free(surveyor.settled[i]);
}
