/* Where a walker may step: within its territory, as the screen allows, and along its patrol. */
#include <string.h>

#include "mappack.h"

uint8_t mp_territory_mask(const MpMap *map, const MpTerritory *territory, uint32_t cell)
{
    uint32_t x = cell % map->width - territory->x, y = cell / map->width - territory->y;
    if (x >= territory->width || y >= territory->height)
        return 0;
    return map->masks[territory->first_mask + y * territory->width + x];
}

static int screen_side(const MpWalker *walker, int index)
{
    uint32_t bits = walker->flags >> (MP_SCREEN_SHIFT + index * MP_SCREEN_BITS);
    return (int)(bits & ((1U << MP_SCREEN_BITS) - 1));
}

MpScreen mp_walker_screen(const MpWalker *walker)
{
    if (walker->flags >> MP_SCREEN_SHIFT == 0)
        return (MpScreen){MP_DEFAULT_SCREEN};
    return (MpScreen){screen_side(walker, 0), screen_side(walker, 1), screen_side(walker, 2),
                      screen_side(walker, 3)};
}

uint32_t mp_screen_flags(MpScreen screen)
{
    /* Format 1 can hold only the default. */
    if (memcmp(&screen, &(MpScreen){MP_DEFAULT_SCREEN}, sizeof screen) == 0)
        return MP_WALKER_SCREEN;
    const int sides[] = {screen.left, screen.right, screen.up, screen.down};
    uint32_t flags = MP_WALKER_SCREEN;
    for (int i = 0; i < 4; i++)
        flags |= (uint32_t)sides[i] << (MP_SCREEN_SHIFT + i * MP_SCREEN_BITS);
    return flags;
}

/* dx and dy are the walker's offset from the player. */
static bool is_on_screen(MpScreen screen, int dx, int dy)
{
    return dx >= -screen.left && dx <= screen.right && dy >= -screen.up && dy <= screen.down;
}

bool mp_walker_is_awake(const MpMap *map, const MpWalker *walker, uint32_t cell,
                        uint32_t player_cell)
{
    return !(walker->flags & MP_WALKER_SCREEN) ||
           is_on_screen(mp_walker_screen(walker),
                        mp_cell_x(map, cell) - mp_cell_x(map, player_cell),
                        mp_cell_y(map, cell) - mp_cell_y(map, player_cell));
}

/* A sprite's top left corner must still be inside the screen one pixel into its step. So the last
 * column and row allow only the way back in. */
static unsigned screen_allows(MpScreen screen, int dx, int dy)
{
    if (!is_on_screen(screen, dx, dy))
        return 0;
    unsigned moves = MP_MASK_MOVES;
    if (dx == -screen.left)
        moves &= ~(1U << MP_LEFT);
    if (dy == -screen.up)
        moves &= ~(1U << MP_UP);
    if (dx == screen.right)
        moves &= 1U << MP_LEFT;
    if (dy == screen.down)
        moves &= 1U << MP_UP;
    return moves;
}

unsigned mp_walker_moves(const MpMap *map, const MpWalker *walker, uint32_t cell,
                         uint32_t player_cell)
{
    unsigned moves =
        mp_territory_mask(map, &map->territories[walker->territory], cell) & MP_MASK_MOVES;
    if (moves && (walker->flags & MP_WALKER_SCREEN))
        moves &= screen_allows(mp_walker_screen(walker),
                               mp_cell_x(map, cell) - mp_cell_x(map, player_cell),
                               mp_cell_y(map, cell) - mp_cell_y(map, player_cell));
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if (mp_cell_ahead(map, cell, dir) == player_cell)
            moves &= ~(1U << dir);
    return moves;
}

const char *mp_patrol(const MpMap *map, const MpWalker *walker)
{
    bool patrols = walker->flags & MP_WALKER_PATROLS;
    return patrols ? mp_attribute(map, &map->objects[walker->object], "patrol") : NULL;
}

uint32_t mp_patrol_next(const char *patrol, uint32_t step)
{
    if (patrol[step + 1] != '\0')
        return patrol[step + 1] == ' ' ? step + 2 : step + 1;
    const char *space = strchr(patrol, ' ');
    return space ? (uint32_t)(space + 1 - patrol) : 0;
}
