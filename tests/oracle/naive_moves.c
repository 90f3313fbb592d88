/* One move of the player or a walker, decided from the squares each time that it is asked. */
#include <stdlib.h>
#include <string.h>

#include "naive.h"

static const int opposite[] = {DOWN, UP, RIGHT, LEFT};

int scene_beside(const Scene *scene, int cell, int dir)
{
    static const int dx[PRESSES] = {0, 0, -1, 1, -1, 1, 1, -1};
    static const int dy[PRESSES] = {-1, 1, 0, 0, -1, 1, -1, 1};
    int x = X(cell) + dx[dir], y = Y(cell) + dy[dir];
    return x < 0 || y < 0 || x >= scene->width || y >= scene->height ? NONE : y * MAX_SIDE + x;
}

int naive_layer(const Scene *scene, int cell)
{
    const Square *square = &scene->squares[cell];
    if (square->push != NONE && scene->push_is_obstacle)
        return 0;
    return square->layer + (square->trigger == EXIT || square->trigger == WARP ? 16 : 0);
}

bool naive_has_bystander(const Scene *scene, int cell)
{
    for (int i = scene->walker_count; i < scene->npc_count; i++)
        if (scene->npcs[i].home == cell && !scene->npcs[i].removable)
            return true;
    return false;
}

bool naive_is_transition(const Scene *scene, int cell)
{
    return naive_layer(scene, cell) >= 16 || scene->squares[cell].trigger == LEAVING_CUTSCENE;
}

bool naive_is_floor(const Scene *scene, int cell, int abilities)
{
    return cell != NONE && naive_layer(scene, cell) != 0 &&
           !(scene->squares[cell].needs & ~abilities);
}

int naive_node(const Scene *scene, int cell)
{
    return cell * 4 + (naive_layer(scene, cell) & 3);
}

static bool is_free(const Scene *scene, int cell)
{
    return naive_is_floor(scene, cell, scene->abilities) && !naive_has_bystander(scene, cell);
}

/* The neighbour's cell that a cell touches, or NONE. */
static int across(const Scene *scene, int cell)
{
    const Scene *other = scene->neighbour;
    bool right = scene->neighbour_side == RIGHT;
    if (!other || X(cell) != (right ? scene->width - 1 : 0) || Y(cell) >= other->height)
        return NONE;
    return Y(cell) * MAX_SIDE + (right ? 0 : other->width - 1);
}

int naive_crossing(const Scene *scene, int node, int move)
{
    int cell = move == scene->neighbour_side ? across(scene, CELL(node)) : NONE;
    bool open = cell != NONE && is_free(scene->neighbour, cell) &&
                (naive_layer(scene->neighbour, cell) & LEVEL(node));
    return open ? cell : NONE;
}

static bool is_put_on(const Scene *scene, int cell)
{
    const Square *square = &scene->squares[cell];
    return square->start || square->landing || naive_is_transition(scene, cell);
}

bool naive_is_entry(const Scene *scene, int cell)
{
    const Scene *other = scene->neighbour;
    int from = across(scene, cell);
    if (is_put_on(scene, cell) || from == NONE)
        return is_put_on(scene, cell);
    bool can_stand =
        is_free(other, from) || (is_put_on(other, from) && !naive_has_bystander(other, from));
    return can_stand &&
           naive_crossing(other, naive_node(other, from), other->neighbour_side) == cell;
}

static bool is_fenced(const Scene *scene, int cell, int dir)
{
    int next = scene_beside(scene, cell, dir);
    if (dir < DIRS)
        return scene->squares[next].shut_side == opposite[dir];
    int across = X(next) < X(cell) ? LEFT : RIGHT, along = Y(next) < Y(cell) ? UP : DOWN;
    return (is_fenced(scene, cell, across) ||
            is_fenced(scene, scene_beside(scene, cell, across), along)) &&
           (is_fenced(scene, cell, along) ||
            is_fenced(scene, scene_beside(scene, cell, along), across));
}

/* The node after a step to the next cell, or NONE. */
static int step(const Scene *scene, int node, int dir)
{
    int cell = scene_beside(scene, CELL(node), dir), level = LEVEL(node);
    if (!is_free(scene, cell) || is_fenced(scene, CELL(node), dir))
        return NONE;
    int layer = naive_layer(scene, cell);
    if (layer == 5)
        return cell * 4 + level;
    bool allowed = layer == 17 ? level == 1 : layer == 18 ? level == 2 : (layer & level) != 0;
    return allowed ? naive_node(scene, cell) : NONE;
}

/* The node beyond a ledge in the next cell, or NONE. Only the landing cell is entered. */
static int hop(const Scene *scene, int node, int dir)
{
    int ledge = scene_beside(scene, CELL(node), dir);
    if (ledge == NONE || scene->squares[ledge].ledge != dir)
        return NONE;
    int cell = scene_beside(scene, ledge, dir);
    if (!is_free(scene, cell) || scene->squares[cell].shut_side == opposite[dir])
        return NONE;
    int layer = naive_layer(scene, cell);
    return layer == 1 || layer == 2 || layer == 3 || layer == 11 ? naive_node(scene, cell) : NONE;
}

static void arrive(const Scene *scene, Move *move, int node, int dir)
{
    int facing = scene->squares[CELL(node)].facing;
    move->to = node;
    move->path[move->length++] = CELL(node);
    move->leaves = naive_is_transition(scene, CELL(node)) && (facing == NONE || facing == dir);
}

Move naive_move(const Scene *scene, int node, int move)
{
    const Square *here = &scene->squares[CELL(node)];
    Move result = {.to = NONE};
    if (move == LINK) {
        if (is_free(scene, here->link))
            arrive(scene, &result, naive_node(scene, here->link), NONE);
        return result;
    }
    if ((here->push != NONE && here->push != move) || (move >= DIRS && !scene->diagonals))
        return result;
    do {
        int next = step(scene, node, move);
        node = next != NONE ? next : hop(scene, node, move);
        if (node != NONE)
            arrive(scene, &result, node, move);
    } while (node != NONE && scene->squares[CELL(node)].ice);
    return result;
}

static void spread(const Scene *scene, int node, bool reached[MAX_NODES])
{
    if (node == NONE || reached[node])
        return;
    reached[node] = true;
    for (int move = 0; move < MOVES; move++)
        spread(scene, naive_move(scene, node, move).to, reached);
}

/* A move that leaves the map needs no care here: its transition is an entry anyway. */
void naive_reach(const Scene *scene, bool reached[MAX_NODES])
{
    memset(reached, 0, MAX_NODES * sizeof *reached);
    for (int cell = 0; cell < MAX_CELLS; cell++)
        if (naive_is_entry(scene, cell))
            spread(scene, naive_node(scene, cell), reached);
}

static bool strays_too_far(const Scene *scene, int home, int target, int dir)
{
    int up = Y(home) - Y(target), left = X(home) - X(target);
    return (scene->npc_rules >= YELLOW && ((dir == UP && up > 8) || (dir == LEFT && left > 8))) ||
           (scene->npc_rules >= ENGLISH && dir != UP && up >= 4) ||
           (scene->npc_rules == JAPANESE && dir != LEFT && left >= 4);
}

static bool screen_refuses(int cell, int player, int dir)
{
    int dx = X(cell) - X(player), dy = Y(cell) - Y(player);
    return dx < -4 || dx > 5 || dy < -4 || dy > 4 || (dx == -4 && dir == LEFT) ||
           (dy == -4 && dir == UP) || (dx == 5 && dir != LEFT) || (dy == 4 && dir != UP);
}

int naive_walker_move(const Scene *scene, int walker, int cell, int dir, int player)
{
    const Npc *npc = &scene->npcs[walker];
    int target = scene_beside(scene, cell, dir);
    if (target == NONE || target == player)
        return NONE;
    const Square *square = &scene->squares[target];
    bool leashed = npc->range && (abs(X(target) - X(npc->home)) > npc->range ||
                                  abs(Y(target) - Y(npc->home)) > npc->range);
    bool on_axis = npc->movement == WANDER || npc->movement == PATROL ||
                   (npc->movement == LEFT_RIGHT) == (dir >= LEFT);
    bool ground = naive_layer(scene, target) == naive_layer(scene, npc->home) && !square->needs &&
                  !naive_is_transition(scene, target) && square->push == NONE && !square->ice;
    bool open = !naive_has_bystander(scene, target) && square->shut_side != opposite[dir];
    bool watched =
        scene->npc_rules == PLAIN || player == NONE || !screen_refuses(cell, player, dir);
    return on_axis && !leashed && ground && open && watched &&
                   !strays_too_far(scene, npc->home, target, dir)
               ? target
               : NONE;
}

static void walk_straight(Patrol *patrol, int *cell, int to)
{
    while (*cell != to) {
        patrol->cells[patrol->count++] = *cell;
        *cell += (to > *cell ? 1 : -1) * (Y(to) == Y(*cell) ? 1 : MAX_SIDE);
    }
}

Patrol naive_patrol(const Npc *npc)
{
    Patrol patrol = {.count = npc->movement == PATROL ? 0 : 1};
    int cell = npc->home;
    for (int i = 0; i < npc->point_count; i++) {
        walk_straight(&patrol, &cell, npc->points[i]);
        patrol.repeat_from = i == 0 ? patrol.count : patrol.repeat_from;
    }
    for (int i = npc->point_count - 1; i >= 0; i--)
        walk_straight(&patrol, &cell, npc->points[i]);
    return patrol;
}

bool naive_walk(const Scene *scene, int walker, int dir, int player, int *cell, int *step)
{
    int target = dir < DIRS ? naive_walker_move(scene, walker, *cell, dir, player) : NONE;
    if (target == NONE)
        return false;
    if (scene->npcs[walker].movement == PATROL) {
        Patrol patrol = naive_patrol(&scene->npcs[walker]);
        int next = *step + 1 < patrol.count ? *step + 1 : patrol.repeat_from;
        if (target != patrol.cells[next])
            return false;
        *step = next;
    }
    *cell = target;
    return true;
}

void naive_roam(const Scene *scene, int walker, int from, int step, int player,
                bool cells[MAX_CELLS])
{
    if (scene->npcs[walker].movement == PATROL) {
        for (int i = 0; i < MAX_STEPS * DIRS; i++) {
            cells[from] = true;
            naive_walk(scene, walker, i % DIRS, player, &from, &step);
        }
    } else if (from != NONE && !cells[from]) {
        cells[from] = true;
        for (int dir = 0; dir < DIRS; dir++)
            naive_roam(scene, walker, naive_walker_move(scene, walker, from, dir, player), 0,
                       player, cells);
    }
}

int naive_steps_made(const Scene *scene, int walker)
{
    int cell = scene->npcs[walker].home, step = 0, last = 0;
    for (int i = 0; scene->npcs[walker].movement == PATROL && i < MAX_STEPS * DIRS; i++)
        if (naive_walk(scene, walker, i % DIRS, NONE, &cell, &step))
            last = MAX(last, step);
    return last;
}
