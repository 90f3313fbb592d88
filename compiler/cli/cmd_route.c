/* mapc route: the shortest way from one place to another. */
#include "text.h"
#include "trip.h"
#include "trip_print.h"

/* Whether the plan's place `index` is the first of a stay on its map. */
static bool enters_map(const Plan *plan, uint32_t index)
{
    return index == 0 || plan->places[index].map != plan->places[index - 1].map;
}

static void print_json(const MpPack *pack, const Plan *plan)
{
    json_t *maps = json_array(), *path = json_array();
    for (uint32_t i = 0; i <= plan->move_count; i++) {
        if (enters_map(plan, i))
            json_array_append_new(maps, json_text(mp_map(pack, plan->places[i].map).name));
        json_array_append_new(path, trip_json_place(pack, plan->places[i]));
    }
    trip_print_json(json_pack("{sbsosbsoso}", "found", true, "moves", json_text(plan->presses),
                              "leaves", plan->leaves, "maps", maps, "path", path));
}

static void print_text(const MpPack *pack, const MpQuery *query, const Plan *plan)
{
    g_autoptr(GString) out = g_string_new(NULL);
    place_format(out, pack, query->from);
    place_format(g_string_append(out, " to "), pack, plan_end(plan));
    g_string_append_printf(out, " in %u move%s%s\nmoves: ", plan->move_count,
                           text_plural(plan->move_count),
                           plan->leaves ? "; the last sets off the transition there" : "");
    text_append_printable(out, plan->presses);
    for (uint32_t i = 0; i <= plan->move_count; i++) {
        if (!enters_map(plan, i))
            continue;
        MpMap map = mp_map(pack, plan->places[i].map);
        g_autofree char *label = emit_map_label(&map);
        text_append_printable(g_string_append(out, i ? " > " : "\nmaps:  "), label);
    }
    g_string_append_c(out, '\n');
    trip_draw(out, pack, &(MpPlayer){query->player.abilities, 0}, plan);
    cli_print(out);
}

static ExitStatus run(Cli *cli)
{
    g_auto(Trip) trip = {0};
    g_auto(Game) game = {0};
    if (!trip_parse(&trip, cli, NULL) || !trip_load(&trip, cli, &game, true))
        return STATUS_BAD_INPUT;
    g_auto(Plan) plan = {0};
    ExitStatus status = trip_plan(&trip, cli, &game.pack, NULL, &plan);
    if (status == STATUS_FINE && trip.json)
        print_json(&game.pack, &plan);
    else if (status == STATUS_FINE)
        print_text(&game.pack, &trip.query, &plan);
    return status;
}

const Command command_route = {
    "route",
    "[SOURCE...] FROM TO",
    "Find the shortest way between two places, or say why there is none",
    "A place is MAP:X,Y. A bare MAP is its start as FROM, and any cell of it as TO.\n"
    "The status is 1 if there is no route.\n\n"
    "Examples:\n"
    "  mapc route maps/ town:4,7 cave\n"
    "  mapc route pokered/ PalletTown:5,6 CinnabarIsland --with surf,cut --format json\n",
    run,
};
