/* A press is the first McMove that matches and is open. If none matches, it is a plain step.
 *
 * No struct is assigned whole and nothing is multiplied, as a compiler would call its library. */
#include "mapc_compact.h"

McPlace mc_player;
uint8_t mc_abilities[65];
uint8_t mc_ignore_npcs;
McPlace mc_returns[MC_RETURN_DEPTH];
uint8_t mc_return_top, mc_return_count;
const McMove *mc_move;

static const uint8_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
static const uint8_t dxs[] = {0, 0, 255, 1, 255, 1, 1, 255};
static const uint8_t dys[] = {255, 1, 0, 0, 255, 1, 255, 1};

static const uint8_t *file;
#define HEADER ((const McHeader *)file)

/* The press in hand. */
static uint8_t dir_bit, level_bit, dx, dy;
static uint8_t ahead_x, ahead_y, ahead_is_on_map;
static uint8_t end_x, end_y; /* The cell that a move's box holds, and then where the move ends. */
static uint8_t slides;

/* What mc_arrive needs, since the last map's bank is gone by then. */
static McPlace left_from;
static uint8_t exit_flags, exit_warp;

static const uint8_t *at_offset(const uint8_t *word)
{
    return file + MC_WORD(word);
}

static void copy_place(McPlace *to, const McPlace *from)
{
    uint8_t count = sizeof *to;
    uint8_t *byte = (uint8_t *)to;
    const uint8_t *source = (const uint8_t *)from;
    do
        *byte++ = *source++;
    while (--count);
}

static uint16_t row_offset(uint8_t y, uint16_t row_bytes)
{
    uint16_t offset = 0;
    for (; y; y >>= 1, row_bytes <<= 1)
        if (y & 1)
            offset += row_bytes;
    return offset;
}

/* Cell `x` of a row that has `cell_bits` for each. */
static uint8_t unpack(const uint8_t *row, uint8_t x, uint8_t cell_bits)
{
    uint8_t shift = 0, mask = 255;
    if (cell_bits == 4) {
        shift = x << 2 & 7;
        x >>= 1;
        mask = 15;
    } else if (cell_bits == 2) {
        shift = x << 1 & 7;
        x >>= 2;
        mask = 3;
    }
    return row[x] >> shift & mask;
}

const McType *mc_type_at(uint8_t x, uint8_t y)
{
    const uint8_t *row = at_offset(HEADER->cells) + row_offset(y, MC_WORD(HEADER->row_bytes));
    return (const McType *)(HEADER + 1) + unpack(row, x, HEADER->cell_bits);
}

uint8_t mc_npc_dirs(const McNpc *npc, uint8_t x, uint8_t y)
{
    const McWalker *walker = (const McWalker *)at_offset(npc->walker);
    if ((const uint8_t *)walker == file || x < walker->first_x || x > walker->last_x ||
        y < walker->first_y || y > walker->last_y)
        return 0;
    y -= walker->first_y;
    x -= walker->first_x;
    return unpack((const uint8_t *)(walker + 1) + row_offset(y, walker->row_bytes), x, 4);
}

static const McType *type_here(void)
{
    return mc_type_at(mc_player.x, mc_player.y);
}

void mc_put(const uint8_t *map, uint8_t x, uint8_t y)
{
    file = map;
    mc_player.map = MC_WORD(HEADER->number);
    mc_player.x = x;
    mc_player.y = y;
    mc_player.level = type_here()->new_levels >> 2 & 3;
}

static uint8_t lacks(uint8_t ability)
{
    return ability && !mc_abilities[ability];
}

static uint8_t plain_step(void)
{
    const McType *type = type_here();
    if (!ahead_is_on_map || !(type->leave_dirs & dir_bit) || !(type->step_levels & level_bit))
        return MC_REFUSED;
    type = mc_type_at(ahead_x, ahead_y);
    if (!(type->enter_dirs & dir_bit) || !(type->step_levels >> 4 & level_bit))
        return MC_REFUSED;
    if ((type->rule_levels & level_bit) && lacks(type->needs))
        return MC_REFUSED;
    if (!mc_ignore_npcs && !(type->rule_levels >> 4 & level_bit) && mc_npc_is_at(ahead_x, ahead_y))
        return MC_REFUSED;
    mc_player.x = ahead_x;
    mc_player.y = ahead_y;
    mc_player.level = type->new_levels >> (uint8_t)(mc_player.level << 1) & 3;
    slides = type->flags & MC_ICE;
    return MC_MOVED;
}

/* Whether a move's box and levels hold the player. */
static uint8_t applies(const McMove *move)
{
    end_x = mc_player.x;
    end_y = mc_player.y;
    if (move->flags & MC_BY_TARGET) {
        if (!ahead_is_on_map)
            return 0;
        end_x = ahead_x;
        end_y = ahead_y;
    }
    if ((uint8_t)(end_y - move->y) > (uint8_t)(move->size >> 4) ||
        (uint8_t)(end_x - move->x) > (uint8_t)(move->size & 15))
        return 0;
    return move->levels & level_bit;
}

static uint8_t npcs_refuse(const McMove *move)
{
    uint8_t x = mc_player.x, y = mc_player.y, span = move->span;
    for (; span; span--)
        if (mc_npc_is_at(x += dx, y += dy))
            return 1;
    if (move->flags & MC_TESTS_END)
        span = mc_npc_is_at(end_x, end_y);
    return span | (move->flags & MC_GUARDED);
}

static uint8_t leave(const McExit *exit)
{
    copy_place(&left_from, &mc_player);
    exit_flags = exit->flags;
    exit_warp = 0;
    if ((exit_flags & MC_RETURNS) && mc_return_count) {
        copy_place(&mc_player, &mc_returns[mc_return_top]);
        exit_warp = exit->warp;
        if (!exit_warp) {
            mc_return_top = (mc_return_top - 1) & (MC_RETURN_DEPTH - 1);
            mc_return_count--;
        }
        return MC_LEFT_MAP;
    }
    if ((exit->map[0] & exit->map[1]) == 0xFF)
        return MC_LEFT_GAME;
    mc_player.map = MC_WORD(exit->map);
    if (!(exit_flags & MC_RELATIVE))
        mc_player.x = mc_player.y = 0;
    mc_player.x += exit->to_x;
    mc_player.y += exit->to_y;
    mc_player.level = mc_move->levels >> 6;
    return MC_LEFT_MAP;
}

static uint8_t take(const McMove *move)
{
    if (move->flags & MC_CARRIES)
        end_x = end_y = 0;
    end_x += move->dx;
    end_y += move->dy;
    if ((move->flags & MC_REFUSES) || lacks(move->needs) || (!mc_ignore_npcs && npcs_refuse(move)))
        return MC_REFUSED;
    mc_move = move;
    mc_player.x = end_x;
    mc_player.y = end_y;
    mc_player.level = move->levels >> 4 & 3;
    slides = move->flags & MC_SLIDES;
    if (move->exit == MC_NO_EXIT)
        return MC_MOVED;
    return leave((const McExit *)at_offset(HEADER->exits) + move->exit);
}

static uint8_t spells(const McMove *link, const char *presses)
{
    const uint8_t *own = at_offset(HEADER->presses) + link->dirs;
    for (; *own == (uint8_t)*presses; own++, presses++)
        if (!*own)
            return 1;
    return 0;
}

/* One step or hop in the direction in hand; or with `presses`, one link. */
static uint8_t advance(const char *presses)
{
    const McMove *move = (const McMove *)at_offset(HEADER->moves);
    const McMove *end = (const McMove *)at_offset(HEADER->exits);
    uint8_t matched = 0;
    level_bit = bits[mc_player.level];
    slides = 0;
    for (; move != end; move++) {
        uint8_t wanted =
            move->flags & MC_LINK ? presses && spells(move, presses) : move->dirs & dir_bit;
        if (wanted && applies(move)) {
            matched = take(move);
            if (matched)
                return matched;
            matched = 1;
        }
    }
    return matched || presses ? MC_REFUSED : plain_step();
}

/* Whether adding `step` keeps `from` within 0 and `last`. */
static uint8_t stays_within(uint8_t from, uint8_t step, uint8_t last)
{
    return step == 255 ? from != 0 : step == 0 || from != last;
}

uint8_t mc_step(uint8_t dir)
{
    uint8_t result = MC_REFUSED, next;
    dir_bit = bits[dir];
    dx = dxs[dir];
    dy = dys[dir];
    mc_move = 0;
    do {
        ahead_x = mc_player.x + dx;
        ahead_y = mc_player.y + dy;
        ahead_is_on_map = stays_within(mc_player.x, dx, HEADER->last_x) &
                          stays_within(mc_player.y, dy, HEADER->last_y);
        next = advance(0);
        if (next)
            result = next;
    } while (slides);
    return result;
}

uint8_t mc_link(const char *presses)
{
    dir_bit = 0;
    return advance(presses);
}

/* Makes the step down from a door, unless it would leave the map. */
static void step_out(void)
{
    static McPlace door;
    uint8_t top = mc_return_top, count = mc_return_count;
    copy_place(&door, &mc_player);
    if (mc_step(MC_DOWN) != MC_MOVED)
        copy_place(&mc_player, &door);
    mc_return_top = top;
    mc_return_count = count;
}

uint8_t mc_arrive(const uint8_t *map)
{
    file = map;
    if (exit_warp) {
        const McExit *warp = (const McExit *)at_offset(HEADER->exits) + (uint8_t)(exit_warp - 1);
        if (exit_warp > HEADER->warp_count || (warp->flags & MC_OFF_MAP)) {
            copy_place(&mc_player, &left_from);
            return 0;
        }
        mc_put(map, warp->x, warp->y);
    }
    if (exit_flags & MC_REMEMBERS) {
        mc_return_top = (mc_return_top + 1) & (MC_RETURN_DEPTH - 1);
        copy_place(&mc_returns[mc_return_top], &left_from);
        if (mc_return_count < MC_RETURN_DEPTH)
            mc_return_count++;
    }
    if (!(exit_flags & MC_CONNECTION) && (type_here()->flags & MC_STEPS_OUT))
        step_out();
    return 1;
}
