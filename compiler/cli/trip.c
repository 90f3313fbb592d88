/* Reads a trip from the command line, and plans it. */
#include "trip.h"

#include "new_game.h"
#include "trip_print.h"

bool trip_parse(Trip *trip, Cli *cli, const GOptionEntry *options)
{
    const GOptionEntry shared[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &trip->format, "How to print (default: text)",
         "text|json"},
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
    if (!cli_load(cli, game, count) || !new_game_place_npcs(game, &cli->diags))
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
        trip_print_why_json(pack, &why, zeroes);
    else
        trip_print_why(pack, &trip->query, &why);
    return STATUS_FINDINGS;
}
