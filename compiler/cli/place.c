/* Reads the places that commands are given. */
#include "cli.h"
#include "mp_origin.h"
#include "text.h"

bool cli_place(Cli *cli, const Game *game, const char *text, Loc loc, MpPlace *place)
{
    g_autofree char *name = g_strdup(text);
    int x, y;
    bool has_cell = text_split_place(name, &x, &y);
    *place = (MpPlace){game_find_map(game, name, loc, &cli->diags), MP_NONE};
    if (place->map == MP_NONE || !has_cell)
        return place->map != MP_NONE;

    MpMap map = mp_map(&game->pack, place->map);
    int column = x, row = y;
    mp_unshow(&map, &column, &row);
    place->node = mp_node_at(&map, column, row);
    if (place->node != MP_NONE)
        return true;
    diag_error(&cli->diags, loc, "bad-place", "%d,%d is off %s, which is %u x %u", x, y, map.name,
               map.width, map.height);
    return diag_help(&cli->diags, "cells count from 0, x right and y down");
}

bool cli_return_place(Cli *cli, const Game *game, const char *text, uint32_t from, Loc loc,
                      MpPlace *place)
{
    if (!cli_place(cli, game, text, loc, place))
        return false;

    /* A bare map means its first warp to `from`. With none, only numbered returns can use it. */
    MpMap map = mp_map(&game->pack, place->map);
    for (uint32_t i = 0; i < map.object_count && place->node == MP_NONE; i++)
        if (map.objects[i].kind == MP_OBJECT_WARP && map.objects[i].to_map == from)
            place->node = mp_node_at(&map, map.objects[i].x, map.objects[i].y);
    return true;
}
