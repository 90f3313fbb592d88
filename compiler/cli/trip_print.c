/* Draws a plan a map at a time, and words the lack of one. */
#include "trip_print.h"

#include "ascii.h"
#include "cli.h"
#include "mp_origin.h"
#include "text.h"

enum {
    MARGIN = 4, /* The cells shown around a path, on a map too large to show whole. */
    WIDEST_WHOLE = 72,
    TALLEST_WHOLE = 40
};

json_t *trip_json_place(const MpPack *pack, MpPlace place)
{
    int x, y;
    MpMap map = mp_map(pack, place.map);
    json_t *name = json_text(map.name);
    if (!mp_locate(pack, place, &x, &y))
        return json_pack("{so}", "map", name);
    return json_pack("{sosisi}", "map", name, "x", mp_shown_x(&map, x), "y", mp_shown_y(&map, y));
}

void trip_print_json(json_t *value)
{
    g_autoptr(GString) out = g_string_new(NULL);
    json_append_new(out, value);
    cli_print(g_string_append_c(out, '\n'));
}

/* The whole map if it suits a terminal, else the part around `cells`. */
static void frame_path(AsciiGrid *grid, const MpMap *map, const GArray *cells)
{
    int left = (int)map->width, top = (int)map->height, right = 0, bottom = 0;
    for (guint i = 0; i < cells->len; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        left = MIN(left, mp_cell_x(map, cell) - MARGIN);
        right = MAX(right, mp_cell_x(map, cell) + MARGIN);
        top = MIN(top, mp_cell_y(map, cell) - MARGIN);
        bottom = MAX(bottom, mp_cell_y(map, cell) + MARGIN);
    }
    if (map->width <= WIDEST_WHOLE && map->height <= TALLEST_WHOLE)
        ascii_grid_init_whole(grid, map);
    else
        ascii_grid_init(grid, map, left, top, right - left + 1, bottom - top + 1);
}

/* Draws a plan from `cursor` to where it ends or leaves the map. Returns the cursor after that. */
static PlanCursor draw_stretch(GString *out, const MpPack *pack, const MpPlayer *player,
                               const Plan *plan, PlanCursor cursor)
{
    static const AsciiMark path = {'o', "path", TINT_PATH}, first = {'A', "from", TINT_ACTOR},
                           last = {'B', "to", TINT_ACTOR};
    PlanCursor began = cursor;
    MpMap map = mp_map(pack, plan->places[cursor.index].map);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t start = mp_node_cell(plan->places[cursor.index].node), cell = start;
    g_array_append_val(cells, cell);
    for (MpMove move = {0}; cursor.index < plan->move_count && !mp_move_leaves(&move);) {
        cursor = plan_read(plan, pack, player, cursor, &move);
        for (uint32_t i = 0; i <= move.span; i++) {
            cell = mp_move_cell(&map, &move, i);
            g_array_append_val(cells, cell);
        }
    }

    g_auto(AsciiGrid) grid = {0};
    frame_path(&grid, &map, cells);
    ascii_mark_objects(&grid);
    for (guint i = 0; i < cells->len; i++)
        ascii_mark(&grid, g_array_index(cells, uint32_t, i), &path);
    ascii_mark(&grid, start, &first);
    ascii_mark(&grid, cell, &last);

    g_string_append_c(out, '\n');
    place_format(out, pack, plan->places[began.index]);
    g_string_append_printf(out, " to %d,%d: ", mp_shown_cell_x(&map, cell),
                           mp_shown_cell_y(&map, cell));
    g_autofree char *presses =
        g_strndup(plan->presses + began.offset, cursor.offset - began.offset);
    text_append_printable(out, presses);
    g_string_append_c(out, '\n');
    ascii_print(out, &grid, (AsciiStyle){.colour = cli_colour(stdout), .indent = 2});
    return cursor;
}

void trip_draw(GString *out, const MpPack *pack, const MpPlayer *player, const Plan *plan)
{
    for (PlanCursor cursor = {0}; cursor.index < plan->move_count;)
        cursor = draw_stretch(out, pack, player, plan, cursor);
}

void trip_print_why_json(const MpPack *pack, const NoRoute *why, const char *const *zeroes)
{
    json_t *reasons = json_array();
    for (guint i = 0; i < why->reasons->len; i++) {
        const NoRouteReason *reason = &g_array_index(why->reasons, NoRouteReason, i);
        json_t *item =
            json_pack("{ssso}", "kind", reason->kind, "message", json_text(reason->message));
        json_object_update_new(item, trip_json_place(pack, reason->place));
        if (reason->ability)
            json_object_set_new(item, "ability", json_text(reason->ability));
        json_array_append_new(reasons, item);
    }
    json_t *nearest = trip_json_place(pack, plan_end(&why->nearest));
    json_object_set_new(nearest, "moves", json_text(why->nearest.presses));
    json_t *answer =
        json_pack("{sbsnsoso}", "found", false, "moves", "reasons", reasons, "nearest", nearest);
    for (; zeroes && *zeroes; zeroes++)
        json_object_set_new(answer, *zeroes, json_integer(0));
    trip_print_json(answer);
}

void trip_print_why(const MpPack *pack, const MpQuery *query, const NoRoute *why)
{
    g_autoptr(GString) out = g_string_new("no route from ");
    place_format(out, pack, query->from);
    place_format(g_string_append(out, " to "), pack, query->to);
    for (guint i = 0; i < why->reasons->len; i++)
        g_string_append_printf(out, "\n  why: %s",
                               g_array_index(why->reasons, NoRouteReason, i).message);
    const Plan *nearest = &why->nearest;
    place_format(g_string_append(out, "\n  nearest cell reached: "), pack, plan_end(nearest));
    g_string_append_c(out, '\n');

    /* Only the last map matters. */
    g_autoptr(GString) drawing = g_string_new(NULL);
    MpPlayer player = {query->player.abilities, 0};
    for (PlanCursor cursor = {0}; cursor.index < nearest->move_count;)
        cursor = draw_stretch(g_string_truncate(drawing, 0), pack, &player, nearest, cursor);
    cli_print(g_string_append(out, drawing->str));
}
