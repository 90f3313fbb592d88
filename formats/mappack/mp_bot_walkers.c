/* What the bot makes of the walkers: where each is, where a patrol is going, and who would be in
 * the way. */
#include <stdlib.h>
#include <string.h>

#include "mp_bot.h"

MpBotWalker mp_bot_walker(const MpBot *bot, uint32_t walker)
{
    const MpBotView *view = bot->view;
    if (walker >= view->walker_count || view->walkers[walker].cell >= bot->map.cell_count)
        return (MpBotWalker){MP_NONE, MP_NONE};
    return view->walkers[walker];
}

uint32_t mp_bot_distance_to(const MpBot *bot, uint32_t walker)
{
    const MpMap *map = &bot->map;
    uint32_t cell = mp_bot_walker(bot, walker).cell, own = mp_node_cell(bot->journey.at.node);
    if (cell == MP_NONE)
        return UINT32_MAX;
    return (uint32_t)(abs(mp_cell_x(map, cell) - mp_cell_x(map, own)) +
                      abs(mp_cell_y(map, cell) - mp_cell_y(map, own)));
}

uint32_t mp_bot_blocker(const MpBot *bot, const MpMove *move)
{
    for (uint32_t i = 0; i < move->needs_free; i++) {
        uint32_t cell = mp_move_cell(&bot->map, move, i);
        for (uint32_t walker = 0; walker < bot->map.walker_count; walker++) {
            MpBotWalker seen = mp_bot_walker(bot, walker);
            if (seen.cell == cell || seen.from_cell == cell)
                return walker;
        }
    }
    return MP_NONE;
}

void mp_bot_reset_patrols(MpBot *bot)
{
    for (uint32_t i = 0; i < bot->map.walker_count; i++)
        bot->patrols[i] = (MpPatrolState){0, bot->map.walkers[i].home};
}

/* False if the step is refused with the player on `player_cell`, or with MP_NONE anywhere. */
static bool step_patrol(const MpBot *bot, uint32_t walker, const char *patrol, uint32_t player_cell,
                        MpPatrolState *state)
{
    const MpMap *map = &bot->map;
    MpDir dir = mp_dir_from_letter(patrol[state->step]);
    uint32_t next = mp_cell_ahead(map, state->cell, dir);
    const MpTerritory *territory = &map->territories[map->walkers[walker].territory];
    if (!(mp_territory_mask(map, territory, state->cell) >> dir & 1) || next == player_cell)
        return false;
    *state = (MpPatrolState){mp_patrol_next(patrol, state->step), next};
    return true;
}

void mp_bot_seek_patrol(MpBot *bot, uint32_t walker)
{
    const char *patrol = mp_patrol(&bot->map, &bot->map.walkers[walker]);
    MpPatrolState state = bot->patrols[walker];
    for (size_t left = patrol ? strlen(patrol) : 0;
         left > 0 && step_patrol(bot, walker, patrol, MP_NONE, &state); left--) {
        if (state.cell == mp_bot_walker(bot, walker).cell) {
            bot->patrols[walker] = state;
            return;
        }
    }
}

void mp_bot_track_patrols(MpBot *bot)
{
    for (uint32_t i = 0; i < bot->map.walker_count; i++)
        if ((bot->map.walkers[i].flags & MP_WALKER_PATROLS) &&
            bot->patrols[i].cell != mp_bot_walker(bot, i).cell)
            mp_bot_seek_patrol(bot, i);
}

static bool pins_patrol(const MpBot *bot, MpSpace space, MpPath path, uint32_t walker)
{
    const char *patrol = mp_patrol(&bot->map, &bot->map.walkers[walker]);
    MpPatrolState state = bot->patrols[walker];
    MpPathIndex index;
    if (!mp_path_index(&index, bot, path, &space))
        return false;
    for (size_t left = strlen(patrol); mp_path_last_need(&index, state.cell) > 0; left--)
        if (left == 0 || !step_patrol(bot, walker, patrol, mp_node_cell(path.from), &state))
            return true;
    return false;
}

bool mp_bot_pins(const MpBot *bot, MpSpace space, MpPath path, uint32_t walker)
{
    if (bot->map.walkers[walker].flags & MP_WALKER_PATROLS)
        return pins_patrol(bot, space, path, walker);
    MpPinQuery query = {bot->player,
                        {bot->map.index, path.from},
                        path.presses,
                        walker,
                        mp_bot_walker(bot, walker).cell};
    bool pinned;
    mp_is_pinned(bot->pack, &query, space.bytes, space.size, &pinned);
    return pinned;
}

/* The bot can pin only one whose ground it steps on, and waiting cannot help one who is frozen. */
static bool could_pin(const MpBot *bot, uint32_t walker, MpNode node)
{
    const MpMap *map = &bot->map;
    const MpWalker *rules = &map->walkers[walker];
    uint32_t cell = mp_bot_walker(bot, walker).cell;
    return cell != MP_NONE &&
           mp_territory_mask(map, &map->territories[rules->territory], mp_node_cell(node)) &&
           !(map->cells[cell].flags & MP_CELL_NPC_FROZEN) &&
           mp_walker_is_awake(map, rules, cell, mp_node_cell(bot->journey.at.node));
}

uint32_t mp_bot_find_trouble(const MpBot *bot, MpSpace space, const char *presses)
{
    MpMove move;
    size_t used = mp_read_move(&bot->map, &bot->player, bot->journey.at.node, presses, &move);
    uint32_t walker = mp_bot_blocker(bot, &move);
    if (walker != MP_NONE || used == 0 || mp_move_leaves(&move))
        return walker;
    for (uint32_t i = 0; i < bot->map.walker_count; i++)
        if (could_pin(bot, i, move.to) &&
            mp_bot_pins(bot, space, (MpPath){move.to, presses + used}, i))
            return i;
    return MP_NONE;
}
