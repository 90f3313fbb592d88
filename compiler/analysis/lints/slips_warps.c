/* Warps that never fire, and what the whole game adds to a warp into a wall. */
#include <string.h>

#include "slips_doors.h"

/* ---- Warps that never fire ---- */

static bool has_way_out(const Slips *slips, const SlipMap *own)
{
    return slips->reach->world->regions[own->map->index]->departures->len > 0;
}

static bool has_arrival(const SlipMap *own)
{
    return memchr(own->is_arrival, true, own->map->cell_count) != NULL;
}

/* Games use a warp that never fires to mark where another lands, and may make it as wide as a mat.
 */
static bool marks_arrival(const SlipMap *own, uint32_t cell)
{
    bool marks = own->is_arrival[cell];
    for (MpDir dir = MP_LEFT; dir <= MP_RIGHT; dir++) {
        uint32_t beside = mp_cell_beside(own->map, cell, dir);
        marks |= slips_warp_on(own, beside) && own->is_arrival[beside];
    }
    return marks;
}

/* Whether some move that is no step leaves the map there, such as Dive. */
static bool is_left_from(const Slips *slips, const SlipMap *own, uint32_t cell)
{
    const Regions *regions = slips->reach->world->regions[own->map->index];
    for (guint i = 0; i < regions->departures->len; i++) {
        const MpEdge *edge = regions_departure(regions, i)->edge;
        if (edge->dir == MP_NO_DIR && mp_node_cell(edge->from) == cell)
            return true;
    }
    return false;
}

void check_dead_warps(const Slips *slips, const SlipMap *own)
{
    const MpMap *map = own->map;
    bool is_scripted = map->header->flags & MP_MAP_SCRIPTED;
    bool shuts_in = !has_way_out(slips, own) && has_arrival(own);
    for (uint32_t i = 0; i < map->object_count; i++) {
        MapWarp door = {own, &map->objects[i]};
        uint32_t cell = object_cell(map, door.warp);
        if (door.warp->kind != MP_OBJECT_WARP || own->firing[i] || cell == MP_NONE ||
            own->visits[cell] != VISIT_STANDING || is_door_taken(door, own->is_taken))
            continue;

        if (is_left_from(slips, own, cell))
            continue;
        bool cuts_off = door.warp->to_map != MP_NONE && !slips->maps[door.warp->to_map].in_play;
        if (marks_arrival(own, cell) && (is_scripted || (!shuts_in && !cuts_off)))
            continue;
        Finding *finding = finding_add(own->report, FINDING_DEAD_WARP, map, cell,
                                       "no step or press fires this warp%s",
                                       shuts_in ? ", and the map has no other way out" : "");
        finding->object = i;
        finding->help = g_strdup("move it onto the door, the stairs or the mat");
        if (shuts_in && !is_scripted)
            finding->severity = SEVERITY_ERROR;
    }
}

/* ---- Warps into walls ---- */

static bool has_warp_at(const MpMap *map, int x, int y)
{
    for (const MpObject *object = map->objects; object < map->objects + map->object_count; object++)
        if (object->kind == MP_OBJECT_WARP && object->x == x && object->y == y)
            return true;
    return false;
}

void refine_bad_warps(const Slips *slips, const SlipMap *own)
{
    for (guint i = 0; i < own->report->findings->len; i++) {
        Finding *finding = finding_at(own->report, i);
        const MpObject *warp = finding->code == FINDING_BAD_WARP && finding->object != MP_NONE
                                   ? &own->map->objects[finding->object]
                                   : NULL;
        if (!warp || warp->to_map == MP_NONE)
            continue;
        /* check_warps is milder wherever a script may act. An importer that has read which cells
         * the scripts open marks the warps that land on none of them. */
        const char *landing = mp_attribute(own->map, warp, "landing");
        if (landing && (own->is_taken[finding->object] || strcmp(landing, "beside a door") == 0))
            finding->severity = SEVERITY_ERROR;
        const MpMap *target = slips->maps[warp->to_map].map;
        if (has_warp_at(target, warp->to_x, warp->to_y)) {
            g_free(finding->help);
            finding->help = g_strdup_printf(
                "that is where the warp of %s lies: move it, or lead to another", target->name);
        }
    }
}
