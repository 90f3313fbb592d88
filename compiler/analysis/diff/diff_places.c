/* Compares what the player can reach on one map: the map itself, its doors and items, and areas. */
#include <string.h>

#include "graph.h"
#include "map_pair.h"
#include "reach.h"

/* A door, item or save point. One that is several cells wide is one. */
typedef struct Landmark {
    PlaceKind kind;
    const char *label;
    uint32_t cell;
    Access access;
    bool is_paired;
} Landmark;

/* ---- Fates ---- */

static GPtrArray *needs_beyond(const MapVersion *own, Access access, const MapVersion *other,
                               Access other_access)
{
    GPtrArray *names = g_ptr_array_new();
    for (uint32_t number = 1; number <= own->pack->ability_count; number++) {
        const char *name = mp_ability_name(own->pack, number);
        if (mp_has(access.needs, number) && !(other_access.needs & mp_ability(other->pack, name)))
            g_ptr_array_add(names, (void *)name);
    }
    if (names->len == 0 && other_access.is_free && !access.is_free)
        g_ptr_array_add(names, "an ability");
    return names;
}

static MpAbilities renumber(const MapPair *pair, MpAbilities old)
{
    MpAbilities now = 0;
    for (uint32_t number = 1; old && number <= pair->before.pack->ability_count; number++)
        if (mp_has(old, number))
            now |= mp_ability(pair->after.pack, mp_ability_name(pair->before.pack, number));
    return now;
}

/* FATE_COUNT if nothing changed. */
static PlaceFate fate_of(const MapPair *pair, Access before, Access after)
{
    if (before.reached != after.reached)
        return before.reached ? FATE_LOST : FATE_GAINED;
    bool same = before.is_free == after.is_free && renumber(pair, before.needs) == after.needs;
    return same ? FATE_COUNT : FATE_OTHER_NEEDS;
}

/* NULL if nothing changed. The pointer lasts until the next is added. */
static PlaceChange *add_change(const MapPair *pair, GArray *changes, PlaceKind kind, Access before,
                               Access after)
{
    PlaceChange change = {fate_of(pair, before, after),
                          kind,
                          pair->after.map.header ? pair->after.map.name : pair->before.map.name,
                          -1,
                          -1,
                          .label = ""};
    if (change.fate == FATE_COUNT)
        return NULL;
    if (change.fate == FATE_OTHER_NEEDS) {
        change.now_needs = needs_beyond(&pair->after, after, &pair->before, before);
        change.no_longer_needs = needs_beyond(&pair->before, before, &pair->after, after);
    }
    g_array_append_val(changes, change);
    return &g_array_index(changes, PlaceChange, changes->len - 1);
}

static void set_place(PlaceChange *change, const MpMap *map, uint32_t cell)
{
    change->x = mp_cell_x(map, cell);
    change->y = mp_cell_y(map, cell);
}

/* ---- Doors and items ---- */

static Landmark *landmark_at(const GArray *landmarks, guint index)
{
    return &g_array_index(landmarks, Landmark, index);
}

static Access access_beside(const MapVersion *version, uint32_t cell)
{
    Access access = {0};
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t beside = mp_cell_beside(&version->map, cell, dir);
        if (beside != MP_NONE)
            access = access_either(access, version->access->cells[beside]);
    }
    return access;
}

static const char *destination_of(const MapVersion *version, const MpEdge *edge)
{
    if (edge->to_map == version->map.index)
        return "elsewhere on the map";
    if (edge->to_map != MP_NONE)
        return mp_map(version->pack, edge->to_map).name;
    return edge->object == MP_NONE
               ? ""
               : version->map.strings + version->map.objects[edge->object].to_name;
}

/* The door that an edge is part of, if one has been listed: a connection is one all along its side,
 * and warps are one where they touch. `doors` has 1 + an index, by cell. */
static guint find_door(const MpMap *map, const GArray *landmarks, const guint *doors,
                       const MpEdge *edge, const char *label)
{
    uint32_t cell = mp_node_cell(edge->via);
    for (guint i = 0; edge->kind == MP_EDGE_CONNECTION && i < landmarks->len; i++)
        if (!doors[landmark_at(landmarks, i)->cell] &&
            g_str_equal(landmark_at(landmarks, i)->label, label))
            return i + 1;
    const uint32_t near[] = {cell, mp_cell_beside(map, cell, MP_UP),
                             mp_cell_beside(map, cell, MP_DOWN), mp_cell_beside(map, cell, MP_LEFT),
                             mp_cell_beside(map, cell, MP_RIGHT)};
    for (size_t i = 0; edge->kind != MP_EDGE_CONNECTION && i < G_N_ELEMENTS(near); i++)
        if (near[i] != MP_NONE && doors[near[i]] &&
            g_str_equal(landmark_at(landmarks, doors[near[i]] - 1)->label, label))
            return doors[near[i]];
    return 0;
}

static void list_doors(const MapVersion *version, GArray *landmarks)
{
    const MpMap *map = &version->map;
    g_autofree guint *doors = g_new0(guint, map->cell_count);
    for (const MpEdge *edge = map->edges; edge < map->edges + map->edge_count; edge++) {
        if (!mp_edge_leaves(edge))
            continue;
        uint32_t cell = mp_node_cell(edge->via);
        const char *label = destination_of(version, edge);
        guint number = find_door(map, landmarks, doors, edge, label);
        if (!number)
            number = g_array_append_vals(landmarks, &(Landmark){PLACE_DOOR, label, .cell = cell}, 1)
                         ->len;
        if (edge->kind != MP_EDGE_CONNECTION)
            doors[cell] = number;
        Landmark *door = landmark_at(landmarks, number - 1);
        Access from = version->access->cells[mp_node_cell(edge->from)];
        if (!from.reached || !version->access->cells[cell].reached || (edge->flags & MP_EDGE_NPC) ||
            reach_only_by_landing(map, mp_node_cell(edge->from)))
            continue;
        if (!door->access.reached)
            door->cell = cell;
        door->access = access_either(door->access, from);
    }
}

static GArray *list_landmarks(const MapVersion *version)
{
    const MpMap *map = &version->map;
    GArray *landmarks = g_array_new(FALSE, FALSE, sizeof(Landmark));
    list_doors(version, landmarks);
    for (const MpObject *object = map->objects; object < map->objects + map->object_count;
         object++) {
        const char *item = mp_attribute(map, object, "item");
        uint32_t cell = mp_cell_at(map, object->x, object->y);
        if (cell == MP_NONE || (!item && object->kind != MP_OBJECT_TREASURE))
            continue;
        Landmark found = {PLACE_ITEM, item ? item : map->strings + object->name, cell,
                          .access = access_beside(version, cell)};
        g_array_append_val(landmarks, found);
    }
    for (uint32_t cell = 0; cell < map->cell_count; cell++)
        if (map->cells[cell].layer & MP_LAYER_SAVE)
            g_array_append_vals(
                landmarks,
                &(Landmark){PLACE_SAVE_POINT, "", cell, .access = version->access->cells[cell]}, 1);
    return landmarks;
}

/* The first like `old` that is not yet paired: on `cell`, or with MP_NONE anywhere. */
static Landmark *find_like(const GArray *landmarks, const Landmark *old, uint32_t cell)
{
    for (guint i = 0; i < landmarks->len; i++) {
        Landmark *now = landmark_at(landmarks, i);
        /* An item that is swapped for another is still the same place. */
        bool alike =
            g_str_equal(now->label, old->label) || (now->cell == cell && now->kind == PLACE_ITEM);
        if (!now->is_paired && now->kind == old->kind && (cell == MP_NONE || now->cell == cell) &&
            alike)
            return now;
    }
    return NULL;
}

/* Either may be NULL. */
static void compare_landmark(const MapPair *pair, GArray *changes, Landmark *old, Landmark *now)
{
    Landmark *shown = now && (now->access.reached || !old) ? now : old;
    PlaceChange *change = add_change(pair, changes, shown->kind, old ? old->access : (Access){0},
                                     now ? now->access : (Access){0});
    if (old)
        old->is_paired = true;
    if (now)
        now->is_paired = true;
    if (!change)
        return;
    set_place(change, shown == now ? &pair->after.map : &pair->before.map, shown->cell);
    change->label = shown->label;
    change->is_absent = !old || !now;
}

static void compare_landmarks(const MapPair *pair, GArray *changes)
{
    g_autoptr(GArray) before = list_landmarks(&pair->before);
    g_autoptr(GArray) after = list_landmarks(&pair->after);
    for (guint i = 0; i < before->len; i++) {
        Landmark *old = landmark_at(before, i);
        uint32_t cell = pair_cell_after(pair, old->cell);
        Landmark *unmoved = cell == MP_NONE ? NULL : find_like(after, old, cell);
        if (unmoved)
            compare_landmark(pair, changes, old, unmoved);
    }
    for (guint i = 0; i < before->len; i++)
        if (!landmark_at(before, i)->is_paired)
            compare_landmark(pair, changes, landmark_at(before, i),
                             find_like(after, landmark_at(before, i), MP_NONE));
    for (guint i = 0; i < after->len; i++)
        if (!landmark_at(after, i)->is_paired)
            compare_landmark(pair, changes, NULL, landmark_at(after, i));
}

/* ---- Areas ---- */

/* A cell that was itself edited, as by walling it or putting an NPC on it, is the edit and no
 * consequence. A way out is told as a door. */
static bool is_plain_ground(const MapPair *pair, uint32_t cell)
{
    uint32_t old = pair_cell_before(pair, cell);
    return old != MP_NONE && !pair_ground_differs(pair, cell) &&
           !((pair->before.map.cells[old].flags | pair->after.map.cells[cell].flags) &
             (MP_CELL_NPC | MP_CELL_TRANSITION));
}

static void compare_areas(const MapPair *pair, GArray *changes, PlaceFate fate)
{
    const MpMap *map = &pair->after.map;
    const Access *before = pair->before.access->cells, *after = pair->after.access->cells;
    g_autofree bool *marks = g_new(bool, map->cell_count);
    for (uint32_t cell = 0; cell < map->cell_count; cell++) {
        uint32_t old = pair_cell_before(pair, cell);
        marks[cell] = old != MP_NONE && fate_of(pair, before[old], after[cell]) == fate &&
                      is_plain_ground(pair, cell);
    }
    for (uint32_t cell = 0; cell < map->cell_count; cell++) {
        if (!marks[cell])
            continue;
        PlaceChange *change = add_change(pair, changes, PLACE_AREA,
                                         before[pair_cell_before(pair, cell)], after[cell]);
        set_place(change, map, cell);
        change->cells = connected_component(map, marks, cell);
    }
}

/* ---- The map ---- */

static Access access_to_map(const MapVersion *version)
{
    Access access = {0};
    for (uint32_t cell = 0; cell < version->map.cell_count && version->access->is_reached; cell++)
        access = access_either(access, version->access->cells[cell]);
    return access;
}

void diff_places(const MapPair *pair, GArray *changes)
{
    PlaceChange *whole = add_change(pair, changes, PLACE_MAP, access_to_map(&pair->before),
                                    access_to_map(&pair->after));
    bool in_both = pair->before.map.header && pair->after.map.header;
    if (whole)
        whole->is_absent = !in_both;
    if (!in_both || (whole && whole->fate != FATE_OTHER_NEEDS))
        return;
    guint first = changes->len;
    bool needs_changed = whole != NULL;
    compare_landmarks(pair, changes);
    for (PlaceFate fate = FATE_LOST; fate < FATE_COUNT; fate++)
        compare_areas(pair, changes, fate);
    /* What the map as a whole now needs, all on it does. */
    for (guint i = changes->len; needs_changed && i-- > first;)
        if (g_array_index(changes, PlaceChange, i).fate == FATE_OTHER_NEEDS)
            g_array_remove_index(changes, i);
}
