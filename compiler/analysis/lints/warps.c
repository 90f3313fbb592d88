/* Checks where warps, cutscenes and links land. */
#include "lints.h"
#include "mp_origin.h"
#include "name_index.h"
#include "text.h"
#include "wording.h"

static const char *noun(const MpObject *object)
{
    return object->kind == MP_OBJECT_LINK       ? "link"
           : object->kind == MP_OBJECT_CUTSCENE ? "cutscene"
                                                : "warp";
}

static Finding *check_landing(const MpPack *pack, const MpMap *map, const MpObject *object,
                              uint32_t cell, MapReport *report)
{
    MpMap target = mp_map(pack, object->to_map);
    uint32_t landing = mp_cell_at(&target, object->to_x, object->to_y);
    const char *named = mp_attribute(map, object, "to");
    Finding *finding = NULL;
    if (landing == MP_NONE && named) {
        finding = finding_add(report, FINDING_BAD_WARP, map, cell,
                              "this %s leads to '%s', but %s has no object of that name",
                              noun(object), named, target.name);
        finding->help = g_strdup("give that name to an object there, or use to_x and to_y");
    } else if (landing == MP_NONE) {
        finding = finding_add(report, FINDING_BAD_WARP, map, cell,
                              "this %s lands on %d,%d, outside %s, which is %u x %u", noun(object),
                              mp_shown_x(&target, object->to_x), mp_shown_y(&target, object->to_y),
                              target.name, target.width, target.height);
        finding->help = g_strdup("a destination is in cells, not pixels, and counts from 0");
    } else if (target.cells[landing].layer == 0) {
        finding = finding_add(report, FINDING_BAD_WARP, map, cell,
                              "this %s lands on an obstacle, at %d,%d of %s", noun(object),
                              mp_shown_x(&target, object->to_x), mp_shown_y(&target, object->to_y),
                              target.name);
        finding->help = g_strdup("aim it at a cell where the player can stand, or clear that one");
        finding->landing = (MpPlace){target.index, mp_node(landing, 0)};
        if (target.header->flags & MP_MAP_SCRIPTED) /* Its script may clear the cell. */
            finding->severity = SEVERITY_WARNING;
    }
    return finding;
}

static bool needs_destination(const MpObject *object)
{
    if (object->flags & (MP_OBJECT_OUTSIDE | MP_OBJECT_PLACEHOLDER))
        return false;
    if (object->flags & MP_OBJECT_RETURNS)
        return object->to_map != MP_NONE; /* Where it leads when no way in is remembered. */
    return object->kind == MP_OBJECT_WARP || object->kind == MP_OBJECT_LINK ||
           (object->kind == MP_OBJECT_CUTSCENE && object->to_name);
}

static void note_unloaded_maps(const MpPack *pack, const MpMap *map, MapReport *report)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t i = 0; i < map->object_count; i++) {
        const char *name = map->strings + map->objects[i].to_name;
        if ((map->objects[i].flags & MP_OBJECT_OUTSIDE) &&
            map->objects[i].kind != MP_OBJECT_SCRIPT && !g_ptr_array_find(names, name, NULL))
            g_ptr_array_add(names, (void *)name);
    }
    if (names->len == 0 || pack->map_count > 1)
        return;
    g_autofree char *list = wording_list(names);
    finding_add(report, FINDING_NOT_LOADED, map, MP_NONE,
                "warps to %s count as ways out, since only this map is loaded", list)
        ->help = g_strdup("to check where they land, give the whole folder and --map");
}

/* A trap that the player arrives in may as well be the fault of what sent them there. */
static void name_sender(const MpPack *pack, const MpMap *map, Finding *trap)
{
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap from = mp_map(pack, i);
        for (const MpObject *warp = from.objects; warp < from.objects + from.object_count; warp++) {
            if (warp->to_map != map->index || warp->kind != MP_OBJECT_WARP ||
                mp_cell_at(map, warp->to_x, warp->to_y) != trap->cell)
                continue;
            g_autofree char *help = trap->help;
            trap->help =
                g_strdup_printf("the warp at %s:%d,%d lands here; %s", from.name,
                                mp_shown_x(&from, warp->x), mp_shown_y(&from, warp->y), help);
            return;
        }
    }
}

void check_warps(const MpPack *pack, const MpMap *map, MapReport *report)
{
    for (guint i = 0; i < report->findings->len; i++)
        if (finding_at(report, i)->code == FINDING_TRAP &&
            entry_is_on(map, finding_at(report, i)->cell))
            name_sender(pack, map, finding_at(report, i));
    g_autofree bool *fires = g_new0(bool, map->object_count);
    for (const MpEdge *edge = map->edges; edge < map->edges + map->edge_count; edge++)
        if (edge->object != MP_NONE)
            fires[edge->object] = true;
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        const char *name = map->strings + object->to_name;
        uint32_t cell = mp_cell_at(map, object->x, object->y);
        if (!needs_destination(object) || (object->kind == MP_OBJECT_WARP && !fires[i]))
            continue;
        Finding *finding;
        if (object->to_map != MP_NONE) {
            finding = check_landing(pack, map, object, cell, report);
        } else if (*name) {
            finding =
                finding_add(report, FINDING_BAD_WARP, map, cell,
                            "this %s leads to '%s', and there is no such map", noun(object), name);
            finding->help = g_strdup("correct the name, or add that map to the sources");
        } else {
            finding = finding_add(report, FINDING_BAD_WARP, map, cell, "this warp names no map");
            finding->help = g_strdup("give it to_map and a destination, or make it an 'exit'");
        }
        if (finding)
            finding->object = i;
    }
    note_unloaded_maps(pack, map, report);
}

/* The name that a bad warp gives to a map that does not exist, or NULL. */
static const char *missing_map(const MpMap *map, const Finding *finding)
{
    if (finding->code != FINDING_BAD_WARP || finding->object == MP_NONE)
        return NULL;
    const MpObject *warp = &map->objects[finding->object];
    return warp->to_map == MP_NONE && warp->to_name ? map->strings + warp->to_name : NULL;
}

void suggest_map_names(const MpPack *pack, Report *report)
{
    g_autofree const char **names = g_new0(const char *, pack->map_count + 1);
    for (uint32_t i = 0; i < pack->map_count; i++)
        names[i] = mp_map(pack, i).name;
    g_autoptr(NameIndex) index = name_index_new(names);
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        for (guint j = 0; j < report->maps[i].findings->len; j++) {
            Finding *finding = finding_at(&report->maps[i], j);
            const char *name = missing_map(&map, finding);
            const char *closest = name ? name_index_closest(index, name) : NULL;
            if (!closest)
                continue;
            g_free(finding->help);
            finding->help = g_strdup_printf("did you mean '%s'?", closest);
        }
    }
}
