/* What `show` and the ascii outputs draw over a map, and say beneath it. */
#include "ascii_things.h"
#include "graph.h"
#include "mp_origin.h"
#include "text.h"

const char *const ascii_view_names[] = {"layers", "player", "npcs", "pins", NULL};

static const AsciiMark start = {'@', "start", TINT_ACTOR}, entry = {'@', "entry", TINT_ACTOR},
                       player = {'@', "player", TINT_ACTOR}, walker = {'W', "walker", TINT_ACTOR},
                       stationary = {'N', "stationary NPC", TINT_ACTOR},
                       removable = {'n', "removable NPC", TINT_FAINT},
                       link = {'L', "link", TINT_PATH}, cutscene = {'C', "cutscene", TINT_PATH},
                       sign = {'?', "sign", TINT_FAINT},
                       out_of_reach = {'x', "out of reach", TINT_FAINT},
                       territory = {'o', "territory", TINT_PATH},
                       stuck = {'x', "no way home", TINT_FAULT},
                       pin = {'!', "pin cell", TINT_FAULT}, fault = {'X', "fault", TINT_FAULT},
                       trap = {'X', "no way out", TINT_FAULT}, fix = {'%', "the fix", TINT_PATH};

static const AsciiMark *object_mark(const MpObject *object)
{
    switch (object->kind) {
    case MP_OBJECT_START:
        return &start;
    case MP_OBJECT_NPC:
        return object->flags & MP_OBJECT_REMOVABLE ? &removable
               : object->dirs                      ? &walker
                                                   : &stationary;
    case MP_OBJECT_LINK:
        return &link;
    case MP_OBJECT_CUTSCENE:
        return &cutscene;
    case MP_OBJECT_SIGN:
        return &sign;
    default:
        return NULL;
    }
}

void ascii_mark_objects(AsciiGrid *grid)
{
    for (uint32_t i = 0; i < grid->map->object_count; i++) {
        const MpObject *object = &grid->map->objects[i];
        if (object_mark(object))
            ascii_mark(grid, mp_cell_at(grid->map, object->x, object->y), object_mark(object));
    }
}

static void mark_finding_cells(AsciiGrid *grid, const Finding *finding)
{
    const AsciiMark *mark = finding->code == FINDING_PIN         ? &pin
                            : finding->code == FINDING_NPC_STUCK ? &stuck
                            : finding->code == FINDING_TRAP || finding->code == FINDING_SOFT_LOCK
                                ? &trap
                                : &fault;
    for (guint i = 0; i < finding->cells->len; i++)
        ascii_mark(grid, g_array_index(finding->cells, uint32_t, i), mark);
}

void ascii_mark_finding(AsciiGrid *grid, const Finding *finding)
{
    for (uint32_t i = 0; i < grid->map->object_count; i++) {
        const MpObject *object = &grid->map->objects[i];
        if (object_mark(object) == &stationary)
            ascii_mark(grid, mp_cell_at(grid->map, object->x, object->y), &stationary);
    }
    mark_finding_cells(grid, finding);
    if (finding->fix.kind != FIX_NONE && finding->fix.kind != FIX_AXIS)
        ascii_mark(grid, finding->fix.cell, &fix);
    for (guint i = 0; i < finding->actors->len; i++)
        ascii_mark(grid, g_array_index(finding->actors, FindingActor, i).cell, &walker);
    ascii_mark(grid, finding->player_cell, &player);
}

static void mark_player(AsciiGrid *grid, const EmitInput *input, GString *remarks)
{
    const MpMap *map = grid->map;
    g_auto(Graph) graph = {0};
    graph_build(&graph, map, &input->player, &(GraphOptions){0});
    for (uint32_t cell = 0; cell < map->cell_count; cell++) {
        if (map->cells[cell].flags & MP_CELL_NPC)
            ascii_mark(grid, cell, &stationary);
        else if (map->cells[cell].layer != LAYER_OBSTACLE &&
                 graph_first_vertex(&graph, cell) == MP_NONE)
            ascii_mark(grid, cell, &out_of_reach);
    }
    for (uint32_t i = 0; i < graph.entry_count; i++)
        ascii_mark(grid, graph_cell(&graph, graph.order[i]), &entry);
    g_string_append_printf(remarks, "The player reaches %u node%s from %u entr%s.\n", graph.count,
                           text_plural(graph.count), graph.entry_count,
                           graph.entry_count == 1 ? "y" : "ies");
}

static void mark_territories(AsciiGrid *grid)
{
    const MpMap *map = grid->map;
    for (uint32_t i = 0; i < map->territory_count; i++) {
        const MpTerritory *box = &map->territories[i];
        const uint8_t *mask = map->masks + box->first_mask;
        for (uint32_t y = box->y; y < box->y + box->height; y++)
            for (uint32_t x = box->x; x < box->x + box->width; x++, mask++)
                if (*mask)
                    ascii_mark(grid, y * map->width + x,
                               *mask & MP_MASK_STUCK ? &stuck : &territory);
    }
}

static void mark_findings(AsciiGrid *grid, const MapReport *report, GString *remarks)
{
    for (guint i = 0; i < report->pins->len; i++)
        ascii_mark(grid, g_array_index(report->pins, MpPin, i).cell, &pin);
    for (guint i = report->findings->len; i-- > 0;)
        mark_finding_cells(grid, finding_at(report, i));
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = finding_at(report, i);
        g_string_append_printf(remarks, "%s %s", severity_name(finding->severity), finding->name);
        if (finding->cell != MP_NONE)
            g_string_append_printf(remarks, " at %d,%d", mp_shown_cell_x(grid->map, finding->cell),
                                   mp_shown_cell_y(grid->map, finding->cell));
        g_string_append(remarks, ": ");
        text_append_printable(remarks, finding->message);
        g_string_append_c(remarks, '\n');
    }
    g_string_append_printf(remarks, "Verdict: %s\n", verdict_name(report->verdict));
}

static void append_destination(GString *line, const MpPack *pack, const MpMap *map,
                               const MpObject *object)
{
    int x = object->to_x, y = object->to_y;
    uint32_t index = object->kind == MP_OBJECT_LINK ? map->index : object->to_map;
    if (index != MP_NONE) {
        MpMap target = mp_map(pack, index);
        x = mp_shown_x(&target, x);
        y = mp_shown_y(&target, y);
    }
    g_string_append_printf(line, " to %s%s%d,%d", map->strings + object->to_name,
                           object->to_name ? ":" : "", x, y);
}

static void describe_object(GString *out, const MpPack *pack, const MpMap *map,
                            const MpObject *object)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%4d,%-4d %s", mp_shown_x(map, object->x), mp_shown_y(map, object->y),
                    emit_object_kind(object->kind));
    if (object->kind == MP_OBJECT_NPC)
        g_string_append_printf(line, " %s (%s%s)", map->strings + object->name,
                               emit_npc_movement(map, object),
                               object->flags & MP_OBJECT_REMOVABLE ? ", removable" : "");
    else if (object->flags & MP_OBJECT_RETURNS)
        g_string_append(line, " to the previous map");
    else if (object->to_name || object->kind == MP_OBJECT_LINK)
        append_destination(line, pack, map, object);
    text_append_printable(out, line->str);
    g_string_append_c(out, '\n');
}

static void describe_objects(GString *out, const EmitInput *input, const MpMap *map, bool npcs_only)
{
    for (uint32_t i = 0; i < map->object_count; i++)
        if (!npcs_only || map->objects[i].kind == MP_OBJECT_NPC)
            describe_object(out, input->pack, map, &map->objects[i]);
    for (uint32_t i = 0; i < map->connection_count && !npcs_only; i++) {
        g_string_append_printf(out, "%9s connection to ",
                               world_dir_names[map->connections[i].side]);
        text_append_printable(out, mp_map(input->pack, map->connections[i].to_map).name);
        g_string_append_c(out, '\n');
    }
}

static void print_heading(GString *out, const MpMap *map, bool colour)
{
    g_autofree char *facts =
        g_strdup_printf(": %u x %u, rules %s, NPC rules %s", map->width, map->height,
                        map->strings + map->header->rules, map->strings + map->header->npc_rules);
    g_string_append(out, colour ? "\033[1m" : "");
    g_autofree char *label = emit_map_label(map);
    text_append_printable(out, label);
    g_string_append(out, colour ? "\033[0m" : "");
    text_append_printable(out, facts);
    g_string_append(out, "\n\n");
}

void emit_ascii(GString *out, const EmitInput *input, uint32_t index, AsciiOptions options)
{
    AsciiView view = options.view;
    MpMap map = mp_map(input->pack, index);
    g_auto(AsciiGrid) grid = {0};
    g_autoptr(GString) remarks = g_string_new(NULL);
    ascii_grid_init_whole(&grid, &map);
    if (view == VIEW_NPCS)
        mark_territories(&grid);
    if (view == VIEW_LAYERS && !options.plain)
        ascii_mark_things(&grid, input->pack);
    if (view != VIEW_PLAYER && !options.plain)
        ascii_mark_objects(&grid);

    if (view == VIEW_PLAYER)
        mark_player(&grid, input, remarks);
    else if (view == VIEW_PINS)
        mark_findings(&grid, &input->report->maps[index], remarks);
    else
        describe_objects(remarks, input, &map, view == VIEW_NPCS);
    if (view == VIEW_LAYERS)
        ascii_describe_things(remarks, input->pack, &map);

    if (options.plain) {
        ascii_print(out, &grid, (AsciiStyle){.plain = true});
        return;
    }
    print_heading(out, &map, options.colour);
    ascii_print(out, &grid, (AsciiStyle){.colour = options.colour});
    g_string_append_printf(out, "%s%s", remarks->len ? "\n" : "", remarks->str);
}

void emit_ascii_map(GString *out, const EmitInput *input, uint32_t index)
{
    emit_ascii(out, input, index, (AsciiOptions){.view = VIEW_LAYERS});
}

void emit_ascii_atlas(GString *out, const EmitInput *input)
{
    uint32_t count = input->pack->map_count;
    g_string_append_printf(out, "Atlas of %u map%s. Cells count from 0, x right and y down.\n\n",
                           count, text_plural(count));
    for (uint32_t i = 0; i < count; i++) {
        MpMap map = mp_map(input->pack, i);
        g_string_append_printf(out, "%5u x %-5u ", map.width, map.height);
        g_autofree char *label = emit_map_label(&map);
        text_append_printable(out, label);
        g_string_append_c(out, '\n');
    }
    for (uint32_t i = 0; i < count; i++) {
        g_string_append(out, "\n========================================\n");
        emit_ascii_map(out, input, i);
    }
}
