/* Reads a trip from the command line, draws it, and explains one that cannot be made. */
#include "trip.h"

#include "ascii.h"
#include "json_out.h"
#include "no_route.h"
#include "text.h"

enum {
    MARGIN = 4, /* The cells shown around a path, on a map too large to show whole. */
    WIDEST_WHOLE = 72,
    TALLEST_WHOLE = 40
};

bool trip_parse(Trip *trip, Cli *cli, const GOptionEntry *options)
{
    const GOptionEntry shared[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &trip->format, "text (the default) or json",
         "FORMAT"},
        {"last", 0, 0, G_OPTION_ARG_FILENAME, &trip->last, "Where return warps lead at the start",
         "MAP[:X,Y]"},
        {"block", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &trip->blocked,
         "Keep off this cell; may be repeated", "MAP:X,Y"},
        {"avoid-push", 0, 0, G_OPTION_ARG_NONE, &trip->avoid_push,
         "Treat push squares and spinners as obstacles", NULL},
        {"leave-map", 0, 0, G_OPTION_ARG_NONE, &trip->leave_map,
         "Use transitions even when FROM and TO are on one map", NULL},
    };
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (; options && options->long_name; options++)
        g_array_append_vals(entries, options, 1);
    g_array_append_vals(entries, shared, G_N_ELEMENTS(shared));
    if (!cli_parse(cli, (const GOptionEntry *)(void *)entries->data, true))
        return false;
    int format = cli_choose(cli, "--format", trip->format, (const char *[]){"text", "json", NULL});
    trip->json = format == 1;
    return format >= 0;
}

/* A place whose map may be left out, if it is `usual`. */
static bool read_place(Cli *cli, const Game *game, const char *text, uint32_t usual, MpPlace *place)
{
    g_autofree char *whole = NULL;
    if (usual != MP_NONE && g_regex_match_simple("^ *-?\\d+ *, *-?\\d+ *$", text, G_REGEX_RAW, 0))
        text = whole = g_strdup_printf("%s:%s", mp_map(&game->pack, usual).name, text);
    return cli_place(cli, game, text, (Loc){0}, place);
}

static bool needs_cell(Cli *cli, const MpMap *map, const char *problem)
{
    diag_error(&cli->diags, (Loc){0}, "bad-place", "%s %s", map->name, problem);
    return diag_help(&cli->diags, "name a cell, as in %s:0,0", map->name);
}

/* A bare map means its start, or else the first place where the player comes in. */
static bool read_start(Cli *cli, const Game *game, const char *text, MpPlace *place)
{
    if (!read_place(cli, game, text, game->pack.map_count == 1 ? 0 : MP_NONE, place))
        return false;
    MpMap map = mp_map(&game->pack, place->map);
    for (uint32_t i = 0; i < map.object_count && place->node == MP_NONE; i++)
        if (map.objects[i].kind == MP_OBJECT_START)
            place->node = mp_node_at(&map, map.objects[i].x, map.objects[i].y);
    if (place->node == MP_NONE && map.entry_count > 0)
        place->node = map.entries[0].node;
    return place->node != MP_NONE || needs_cell(cli, &map, "has no start or entrance to begin at");
}

static bool read_blocked(Trip *trip, Cli *cli, const Game *game)
{
    trip->blocked_places = g_array_new(FALSE, FALSE, sizeof(MpPlace));
    for (char **text = trip->blocked; text && *text; text++) {
        MpPlace place;
        if (!read_place(cli, game, *text, trip->query.from.map, &place))
            return false;
        MpMap map = mp_map(&game->pack, place.map);
        if (place.node == MP_NONE)
            return needs_cell(cli, &map, "is a whole map, and --block takes one cell");
        g_array_append_val(trip->blocked_places, place);
    }
    trip->query.blocked = (const MpPlace *)(void *)trip->blocked_places->data;
    trip->query.blocked_count = trip->blocked_places->len;
    return true;
}

bool trip_load(Trip *trip, Cli *cli, Game *game, bool has_to)
{
    unsigned count = 1U + has_to;
    if (!cli_load(cli, game, count))
        return false;
    char **places = cli->arguments + g_strv_length(cli->arguments) - count;
    MpQuery *query = &trip->query;
    *query = (MpQuery){.player = game->player,
                       .returns = &trip->return_place,
                       .return_count = trip->last != NULL,
                       .flags = trip->leave_map ? MP_QUERY_LEAVE_MAP : 0};
    query->player.flags |= trip->avoid_push ? MP_AVOID_PUSH : 0;
    return read_start(cli, game, places[0], &query->from) &&
           (!has_to || read_place(cli, game, places[1], query->from.map, &query->to)) &&
           (!trip->last || cli_return_place(cli, game, trip->last, query->from.map, (Loc){0},
                                            &trip->return_place)) &&
           read_blocked(trip, cli, game);
}

void trip_clear(Trip *trip)
{
    g_free(trip->format);
    g_free(trip->last);
    g_strfreev(trip->blocked);
    g_clear_pointer(&trip->blocked_places, g_array_unref);
}

json_t *trip_json_place(const MpPack *pack, MpPlace place)
{
    int x, y;
    json_t *name = json_text(mp_map(pack, place.map).name);
    if (!mp_locate(pack, place, &x, &y))
        return json_pack("{so}", "map", name);
    return json_pack("{sosisi}", "map", name, "x", x, "y", y);
}

void trip_print_json(json_t *value)
{
    g_autoptr(GString) out = g_string_new(NULL);
    json_append_new(out, value);
    cli_print(g_string_append_c(out, '\n'));
}

/* The whole map if it suits a terminal, else the part around `cells`. */
static void frame_path(AsciiSheet *sheet, const MpMap *map, const GArray *cells)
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
        ascii_sheet_init_whole(sheet, map);
    else
        ascii_sheet_init(sheet, map, left, top, right - left + 1, bottom - top + 1);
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

    g_auto(AsciiSheet) sheet = {0};
    frame_path(&sheet, &map, cells);
    ascii_mark_objects(&sheet);
    for (guint i = 0; i < cells->len; i++)
        ascii_mark(&sheet, g_array_index(cells, uint32_t, i), &path);
    ascii_mark(&sheet, start, &first);
    ascii_mark(&sheet, cell, &last);

    g_string_append_c(out, '\n');
    place_format(out, pack, plan->places[began.index]);
    g_string_append_printf(out, " to %d,%d: ", mp_cell_x(&map, cell), mp_cell_y(&map, cell));
    g_autofree char *presses =
        g_strndup(plan->presses + began.offset, cursor.offset - began.offset);
    text_append_printable(out, presses);
    g_string_append_c(out, '\n');
    ascii_print(out, &sheet, (AsciiStyle){true, true, cli_colour(stdout), 2});
    return cursor;
}

void trip_draw(GString *out, const MpPack *pack, const MpPlayer *player, const Plan *plan)
{
    for (PlanCursor cursor = {0}; cursor.index < plan->move_count;)
        cursor = draw_stretch(out, pack, player, plan, cursor);
}

static void print_why_as_json(const MpPack *pack, const NoRoute *why, const char *const *zeroes)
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

static void print_why(const MpPack *pack, const MpQuery *query, const NoRoute *why)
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

ExitStatus trip_plan(const Trip *trip, Cli *cli, const MpPack *pack, const char *const *zeroes,
                     Plan *plan)
{
    g_auto(Planner) planner;
    planner_init(&planner, pack);
    MpStatus status = planner_route(&planner, &trip->query, plan);
    if (status == MP_OK)
        return STATUS_FINE;
    if (status != MP_NO_ROUTE) {
        diag_error(&cli->diags, (Loc){0}, "limit", "the search passed its limit of 1 GiB");
        diag_help(&cli->diags, "go by way of a nearer place, or load fewer maps");
        return STATUS_BAD_INPUT;
    }
    g_auto(NoRoute) why = {0};
    no_route_explain(&why, &planner, &trip->query);
    if (trip->json)
        print_why_as_json(pack, &why, zeroes);
    else
        print_why(pack, &trip->query, &why);
    return STATUS_FINDINGS;
}
