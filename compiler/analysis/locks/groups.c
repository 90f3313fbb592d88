/* Numbers each set of classes once, as it is met. */
#include "groups.h"

enum {
    MOVES_KNOWN = 1 << 7
};

void groups_init(WalkerGroups *groups, const Crowd *crowd)
{
    *groups = (WalkerGroups){
        crowd, g_array_new(FALSE, FALSE, sizeof(WalkerGroup)),
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), 1),
        g_new0(uint32_t, crowd->map->cell_count)};
    for (uint32_t i = 0; i < crowd->classes->len; i++) {
        const WalkerClass *walker_class = crowd_class(crowd, i);
        WalkerGroup alone = {walker_class, 1, &crowd->class_of[class_member(walker_class, 0)],
                             (uint64_t)1 << i % 64, NULL};
        g_array_append_val(groups->all, alone);
    }
}

void groups_clear(WalkerGroups *groups)
{
    for (guint i = 0; i < groups->all->len; i++)
        g_free(groups_at(groups, i)->common_moves);
    g_array_unref(groups->all);
    g_hash_table_unref(groups->numbers);
    g_array_unref(groups->lists);
    g_free(groups->list_at);
}

static uint32_t number_of(WalkerGroups *groups, const GArray *classes)
{
    uint32_t first = g_array_index(classes, uint32_t, 0);
    if (classes->len == 1)
        return first;
    g_autoptr(GBytes) key = g_bytes_new(classes->data, classes->len * sizeof first);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(groups->numbers, key));
    if (number)
        return number;
    const WalkerClass *walker_class = crowd_class(groups->crowd, first);
    const MpTerritory *box = &groups->crowd->map->territories[walker_class->rules->territory];
    WalkerGroup group = {walker_class, classes->len, g_bytes_get_data(key, NULL), 0,
                         g_new0(uint8_t, (size_t)box->width * box->height)};
    for (uint32_t i = 0; i < group.count; i++)
        group.filter |= (uint64_t)1 << group.classes[i] % 64;
    number = g_array_append_val(groups->all, group)->len - 1;
    g_hash_table_insert(groups->numbers, g_steal_pointer(&key), GUINT_TO_POINTER(number));
    return number;
}

static unsigned class_mask(const Crowd *crowd, uint32_t walker_class, uint32_t cell)
{
    uint32_t territory = crowd_class(crowd, walker_class)->rules->territory;
    return mp_territory_mask(crowd->map, &crowd->map->territories[territory], cell);
}

static bool are_alike_on(const Crowd *crowd, uint32_t a, uint32_t b, uint32_t cell)
{
    const WalkerClass *left = crowd_class(crowd, a), *right = crowd_class(crowd, b);
    /* The proof must know just where these are: see cover_stopper. */
    bool unique = left->patrol || left->stops_slides || right->stops_slides;
    return a == b || (!unique && left->rules->flags == right->rules->flags &&
                      class_mask(crowd, a, cell) == class_mask(crowd, b, cell));
}

static void list_groups_on(WalkerGroups *groups, uint32_t cell)
{
    const Crowd *crowd = groups->crowd;
    const uint32_t *classes = &crowd->classes_by_cell[crowd->classes_on[cell].first];
    uint32_t count = crowd->classes_on[cell].end - crowd->classes_on[cell].first;
    uint32_t at = groups->list_at[cell] = groups->lists->len;
    if (count <= 1) { /* A class is its own group. */
        g_array_append_vals(groups->lists, (uint32_t[]){count, count ? *classes : 0}, 1 + count);
        return;
    }
    g_array_set_size(groups->lists, at + 1);
    g_autofree bool *listed = g_new0(bool, count);
    g_autoptr(GArray) alike = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        if (listed[i])
            continue;
        g_array_set_size(alike, 0);
        for (uint32_t j = i; j < count; j++) {
            if (!listed[j] && are_alike_on(crowd, classes[i], classes[j], cell)) {
                listed[j] = true;
                g_array_append_val(alike, classes[j]);
            }
        }
        /* Those that can never get home go first, as they make most of the jams and locks. */
        bool strayed = class_mask(crowd, classes[i], cell) & MP_MASK_STUCK;
        g_array_insert_vals(groups->lists, strayed ? at + 1 : groups->lists->len,
                            &(uint32_t){number_of(groups, alike)}, 1);
    }
    g_array_index(groups->lists, uint32_t, at) = groups->lists->len - at - 1;
}

uint32_t groups_count_on(WalkerGroups *groups, uint32_t cell)
{
    if (!groups->list_at[cell])
        list_groups_on(groups, cell);
    return g_array_index(groups->lists, uint32_t, groups->list_at[cell]);
}

bool groups_overlap(const WalkerGroups *groups, uint32_t a, uint32_t b)
{
    const WalkerGroup *left = groups_at(groups, a), *right = groups_at(groups, b);
    for (uint32_t i = 0; i < left->count; i++)
        if (group_has(right, left->classes[i]))
            return true;
    return false;
}

unsigned groups_sure_moves(const WalkerGroups *groups, uint32_t number, uint32_t cell,
                           uint32_t player)
{
    const MpMap *map = groups->crowd->map;
    const WalkerGroup *group = groups_at(groups, number);
    unsigned moves = mp_walker_moves(map, group->first->rules, cell, player);
    if (group->count == 1 || !moves)
        return moves;
    const MpTerritory *box = &map->territories[group->first->rules->territory];
    uint8_t *common = &group->common_moves[(mp_cell_y(map, cell) - box->y) * box->width +
                                           mp_cell_x(map, cell) - box->x];
    if (!*common) {
        *common = MOVES_KNOWN | MP_MASK_MOVES;
        for (uint32_t i = 0; i < group->count; i++)
            *common &= MOVES_KNOWN | class_mask(groups->crowd, group->classes[i], cell);
    }
    return moves & *common;
}

unsigned groups_possible_moves(const WalkerGroups *groups, uint32_t number, uint32_t cell,
                               uint32_t player)
{
    const Crowd *crowd = groups->crowd;
    const WalkerGroup *group = groups_at(groups, number);
    unsigned moves = 0;
    for (uint32_t i = 0; i < group->count; i++)
        moves |=
            mp_walker_moves(crowd->map, crowd_class(crowd, group->classes[i])->rules, cell, player);
    return moves;
}

static void split(WalkerGroups *groups, uint32_t number, const bool *goes_first, uint32_t parts[2])
{
    WalkerGroup group = *groups_at(groups, number);
    g_autoptr(GArray) first = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) second = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < group.count; i++)
        g_array_append_vals(goes_first[i] ? first : second, &group.classes[i], 1);
    parts[0] = number_of(groups, first);
    parts[1] = number_of(groups, second);
}

void groups_split_by_move(WalkerGroups *groups, uint32_t number, uint32_t cell, MpDir dir,
                          uint32_t parts[2])
{
    const WalkerGroup *group = groups_at(groups, number);
    g_autofree bool *lacks = g_new(bool, group->count);
    for (uint32_t i = 0; i < group->count; i++)
        lacks[i] = !(class_mask(groups->crowd, group->classes[i], cell) >> dir & 1);
    split(groups, number, lacks, parts);
}

void groups_split_off(WalkerGroups *groups, uint32_t number, uint32_t walker_class,
                      uint32_t parts[2])
{
    const WalkerGroup *group = groups_at(groups, number);
    g_autofree bool *is_it = g_new(bool, group->count);
    for (uint32_t i = 0; i < group->count; i++)
        is_it[i] = group->classes[i] == walker_class;
    split(groups, number, is_it, parts);
}
