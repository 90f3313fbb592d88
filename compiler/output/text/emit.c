/* The names of the outputs, and of what they describe. */
#include "emit.h"

#include "mp_origin.h"

const char *const emit_kind_names[] = {"pack", "headers", "graphs", "ascii",   "png", "atlas",
                                       "html", "report",  "json",   "compact", NULL};

const WorldMap *emit_source(const EmitInput *input, uint32_t map)
{
    return input->world ? world_map(input->world, map) : NULL;
}

const char *emit_object_kind(MpObjectKind kind)
{
    static const char *const names[] = {"start", "exit",     "warp", "treasure", "sign",
                                        "npc",   "cutscene", "link", "script",   "arrival"};
    return kind < G_N_ELEMENTS(names) ? names[kind] : "object";
}

const char *emit_movement(unsigned dirs)
{
    static const char *const names[MP_MASK_MOVES + 1] = {
        [0] = "stay",
        [1 << MP_UP] = "up",
        [1 << MP_DOWN] = "down",
        [1 << MP_LEFT] = "left",
        [1 << MP_RIGHT] = "right",
        [1 << MP_UP | 1 << MP_DOWN] = "up-down",
        [1 << MP_LEFT | 1 << MP_RIGHT] = "left-right",
    };
    return names[dirs] ? names[dirs] : "wander";
}

const char *emit_npc_movement(const MpMap *map, const MpObject *npc)
{
    return npc->dirs && mp_attribute(map, npc, "patrol") ? "patrol" : emit_movement(npc->dirs);
}

const char *emit_edge_kind(const MpEdge *edge)
{
    static const char *const names[] = {
        [MP_EDGE_HOP] = "hop",   [MP_EDGE_FORCED] = "spin",   [MP_EDGE_LINK] = "link",
        [MP_EDGE_WARP] = "warp", [MP_EDGE_RETURN] = "return", [MP_EDGE_CONNECTION] = "connection",
        [MP_EDGE_STEP] = "step",
    };
    return edge->kind < G_N_ELEMENTS(names) ? names[edge->kind] : "hop";
}

const char *emit_fix_kind(FixKind kind)
{
    static const char *const names[] = {[FIX_CONNECTOR] = "connector",
                                        [FIX_BLOCK] = "block",
                                        [FIX_AXIS] = "axis",
                                        [FIX_HOME] = "home"};
    return names[kind];
}

unsigned emit_upper_level(const MpMap *map)
{
    uint32_t flags = map->header->flags;
    return flags & MP_MAP_LEVEL_1_UPPER ? 1 : flags & MP_MAP_LEVEL_2_UPPER ? 2 : 0;
}

const char *emit_floor_name(unsigned layer, unsigned upper_level)
{
    static const char *const names[][2] = {{"layer 1", "layer 2"},
                                           {"layer 1 (upper)", "layer 2 (lower)"},
                                           {"layer 1 (lower)", "layer 2 (upper)"}};
    return names[upper_level][layer - 1];
}

const char *emit_map_title(const MpMap *map)
{
    const char *title = mp_attribute(map, NULL, "title");
    return title && *title && !g_str_equal(title, map->name) ? title : NULL;
}

char *emit_map_label(const MpMap *map)
{
    const char *title = emit_map_title(map);
    return title ? g_strdup_printf("%s (%s)", map->name, title) : g_strdup(map->name);
}

void emit_finding_sentence(GString *out, const MpMap *map, const Finding *finding)
{
    if (finding->map == MP_NONE) {
        g_string_append(out, finding->message);
        return;
    }
    g_string_append(out, map->name);
    if (finding->cell != MP_NONE)
        g_string_append_printf(out, ":%d,%d", mp_shown_cell_x(map, finding->cell),
                               mp_shown_cell_y(map, finding->cell));
    if (emit_map_title(map))
        g_string_append_printf(out, " (%s)", emit_map_title(map));
    g_string_append_printf(out, ": %s", finding->message);
}
