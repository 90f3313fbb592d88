/* Tries the plainest causes first. */
#include "refusal.h"

#include "world.h"

const char *const refusal_texts[REFUSAL_COUNT] = {
    [REFUSAL_NONE] = "",
    [REFUSAL_EDGE] = "the map ends",
    [REFUSAL_OBSTACLE] = "an obstacle",
    [REFUSAL_NPC] = "an NPC stands there",
    [REFUSAL_WALL] = "a wall between the two cells",
    [REFUSAL_LEDGE] = "a ledge, from the wrong side",
    [REFUSAL_LANDING] = "the ledge has nowhere to land",
    [REFUSAL_PUSH] = "this square pushes another way",
    [REFUSAL_OTHER_FLOOR] = "another floor, with no connector between",
    [REFUSAL_BRIDGE] = "another floor, over or under the bridge",
    [REFUSAL_RULES] = "the game allows no step between these two",
    [REFUSAL_PLAYER] = "the player stands there",
    [REFUSAL_WALKER] = "another walker stands there",
    [REFUSAL_PLAYERS_ONLY] = "only the player can step there",
    [REFUSAL_RANGE] = "its axis, its route or its range from home forbids it",
    [REFUSAL_FROZEN] = "it is off the screen, where it freezes",
};

/* What stops anybody. */
static Refusal refusal_of_terrain(const MpMap *map, uint32_t cell, MpDir dir)
{
    uint32_t next = mp_cell_beside(map, cell, dir);
    if (next == MP_NONE)
        return REFUSAL_EDGE;
    const MpCell *there = &map->cells[next];
    if (there->flags & MP_CELL_NPC)
        return REFUSAL_NPC;
    if (there->layer == LAYER_OBSTACLE && !(there->flags & MP_CELL_LEDGE))
        return REFUSAL_OBSTACLE;
    bool walled =
        (map->cells[cell].walls & world_wall_out(dir)) || (there->walls & world_wall_in(dir));
    return walled ? REFUSAL_WALL : REFUSAL_NONE;
}

Refusal refusal_of_player(const MpMap *map, MpNode from, MpDir dir)
{
    Refusal plain = refusal_of_terrain(map, mp_node_cell(from), dir);
    if (plain != REFUSAL_NONE)
        return plain;
    const MpCell *here = &map->cells[mp_node_cell(from)];
    const MpCell *there = &map->cells[mp_cell_ahead(map, mp_node_cell(from), dir)];
    if ((here->flags & MP_CELL_PUSH) && here->dir != dir)
        return REFUSAL_PUSH;
    if (there->flags & MP_CELL_LEDGE)
        return there->dir == dir ? REFUSAL_LANDING : REFUSAL_LEDGE;
    if (here->layer == LAYER_BRIDGE || there->layer == LAYER_BRIDGE)
        return REFUSAL_BRIDGE;
    return here->layer != there->layer ? REFUSAL_OTHER_FLOOR : REFUSAL_RULES;
}

Refusal refusal_of_walker(const MpMap *map, const Finding *finding, FindingActor actor, MpDir dir)
{
    Refusal plain = refusal_of_terrain(map, actor.cell, dir);
    if (plain != REFUSAL_NONE)
        return plain;
    uint32_t next = mp_cell_ahead(map, actor.cell, dir);
    if (next == finding->player_cell)
        return REFUSAL_PLAYER;
    for (guint i = 0; i < finding->actors->len; i++)
        if (g_array_index(finding->actors, FindingActor, i).cell == next)
            return REFUSAL_WALKER;
    if (!(map->cells[actor.cell].walks >> dir & 1))
        return REFUSAL_PLAYERS_ONLY;
    if (actor.walker == MP_NONE)
        return REFUSAL_NONE;
    const MpWalker *walker = &map->walkers[actor.walker];
    if (!mp_walker_is_awake(map, walker, actor.cell, finding->player_cell))
        return REFUSAL_FROZEN;
    return mp_walker_moves(map, walker, actor.cell, finding->player_cell) >> dir & 1
               ? REFUSAL_NONE
               : REFUSAL_RANGE;
}
