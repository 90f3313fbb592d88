/* One move of the player or a walker. Everything in mapc that moves anyone comes through here. */
#include "mappack.h"

MpDir mp_dir_from_letter(char letter)
{
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if (letter == "UDLR"[dir] || letter == "udlr"[dir])
            return dir;
    return MP_NO_DIR;
}

static MpNode enter(const MpMap *map, uint32_t cell, uint32_t from_level)
{
    return mp_node(cell, map->cells[cell].levels >> 2 * from_level & 3);
}

MpNode mp_node_at(const MpMap *map, int x, int y)
{
    uint32_t cell = mp_cell_at(map, x, y);
    return cell == MP_NONE ? MP_NONE : enter(map, cell, 1);
}

/* The first edge at or after `from` and `dir` in the map's order. */
static uint32_t seek_edge(const MpMap *map, MpNode from, MpDir dir)
{
    uint32_t low = 0, high = map->edge_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const MpEdge *edge = &map->edges[middle];
        if (edge->from < from || (edge->from == from && edge->dir < dir))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const MpEdge *edge_if(const MpMap *map, uint32_t index, MpNode from, MpDir dir)
{
    bool match =
        index < map->edge_count && map->edges[index].from == from && map->edges[index].dir == dir;
    return match ? &map->edges[index] : NULL;
}

/* The cell flags that keep this player out. */
static uint32_t barriers(const MpPlayer *player)
{
    return (player->flags & MP_IGNORE_NPCS ? 0 : MP_CELL_NPC) |
           (player->flags & MP_AVOID_PUSH ? MP_CELL_PUSH : 0);
}

/* Extends `move` by an edge, if the player can take it. */
static bool take_edge(const MpMap *map, const MpPlayer *player, const MpEdge *edge, MpMove *move)
{
    if (!edge || !mp_has(player->abilities, edge->needs))
        return false;
    uint32_t cell = mp_node_cell(edge->from);
    uint32_t crossed = edge->flags & MP_EDGE_NPC ? MP_CELL_NPC : 0;
    for (uint32_t i = 0; i < edge->span; i++) {
        cell = mp_cell_ahead(map, cell, (MpDir)edge->dir);
        crossed |= map->cells[cell].flags;
    }
    bool tests_via = edge->flags & MP_EDGE_TESTS_VIA;
    if (tests_via)
        crossed |= map->cells[mp_node_cell(edge->via)].flags;
    if (crossed & barriers(player))
        return false;

    move->to = edge->via;
    move->span += edge->span;
    move->needs_free = move->span + tests_via;
    move->edge = edge;
    return true;
}

/* Extends `move` by one step or edge in its direction, if the player can take it. */
static bool advance(const MpMap *map, const MpPlayer *player, MpMove *move)
{
    uint32_t cell = mp_node_cell(move->to), level = mp_node_level(move->to);
    unsigned bit = 1U << (level * 4 + move->dir);
    if (map->cells[cell].edges & bit) {
        uint32_t index = seek_edge(map, move->to, move->dir);
        return take_edge(map, player, edge_if(map, index, move->to, move->dir), move);
    }
    if (!(map->cells[cell].steps & bit))
        return false;

    cell = mp_cell_ahead(map, cell, move->dir);
    const MpCell *ahead = &map->cells[cell];
    bool excused = level == MP_AFLOAT && (ahead->flags & MP_CELL_WATER);
    bool overhead = level >= 2 && (ahead->flags & MP_CELL_UNDERPASS) && move->span == 0;
    if ((!excused && !mp_has(player->abilities, ahead->needs)) ||
        (ahead->flags & barriers(player) & (overhead ? ~(uint32_t)MP_CELL_NPC : ~0U)))
        return false;

    move->to = enter(map, cell, level);
    move->span++;
    move->needs_free = overhead ? 0 : move->span;
    return true;
}

/* Whether the move has come in a straight line onto ice, and so goes on. */
static bool slides(const MpMap *map, const MpMove *move)
{
    uint32_t cell = mp_node_cell(move->to);
    return (map->cells[cell].flags & MP_CELL_ICE) && !mp_move_leaves(move) && move->span > 0 &&
           cell == mp_move_cell(map, move, move->span - 1);
}

bool mp_step(const MpMap *map, const MpPlayer *player, MpNode from, MpDir dir, MpMove *move)
{
    *move = (MpMove){.from = from, .to = from, .dir = dir};
    if (mp_node_cell(from) >= map->cell_count || (unsigned)dir > MP_RIGHT ||
        !advance(map, player, move))
        return false;
    for (uint32_t span = 0; move->span > span && slides(map, move);) {
        span = move->span;
        advance(map, player, move);
    }
    return true;
}

/* Swaps the edge of a move that leaves the map for the next that shares its press. */
static bool next_alternative(const MpMap *map, MpMove *move)
{
    if (!mp_move_leaves(move))
        return false;
    const MpEdge *taken = move->edge;
    const MpEdge *other =
        edge_if(map, (uint32_t)(taken - map->edges) + 1, taken->from, (MpDir)taken->dir);
    if (!other || other->kind < MP_EDGE_WARP || other->via != taken->via)
        return false;
    move->edge = other;
    return true;
}

bool mp_next_move(const MpMap *map, const MpPlayer *player, MpNode from, MpMoves *cursor)
{
    if (next_alternative(map, &cursor->move))
        return true;
    while (cursor->next <= MP_RIGHT)
        if (mp_step(map, player, from, (MpDir)cursor->next++, &cursor->move))
            return true;

    uint32_t cell = mp_node_cell(from);
    if (cell >= map->cell_count || !(map->cells[cell].flags & MP_CELL_LINK))
        return false;
    uint32_t first = seek_edge(map, from, MP_NO_DIR);
    for (const MpEdge *link; (link = edge_if(map, first + cursor->next - 4, from, MP_NO_DIR));) {
        cursor->next++;
        cursor->move = (MpMove){.from = from, .to = from, .dir = MP_NO_DIR};
        if (take_edge(map, player, link, &cursor->move))
            return true;
    }
    return false;
}

uint32_t mp_move_cell(const MpMap *map, const MpMove *move, uint32_t i)
{
    if (i >= move->span)
        return mp_node_cell(move->to);
    return mp_node_cell(move->from) + (i + 1) * mp_cell_ahead(map, 0, move->dir);
}

const char *mp_move_presses(const MpMap *map, const MpMove *move)
{
    static const char letters[4][2] = {"U", "D", "L", "R"};
    return move->dir == MP_NO_DIR ? map->strings + move->edge->presses : letters[move->dir];
}

const MpObject *mp_cutscene(const MpMap *map, uint32_t cell, MpDir dir)
{
    if (cell >= map->cell_count || !(map->cells[cell].flags & MP_CELL_CUTSCENE))
        return NULL;
    const MpObject *found = NULL;
    for (const MpObject *object = map->objects; object < map->objects + map->object_count; object++)
        if (object->kind == MP_OBJECT_CUTSCENE && mp_cell_at(map, object->x, object->y) == cell &&
            (object->facing == MP_NO_DIR || object->facing == dir) &&
            (!found || (object->flags & MP_OBJECT_REPEATABLE)))
            found = object;
    return found;
}

uint8_t mp_territory_mask(const MpMap *map, const MpTerritory *territory, uint32_t cell)
{
    uint32_t x = cell % map->width - territory->x, y = cell / map->width - territory->y;
    if (x >= territory->width || y >= territory->height)
        return 0;
    return map->masks[territory->first_mask + y * territory->width + x];
}

static bool is_on_screen(int dx, int dy)
{
    return dx >= -4 && dx <= 5 && dy >= -4 && dy <= 4;
}

bool mp_walker_is_awake(const MpMap *map, const MpWalker *walker, uint32_t cell,
                        uint32_t player_cell)
{
    return !(walker->flags & MP_WALKER_SCREEN) ||
           is_on_screen(mp_cell_x(map, cell) - mp_cell_x(map, player_cell),
                        mp_cell_y(map, cell) - mp_cell_y(map, player_cell));
}

/* Pokémon's CanWalkOntoTile tests the sprite's pixel position one pixel into its step. So the last
 * column and row of the screen allow only the way back in. */
static unsigned screen_allows(int dx, int dy)
{
    if (!is_on_screen(dx, dy))
        return 0;
    unsigned moves = MP_MASK_MOVES;
    if (dx == -4)
        moves &= ~(1U << MP_LEFT);
    if (dy == -4)
        moves &= ~(1U << MP_UP);
    if (dx == 5)
        moves &= 1U << MP_LEFT;
    if (dy == 4)
        moves &= 1U << MP_UP;
    return moves;
}

unsigned mp_walker_moves(const MpMap *map, const MpWalker *walker, uint32_t cell,
                         uint32_t player_cell)
{
    unsigned moves =
        mp_territory_mask(map, &map->territories[walker->territory], cell) & MP_MASK_MOVES;
    if (moves && (walker->flags & MP_WALKER_SCREEN))
        moves &= screen_allows(mp_cell_x(map, cell) - mp_cell_x(map, player_cell),
                               mp_cell_y(map, cell) - mp_cell_y(map, player_cell));
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if (mp_cell_ahead(map, cell, dir) == player_cell)
            moves &= ~(1U << dir);
    return moves;
}
