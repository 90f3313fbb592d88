/* What Tuxemon's events mean for movement: warps, scripted trips, NPCs and the start. */
#include <string.h>

#include "text.h"
#include "tuxemon.h"

/* The game opens on this menu, whose scripts send the player to the first real map. */
static const char opening_map[] = "start_tuxemon";
/* Marks an NPC that is removable only for standing where the player arrives. */
static const char on_entry[] = "on_entry";

static const TuxemonCommand *command_at(const GArray *commands, guint index)
{
    return &g_array_index(commands, TuxemonCommand, index);
}

static bool read_cell(TiledImport *import, const TuxemonCommand *action, const char *first, int *x,
                      int *y)
{
    char **words = action->arguments;
    if (*words[0] && words[1] && words[2] && text_to_int(words[1], x) && text_to_int(words[2], y))
        return true;
    diag_error(import->diags, action->loc, "bad-event", "this '%s' does not give a name and a cell",
               action->verb);
    return diag_help(import->diags, "write it as '%s %s,X,Y'", action->verb, first);
}

static WorldObject *add_object(TiledImport *import, const WorldObject *model)
{
    WorldObject *object = tiled_add_object(import, model->kind, model->x, model->y, model->loc);
    if (object)
        *object = *model;
    return object;
}

static bool is_stepped_on(const TuxemonEvent *event)
{
    for (guint i = 0; i < event->conditions->len; i++) {
        const TuxemonCommand *condition = command_at(event->conditions, i);
        if (strcmp(condition->verb, "is char_at") == 0 &&
            strcmp(condition->arguments[0], "player") == 0)
            return true;
    }
    return false;
}

static void add_teleport(TiledImport *import, const TuxemonEvent *event,
                         const TuxemonCommand *action)
{
    WorldMap *map = import->map;
    WorldObject model = {.loc = action->loc, .name = event->name, .facing = MP_NO_DIR};
    if (!read_cell(import, action, "MAP.tmx", &model.to_x, &model.to_y))
        return;
    model.to_map = tiled_map_name(action->arguments[0]);
    if (!is_stepped_on(event)) {
        model.kind = MP_OBJECT_SCRIPT;
        model.x = CLAMP(event->x, 0, map->width - 1);
        model.y = CLAMP(event->y, 0, map->height - 1);
        add_object(import, &model);
        return;
    }
    model.kind = MP_OBJECT_WARP;
    int64_t right = MIN((int64_t)event->x + event->width, map->width);
    int64_t bottom = MIN((int64_t)event->y + event->height, map->height);
    for (model.y = MAX(event->y, 0); model.y < bottom; model.y++) {
        for (model.x = MAX(event->x, 0); model.x < right; model.x++) {
            WorldCell *cell = world_cell(map, model.x, model.y);
            if (!add_object(import, &model))
                return;
            if (cell->layer != LAYER_OBSTACLE)
                cell->layer |= MP_LAYER_TRANSITION;
        }
    }
}

static bool depends_on_story(const TuxemonEvent *event)
{
    for (guint i = 0; i < event->conditions->len; i++)
        if (strcmp(command_at(event->conditions, i)->verb, "not char_exists") != 0)
            return true;
    return false;
}

/* `npcs` leads from a name to 1 + the index of its object. */
static WorldObject *find_npc(const WorldMap *map, GHashTable *npcs, const char *name)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(npcs, name));
    return number ? world_object(map, number - 1) : NULL;
}

static void add_npc(TiledImport *import, const TuxemonEvent *event, const TuxemonCommand *action,
                    GHashTable *npcs)
{
    WorldObject model = {.kind = MP_OBJECT_NPC, .loc = action->loc, .facing = MP_DOWN};
    if (!read_cell(import, action, "NAME", &model.x, &model.y))
        return;
    model.name = g_intern_string(action->arguments[0]);
    model.flags = depends_on_story(event) ? MP_OBJECT_REMOVABLE : 0;
    WorldObject *earlier = find_npc(import->map, npcs, model.name);
    if (earlier)
        earlier->flags |= MP_OBJECT_REMOVABLE;
    else if (add_object(import, &model))
        g_hash_table_insert(npcs, (void *)model.name, GUINT_TO_POINTER(import->map->objects->len));
}

static void direct_npc(const WorldMap *map, const TuxemonCommand *action, GHashTable *npcs)
{
    static const char *const movers[] = {"remove_npc", "pathfind",      "pathfind_to_player",
                                         "char_move",  "char_position", NULL};
    WorldObject *npc = find_npc(map, npcs, action->arguments[0]);
    if (npc && strcmp(action->verb, "char_wander") == 0)
        npc->dirs = MP_MASK_MOVES;
    else if (npc && text_lookup(action->verb, movers) >= 0)
        npc->flags |= MP_OBJECT_REMOVABLE;
}

void tuxemon_import_events(TiledImport *import, Conventions *conventions)
{
    g_autoptr(GArray) events = tuxemon_read_events(import);
    g_autoptr(GHashTable) npcs = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < events->len; i++) {
        const TuxemonEvent *event = &g_array_index(events, TuxemonEvent, i);
        guint first = import->map->objects->len;
        for (guint j = 0; j < event->actions->len; j++) {
            const TuxemonCommand *action = command_at(event->actions, j);
            if (strcmp(action->verb, "transition_teleport") == 0)
                add_teleport(import, event, action);
            else if (strcmp(action->verb, "create_npc") == 0)
                add_npc(import, event, action, npcs);
        }
        for (guint j = first; event->traits && j < import->map->objects->len; j++)
            conventions_read_accepted(conventions, import, event->traits,
                                      &world_object(import->map, j)->attributes);
    }
    for (guint i = 0; i < events->len; i++) {
        const GArray *actions = g_array_index(events, TuxemonEvent, i).actions;
        for (guint j = 0; j < actions->len; j++)
            direct_npc(import->map, command_at(actions, j), npcs);
    }
}

/* Adds the cells at which the map's teleports begin or end to `entries`. */
static void follow_teleports(WorldMap *map, GHashTable *maps_by_name, GHashTable *entries)
{
    for (guint i = 0; i < map->objects->len; i++) {
        WorldObject teleport = *world_object(map, i);
        if (teleport.kind != MP_OBJECT_WARP && teleport.kind != MP_OBJECT_SCRIPT)
            continue;
        WorldCell *own = world_cell(map, teleport.x, teleport.y);
        if (teleport.kind == MP_OBJECT_WARP && own && own->layer != LAYER_OBSTACLE)
            g_hash_table_add(entries, own);

        WorldMap *target = g_hash_table_lookup(maps_by_name, teleport.to_map);
        WorldCell *landing = target ? world_cell(target, teleport.to_x, teleport.to_y) : NULL;
        if (!landing || landing->layer == LAYER_OBSTACLE)
            continue;
        g_hash_table_add(entries, landing);
        if (teleport.kind == MP_OBJECT_SCRIPT && strcmp(map->name, opening_map) == 0)
            world_map_add_object(target, MP_OBJECT_START, teleport.to_x, teleport.to_y,
                                 teleport.loc);
    }
}

void tuxemon_finish(World *world)
{
    g_autoptr(GHashTable) maps_by_name = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < world->maps->len; i++)
        g_hash_table_insert(maps_by_name, (void *)world_map(world, i)->name, world_map(world, i));
    for (guint i = 0; i < world->maps->len; i++)
        follow_teleports(world_map(world, i), maps_by_name, entries);
    for (guint i = 0; i < world->maps->len; i++) {
        const WorldMap *map = world_map(world, i);
        for (guint j = 0; j < map->objects->len; j++) {
            WorldObject *npc = world_object(map, j);
            if (npc->kind == MP_OBJECT_NPC && !(npc->flags & MP_OBJECT_REMOVABLE) &&
                g_hash_table_contains(entries, world_cell(map, npc->x, npc->y))) {
                npc->flags |= MP_OBJECT_REMOVABLE;
                world_add_attribute(&npc->attributes, on_entry, "true", false);
            }
        }
    }
}
