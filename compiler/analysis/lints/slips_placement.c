/* Objects that are off the map, or on a cell that cannot take them. */
#include "mp_origin.h"
#include "slips.h"

/* NULL for a kind of object that may lie anywhere. */
static const char *noun_of(const MpObject *object)
{
    switch (object->kind) {
    case MP_OBJECT_SIGN:
        return "sign";
    case MP_OBJECT_TREASURE:
        return "treasure";
    case MP_OBJECT_CUTSCENE:
        return "cutscene";
    default:
        return NULL;
    }
}

static bool is_moved_by_script(const MpMap *map, const MpObject *npc)
{
    return mp_attribute(map, npc, "moved_by_script") != NULL;
}

static Finding *check_off_map(const SlipMap *own, const MpObject *object)
{
    const MpMap *map = own->map;
    Finding *finding = NULL;
    if (object->kind == MP_OBJECT_NPC)
        finding =
            finding_add(own->report, FINDING_NPC_MISPLACED, map, MP_NONE,
                        "'%s' starts at %d,%d, outside the map, which is %u x %u",
                        map->strings + object->name, object->x, object->y, map->width, map->height);
    else if (noun_of(object))
        finding = finding_add(own->report, FINDING_OFF_MAP, map, MP_NONE,
                              "this %s is at %d,%d, outside the map, which is %u x %u",
                              noun_of(object), object->x, object->y, map->width, map->height);
    if (!finding)
        return NULL;
    finding->help = g_strdup(mp_cell_at(map, object->y, object->x) == MP_NONE
                                 ? "move it onto the map, whose cells count from 0"
                                 : "its x and y may be swapped");
    /* A scene may keep an NPC out of sight, and then bring it on. */
    if (!own->in_play || is_moved_by_script(map, object))
        finding->severity = SEVERITY_NOTE;
    return finding;
}

/* A start, or a named place where the game puts the player down, such as a fly point. */
static bool is_landing_point(const MpMap *map, const MpObject *object)
{
    return object->kind == MP_OBJECT_START ||
           (object->kind == MP_OBJECT_ARRIVAL && map->strings[object->name]);
}

static Finding *check_landing_point(const SlipMap *own, const MpObject *object, uint32_t cell)
{
    const MpMap *map = own->map;
    bool on_water = cell != MP_NONE && (map->cells[cell].flags & MP_CELL_WATER) &&
                    object->kind != MP_OBJECT_START;
    if (cell != MP_NONE && map->cells[cell].layer && !on_water)
        return NULL;
    Finding *finding = finding_add(
        own->report, FINDING_BAD_WARP, map, cell, "this %s puts the player %s, at %d,%d",
        object->kind == MP_OBJECT_START ? "start" : map->strings + object->name,
        cell == MP_NONE ? "outside the map"
        : on_water      ? "on water"
                        : "on an obstacle",
        mp_shown_x(map, object->x), mp_shown_y(map, object->y));
    finding->help = g_strdup("move it to a cell where the player can stand");
    if (on_water)
        finding->severity = SEVERITY_WARNING;
    return finding;
}

static Finding *check_standing_npc(const SlipMap *own, const MpObject *npc, uint32_t cell,
                                   bool *occupied)
{
    const char *fault = own->is_arrival[cell]            ? "where the player arrives"
                        : occupied[cell] && own->in_play ? "that another NPC has"
                                                         : NULL;
    occupied[cell] = true;
    if (!fault)
        return NULL;
    Finding *finding =
        finding_add(own->report, FINDING_NPC_MISPLACED, own->map, cell, "'%s' stands on a cell %s",
                    own->map->strings + npc->name, fault);
    finding->help = g_strdup("move it by a cell");
    return finding;
}

/* One that only a script takes away. It blocks nothing in the checks, so this is all they say. */
static Finding *check_stepping_npc(const SlipMap *own, const MpObject *npc, uint32_t cell)
{
    if (!own->is_arrival[cell])
        return NULL;
    Finding *finding = finding_add(own->report, FINDING_NPC_MISPLACED, own->map, cell,
                                   "'%s' stands where the player arrives, until a script moves it",
                                   own->map->strings + npc->name);
    finding->help = g_strdup("move it by a cell, unless it is meant to guard this door");
    return finding;
}

void check_placement(const SlipMap *own)
{
    const MpMap *map = own->map;
    for (const MpObject *object = map->objects; object < map->objects + map->object_count; object++)
        if (is_landing_point(map, object) && object_cell(map, object) != MP_NONE)
            own->is_arrival[object_cell(map, object)] = true;

    g_autofree bool *occupied = g_new0(bool, map->cell_count);
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        uint32_t cell = object_cell(map, object);
        Finding *finding = NULL;
        if (is_landing_point(map, object))
            finding = check_landing_point(own, object, cell);
        else if (cell == MP_NONE)
            finding = check_off_map(own, object);
        else if (slips_is_fixed_npc(object))
            finding = check_standing_npc(own, object, cell, occupied);
        else if (!object->dirs && is_moved_by_script(map, object) &&
                 !mp_attribute(map, object, "flag"))
            finding = check_stepping_npc(own, object, cell);
        if (finding)
            finding->object = i;
    }
}
