/* Lists what was edited on one map, of all that bears on movement: ground, NPCs that stand, warps,
 * starts and connections. Cells that touch are one edit, as a block of a cartridge's map is. */
#include <string.h>

#include "graph.h"
#include "map_pair.h"
#include "wording.h"

enum {
    GROUND_FLAGS = MP_CELL_LEDGE | MP_CELL_PUSH | MP_CELL_ICE | MP_CELL_WATER
};

static void add_edit(const MapPair *pair, GArray *edits, uint32_t cell, uint32_t object, char *text)
{
    g_array_append_vals(edits, &(DiffCause){pair->after.map.index, cell, object, text}, 1);
}

/* ---- Ground ---- */

static const char *needs_of(const MapVersion *version, const MpCell *cell)
{
    return cell->needs ? mp_ability_name(version->pack, cell->needs) : "";
}

bool pair_ground_differs(const MapPair *pair, uint32_t cell)
{
    uint32_t old = pair_cell_before(pair, cell);
    if (old == MP_NONE)
        return false;
    const MpCell *a = &pair->before.map.cells[old], *b = &pair->after.map.cells[cell];
    return ((a->layer ^ b->layer) & ~MP_LAYER_TRANSITION) ||
           ((a->flags ^ b->flags) & GROUND_FLAGS) || a->dir != b->dir || a->walls != b->walls ||
           strcmp(needs_of(&pair->before, a), needs_of(&pair->after, b)) != 0;
}

static char *describe_ground(const MapVersion *version, uint32_t index)
{
    const MpCell *cell = &version->map.cells[index];
    if (cell->flags & (MP_CELL_LEDGE | MP_CELL_PUSH))
        return g_strdup_printf("a %s %s", cell->flags & MP_CELL_LEDGE ? "ledge" : "push square",
                               wording_dir((MpDir)cell->dir));
    if (cell->needs)
        return g_strdup_printf("ground that needs %s", needs_of(version, cell));
    if (!cell->layer || (cell->flags & MP_CELL_ICE))
        return g_strdup(cell->layer ? "ice" : "an obstacle");
    return g_strdup_printf(
        "%s%s", (cell->layer & ~MP_LAYER_TRANSITION) == 1 ? "floor" : "floor of another level",
        cell->walls ? " with a wall on one side" : "");
}

static bool has_obstacle(const MpMap *map, uint32_t cell)
{
    return cell != MP_NONE && (map->cells[cell].flags & MP_CELL_OBJECT_GATE);
}

/* What a tree or a rock does to its cell is told as that object's edit. */
static void list_ground_edits(const MapPair *pair, GArray *edits)
{
    const MpMap *map = &pair->after.map;
    g_autofree bool *marks = g_new(bool, map->cell_count);
    for (uint32_t cell = 0; cell < map->cell_count; cell++)
        marks[cell] = pair_ground_differs(pair, cell) &&
                      has_obstacle(map, cell) ==
                          has_obstacle(&pair->before.map, pair_cell_before(pair, cell));
    for (uint32_t cell = 0; cell < map->cell_count; cell++) {
        if (!marks[cell])
            continue;
        g_autoptr(GArray) patch = connected_component(map, marks, cell);
        g_autofree char *old = describe_ground(&pair->before, pair_cell_before(pair, cell));
        g_autofree char *now = describe_ground(&pair->after, cell);
        g_autofree char *more =
            patch->len > 1 ? g_strdup_printf(", one of %u cells that changed here", patch->len)
                           : NULL;
        add_edit(pair, edits, cell, MP_NONE,
                 g_strdup_printf("%s is now %s%s", old, now, more ? more : ""));
    }
}

/* ---- Objects ---- */

/* NULL for one that cannot bar the player or send them anywhere. */
static char *describe_object(const MpMap *map, const MpObject *object)
{
    const char *name = map->strings + object->name, *to = map->strings + object->to_name;
    if (object->kind == MP_OBJECT_NPC && !object->dirs &&
        has_obstacle(map, mp_cell_at(map, object->x, object->y)))
        return g_strdup_printf("the obstacle '%s'", name);
    if (object->kind == MP_OBJECT_NPC)
        return object->dirs || (object->flags & MP_OBJECT_REMOVABLE)
                   ? NULL
                   : g_strdup_printf("the standing NPC '%s'", name);
    if (object->kind == MP_OBJECT_START || object->kind == MP_OBJECT_EXIT)
        return g_strdup(object->kind == MP_OBJECT_START ? "the start" : "an exit");
    if (object->kind == MP_OBJECT_LINK)
        return g_strdup_printf("a link to %d,%d", object->to_x, object->to_y);
    if (*to)
        return g_strdup_printf("a warp to %s:%d,%d", to, object->to_x, object->to_y);
    return object->kind == MP_OBJECT_WARP ? g_strdup("a warp") : NULL;
}

/* From "x,y description" to the MpObject. */
static GHashTable *index_objects(const MpMap *map, int dx, int dy)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const MpObject *object = map->objects; object < map->objects + map->object_count;
         object++) {
        g_autofree char *text = describe_object(map, object);
        if (text)
            g_hash_table_insert(index,
                                g_strdup_printf("%d,%d %s", object->x + dx, object->y + dy, text),
                                (void *)object);
    }
    return index;
}

/* The objects of `map` that `others` lacks, in order. */
static GPtrArray *objects_not_in(const MpMap *map, int dx, int dy, GHashTable *others)
{
    GPtrArray *objects = g_ptr_array_new();
    for (const MpObject *object = map->objects; object < map->objects + map->object_count;
         object++) {
        g_autofree char *text = describe_object(map, object);
        g_autofree char *key =
            g_strdup_printf("%d,%d %s", object->x + dx, object->y + dy, text ? text : "");
        if (text && !g_hash_table_contains(others, key))
            g_ptr_array_add(objects, (void *)object);
    }
    return objects;
}

/* Takes out of `gone` the object that was moved or changed to make `new`; and says which. */
static char *describe_arrival(const MapPair *pair, GPtrArray *gone, const MpObject *now)
{
    g_autofree char *text = describe_object(&pair->after.map, now);
    for (guint i = 0; i < gone->len; i++) {
        const MpObject *old = gone->pdata[i];
        g_autofree char *old_text = describe_object(&pair->before.map, old);
        bool moved = g_str_equal(text, old_text);
        if (!moved &&
            (old->kind != now->kind || old->x + pair->dx != now->x || old->y + pair->dy != now->y))
            continue;
        g_ptr_array_remove_index(gone, i);
        return moved ? g_strdup_printf("%s has moved here from %d,%d", text, old->x, old->y)
                     : g_strdup_printf("%s is now %s", old_text, text);
    }
    return g_strdup_printf("%s is new here", text);
}

static void list_object_edits(const MapPair *pair, GArray *edits)
{
    const MpMap *before = &pair->before.map, *after = &pair->after.map;
    g_autoptr(GHashTable) old_index = index_objects(before, pair->dx, pair->dy);
    g_autoptr(GHashTable) new_index = index_objects(after, 0, 0);
    g_autoptr(GPtrArray) gone = objects_not_in(before, pair->dx, pair->dy, new_index);
    g_autoptr(GPtrArray) come = objects_not_in(after, 0, 0, old_index);
    for (guint i = 0; i < come->len; i++) {
        const MpObject *now = come->pdata[i];
        add_edit(pair, edits, mp_cell_at(after, now->x, now->y), (uint32_t)(now - after->objects),
                 describe_arrival(pair, gone, now));
    }
    for (guint i = 0; i < gone->len; i++) {
        const MpObject *old = gone->pdata[i];
        g_autofree char *text = describe_object(before, old);
        add_edit(pair, edits, mp_cell_at(after, old->x + pair->dx, old->y + pair->dy), MP_NONE,
                 g_strdup_printf("%s is no longer here", text));
    }
}

/* ---- Connections ---- */

static const MpConnection *find_connection(const MapVersion *version, const char *to, uint32_t side)
{
    const MpMap *map = &version->map;
    for (const MpConnection *at = map->connections; at < map->connections + map->connection_count;
         at++)
        if (at->side == side && g_strcmp0(mp_map(version->pack, at->to_map).name, to) == 0)
            return at;
    return NULL;
}

static void list_connection_edits(const MapPair *pair, const MapVersion *own,
                                  const MapVersion *other, GArray *edits)
{
    bool is_new = own == &pair->after;
    for (uint32_t i = 0; i < own->map.connection_count; i++) {
        const MpConnection *connection = &own->map.connections[i];
        const char *to = mp_map(own->pack, connection->to_map).name;
        const MpConnection *twin = find_connection(other, to, connection->side);
        const char *what = !twin ? (is_new ? "is new" : "is gone") : "has another offset";
        if (to && (!twin || (is_new && twin->offset != connection->offset)))
            add_edit(pair, edits, MP_NONE, MP_NONE,
                     g_strdup_printf("the connection to %s %s", to, what));
    }
}

void diff_edits(const MapPair *pair, GArray *edits)
{
    list_object_edits(pair, edits);
    list_ground_edits(pair, edits);
    list_connection_edits(pair, &pair->before, &pair->after, edits);
    list_connection_edits(pair, &pair->after, &pair->before, edits);
}
