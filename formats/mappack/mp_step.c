/* One move of the player. Everything in mapc that moves the player comes through here. */
#include "mp_step.h"

MpDir mp_press_dir(char letter)
{
    for (MpDir dir = MP_UP; dir <= MP_DOWN_LEFT; dir++)
        if (letter == mp_dir_letter(dir) || letter == mp_dir_letter(dir) - 'A' + 'a')
            return dir;
    return MP_NO_DIR;
}

MpDir mp_dir_from_letter(char letter)
{
    MpDir dir = mp_press_dir(letter);
    return dir <= MP_RIGHT ? dir : MP_NO_DIR;
}

MpDir mp_dir_towards(int dx, int dy)
{
    if (dx < 0)
        return dy < 0 ? MP_UP_LEFT : dy > 0 ? MP_DOWN_LEFT : MP_LEFT;
    if (dx > 0)
        return dy < 0 ? MP_UP_RIGHT : dy > 0 ? MP_DOWN_RIGHT : MP_RIGHT;
    return dy < 0 ? MP_UP : dy > 0 ? MP_DOWN : MP_NO_DIR;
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
    if (!mp_has(player->abilities, edge->needs))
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

/* Whether a player on `level` goes over or under an NPC on this cell. */
static bool passes_npcs(const MpCell *cell, uint32_t level)
{
    return cell->flags & (MP_CELL_PASS_LEVEL_0 << level | (level >= 2 ? MP_CELL_UNDERPASS : 0));
}

static bool meets_needs(const MpPlayer *player, const MpCell *from, uint32_t level,
                        const MpCell *ahead)
{
    return mp_has(player->abilities, ahead->needs) ||
           ((ahead->flags & MP_CELL_WATER) && level == MP_AFLOAT) ||
           ((ahead->flags & MP_CELL_WADE) && (from->flags & MP_CELL_WATER)) ||
           ((ahead->flags & MP_CELL_OBJECT_GATE) && (player->flags & MP_IGNORE_NPCS));
}

/* Extends `move` by one step or edge in its direction, if the player can take it. */
static bool advance(const MpMap *map, const MpPlayer *player, MpMove *move)
{
    uint32_t cell = mp_node_cell(move->to), level = mp_node_level(move->to);
    const MpCell *here = &map->cells[cell];
    if (mp_edge_dirs(here, level) >> move->dir & 1) {
        uint32_t first = seek_edge(map, move->to, move->dir), index = first;
        for (; edge_if(map, index, move->to, move->dir); index++)
            if (take_edge(map, player, &map->edges[index], move))
                return true;
        if (index > first)
            return false;
    }
    if (!(mp_step_dirs(here, level) >> move->dir & 1))
        return false;

    cell = mp_cell_ahead(map, cell, move->dir);
    const MpCell *ahead = &map->cells[cell];
    bool overhead = passes_npcs(ahead, level) && move->span == 0;
    if (!meets_needs(player, here, level, ahead) ||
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

static bool needs_cell(const MpMap *map, const MpMove *move, uint32_t first, uint32_t cell)
{
    for (uint32_t i = first; i < move->needs_free; i++)
        if (mp_move_cell(map, move, i) == cell)
            return true;
    return false;
}

/* Carries a move on over ice, as far as it can go without the cell `taken`. */
static void slide(const MpMap *map, const MpPlayer *player, uint32_t taken, MpMove *move)
{
    for (uint32_t span = 0; move->span > span && slides(map, move);) {
        span = move->span;
        MpMove further = *move;
        if (advance(map, player, &further) && !needs_cell(map, &further, span, taken))
            *move = further;
    }
}

bool mp_step(const MpMap *map, const MpPlayer *player, MpNode from, MpDir dir, MpMove *move)
{
    *move = (MpMove){.from = from, .to = from, .dir = dir};
    if (mp_node_cell(from) >= map->cell_count || (unsigned)dir > MP_DOWN_LEFT ||
        !advance(map, player, move))
        return false;
    if (!(player->flags & MP_STOP_ON_ICE))
        slide(map, player, MP_NONE, move);
    return true;
}

bool mp_stop_short(const MpMap *map, const MpPlayer *player, uint32_t cell, MpMove *move)
{
    if (!needs_cell(map, move, 0, cell))
        return true;
    MpMove shorter = {.from = move->from, .to = move->from, .dir = move->dir};
    if (move->dir == MP_NO_DIR || !advance(map, player, &shorter) ||
        needs_cell(map, &shorter, 0, cell))
        return false;
    slide(map, player, cell, &shorter);
    *move = shorter;
    return true;
}

/* Swaps the edge of a move that leaves the map for the next that shares its press. */
static bool next_alternative(const MpMap *map, MpMove *move)
{
    if (!mp_move_leaves(move) || move->dir == MP_NO_DIR)
        return false;
    const MpEdge *taken = move->edge;
    const MpEdge *other =
        edge_if(map, (uint32_t)(taken - map->edges) + 1, taken->from, (MpDir)taken->dir);
    if (!other || !mp_edge_leaves(other) || !mp_edges_are_alike(other, taken))
        return false;
    move->edge = other;
    return true;
}

bool mp_next_move(const MpMap *map, const MpPlayer *player, MpNode from, MpMoves *cursor)
{
    if (next_alternative(map, &cursor->move))
        return true;
    if (mp_node_cell(from) >= map->cell_count)
        return false;
    const MpCell *cell = &map->cells[mp_node_cell(from)];
    uint32_t level = mp_node_level(from);
    unsigned dirs = mp_step_dirs(cell, level) | mp_edge_dirs(cell, level);
    while (cursor->next < MP_FIRST_LINK && dirs >> cursor->next) {
        MpDir dir = (MpDir)cursor->next++;
        if ((dirs >> dir & 1) && mp_step(map, player, from, dir, &cursor->move))
            return true;
    }

    if (!(cell->flags & MP_CELL_LINK))
        return false;
    if (cursor->next < MP_FIRST_LINK)
        cursor->next = MP_FIRST_LINK;
    uint32_t first = seek_edge(map, from, MP_NO_DIR) - MP_FIRST_LINK;
    for (const MpEdge *link; (link = edge_if(map, first + cursor->next, from, MP_NO_DIR));) {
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
    uint32_t cell = mp_node_cell(move->from);
    if (!(map->header->flags & MP_MAP_WRAPS))
        return cell + (i + 1) * mp_cell_ahead(map, 0, move->dir);
    for (uint32_t step = 0; step <= i; step++)
        cell = mp_cell_beside(map, cell, move->dir);
    return cell;
}

const char *mp_move_presses(const MpMap *map, const MpMove *move)
{
    return move->dir == MP_NO_DIR ? map->strings + move->edge->presses : mp_dir_presses(move->dir);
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
