/* Works out each walker's territory: where the ground, its axis, its leash, its patrol and its
 * NPC rules let it go. */
#include <string.h>

#include "lowering.h"
#include "patrol.h"

typedef struct TerritoryFinder {
    Lowering *lowering;
    MpMap map;
    uint8_t *masks;  /* By cell, for the walker in hand; all 0 between walkers. */
    uint32_t *found; /* The cells of its territory. */
    uint32_t count;
    uint32_t *queue;
    GHashTable *known; /* From a territory's box and masks to 1 + its index. */
    /* By `dirs`, then cell: 1 + the territory that a plain walker living there would have. */
    uint32_t *cached[MP_MASK_MOVES + 1];
} TerritoryFinder;

static bool leash_allows(WorldBox leash, int x, int y)
{
    return leash.width == 0 || (x >= leash.x && x - leash.x < leash.width && y >= leash.y &&
                                y - leash.y < leash.height);
}

static bool may_step(const TerritoryFinder *finder, const WorldObject *npc, uint32_t cell,
                     MpDir dir)
{
    const MpMap *map = &finder->map;
    const NpcRules *rules = finder->lowering->source->npc_rules;
    if (!((map->cells[cell].walks & npc->dirs) >> dir & 1) ||
        (map->cells[mp_cell_ahead(map, cell, dir)].flags & MP_CELL_NPC))
        return false;
    int x = mp_cell_x(map, cell) + mp_dx(dir), y = mp_cell_y(map, cell) + mp_dy(dir);
    return leash_allows(npc->leash, x, y) &&
           !(rules->refuses && rules->refuses(dir, npc->y - y, npc->x - x));
}

static void add_cell(TerritoryFinder *finder, uint32_t cell, uint8_t marks)
{
    if (!finder->masks[cell]) {
        finder->masks[cell] = MP_MASK_INSIDE | marks;
        finder->found[finder->count++] = cell;
    }
}

/* Marks every cell as stuck for now. */
static void flood_from_home(TerritoryFinder *finder, const WorldObject *npc, uint32_t home)
{
    add_cell(finder, home, MP_MASK_STUCK);
    for (uint32_t i = 0; i < finder->count; i++) {
        uint32_t cell = finder->found[i];
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            if (may_step(finder, npc, cell, dir)) {
                finder->masks[cell] |= (uint8_t)(1U << dir);
                add_cell(finder, mp_cell_ahead(&finder->map, cell, dir), MP_MASK_STUCK);
            }
        }
    }
}

/* Floods backwards from home, clearing the mark. */
static void clear_stuck_marks(TerritoryFinder *finder, uint32_t home)
{
    const MpMap *map = &finder->map;
    uint32_t tail = 0;
    finder->queue[tail++] = home;
    finder->masks[home] &= (uint8_t)~MP_MASK_STUCK;
    for (uint32_t head = 0; head < tail; head++) {
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t before = mp_cell_ahead(map, finder->queue[head], mp_opposite(dir));
            unsigned wanted = MP_MASK_STUCK | 1U << dir;
            if (before < map->cell_count && (finder->masks[before] & wanted) == wanted) {
                finder->masks[before] &= (uint8_t)~MP_MASK_STUCK;
                finder->queue[tail++] = before;
            }
        }
    }
}

static MpTerritory bounding_box(const TerritoryFinder *finder)
{
    uint32_t left = MP_NONE, top = MP_NONE, right = 0, bottom = 0;
    for (uint32_t i = 0; i < finder->count; i++) {
        uint32_t x = finder->found[i] % finder->map.width;
        uint32_t y = finder->found[i] / finder->map.width;
        left = MIN(left, x);
        right = MAX(right, x);
        top = MIN(top, y);
        bottom = MAX(bottom, y);
    }
    return (MpTerritory){left, top, right - left + 1, bottom - top + 1, 0};
}

/* Stores the territory in hand, unless an equal one is stored. Returns its index. */
static uint32_t store_territory(TerritoryFinder *finder)
{
    Lowering *lowering = finder->lowering;
    MpTerritory box = bounding_box(finder);
    size_t area = (size_t)box.width * box.height;
    uint8_t *bytes = g_malloc(sizeof box + area), *masks = bytes + sizeof box;
    memcpy(bytes, &box, sizeof box);
    for (uint32_t y = 0; y < box.height; y++)
        memcpy(masks + y * box.width, finder->masks + (box.y + y) * finder->map.width + box.x,
               box.width);

    g_autoptr(GBytes) key = g_bytes_new_take(bytes, sizeof box + area);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(finder->known, key));
    if (!number) {
        box.first_mask = lowering->masks->len;
        g_array_append_vals(lowering->masks, masks, (guint)area);
        g_array_append_val(lowering->territories, box);
        number = lowering->territories->len;
        g_hash_table_insert(finder->known, g_bytes_ref(key), GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static void forget_territory(TerritoryFinder *finder)
{
    while (finder->count > 0)
        finder->masks[finder->found[--finder->count]] = 0;
}

/* Free walkers who can reach each other's homes have one territory, so a crowd costs one flood. */
static uint32_t wanderer_territory(TerritoryFinder *finder, const WorldObject *npc, uint32_t home)
{
    uint32_t *cached = NULL;
    if (!finder->lowering->source->npc_rules->refuses && npc->leash.width == 0) {
        if (!finder->cached[npc->dirs])
            finder->cached[npc->dirs] = g_new0(uint32_t, finder->map.cell_count);
        cached = finder->cached[npc->dirs];
    }
    if (cached && cached[home])
        return cached[home] - 1;

    flood_from_home(finder, npc, home);
    clear_stuck_marks(finder, home);
    uint32_t territory = store_territory(finder);
    for (uint32_t i = 0; cached && i < finder->count; i++)
        if (!(finder->masks[finder->found[i]] & MP_MASK_STUCK))
            cached[finder->found[i]] = territory + 1;
    forget_territory(finder);
    return territory;
}

/* The cells and moves of a patrol, up to the first step that it can never make. */
static uint32_t patrol_territory(TerritoryFinder *finder, const WorldObject *npc, uint32_t cell,
                                 const char *steps)
{
    add_cell(finder, cell, 0);
    for (; *steps; steps++) {
        MpDir dir = mp_dir_from_letter(*steps);
        if (dir == MP_NO_DIR)
            continue;
        if (!may_step(finder, npc, cell, dir))
            break;
        finder->masks[cell] |= (uint8_t)(1U << dir);
        cell = mp_cell_ahead(&finder->map, cell, dir);
        add_cell(finder, cell, 0);
    }
    uint32_t territory = store_territory(finder);
    forget_territory(finder);
    return territory;
}

static MpWalker make_walker(TerritoryFinder *finder, uint32_t object, uint32_t home)
{
    Lowering *lowering = finder->lowering;
    const WorldObject *npc = world_object(lowering->source, object);
    uint32_t flags = lowering->source->npc_rules->walker_flags;
    if (!npc->patrol)
        return (MpWalker){object, wanderer_territory(finder, npc, home), home, flags};

    g_autofree char *steps = patrol_steps(&finder->map, npc);
    uint32_t attribute = lowering_object(lowering, object)->attributes.first;
    g_array_index(lowering->attributes, MpAttribute, attribute).value =
        string_table_add(&lowering->strings, steps);
    return (MpWalker){object, patrol_territory(finder, npc, home, steps), home,
                      flags | (*steps ? MP_WALKER_PATROLS : 0)};
}

void lowering_add_walkers(Lowering *lowering)
{
    TerritoryFinder finder = {.lowering = lowering, .map = lowering_view(lowering)};
    G_GNUC_UNUSED g_autofree uint8_t *masks = finder.masks = g_new0(uint8_t, finder.map.cell_count);
    G_GNUC_UNUSED g_autofree uint32_t *found = finder.found =
        g_new(uint32_t, finder.map.cell_count);
    G_GNUC_UNUSED g_autofree uint32_t *queue = finder.queue =
        g_new(uint32_t, finder.map.cell_count);
    G_GNUC_UNUSED g_autoptr(GHashTable) known = finder.known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    for (uint32_t i = 0; i < finder.map.object_count; i++) {
        const MpObject *npc = &finder.map.objects[i];
        uint32_t home = mp_cell_at(&finder.map, npc->x, npc->y);
        if (npc->kind != MP_OBJECT_NPC || !npc->dirs || home == MP_NONE)
            continue;
        MpWalker walker = make_walker(&finder, i, home);
        g_array_append_val(lowering->walkers, walker);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(finder.cached); i++)
        g_free(finder.cached[i]);
}
