/* One move of the player or a walker, decided from the squares each time that it is asked. */
#include <string.h>

#include "naive.h"

static const int opposite[] = {DOWN, UP, RIGHT, LEFT};

int scene_beside(const Scene *scene, int cell, int dir)
{
    int x = X(cell) + (dir == RIGHT) - (dir == LEFT), y = Y(cell) + (dir == DOWN) - (dir == UP);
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

/* The node after a step to the next cell, or NONE. */
static int step(const Scene *scene, int node, int dir)
{
    int cell = scene_beside(scene, CELL(node), dir), level = LEVEL(node);
    if (!is_free(scene, cell) || scene->squares[cell].shut_side == opposite[dir])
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
    if (here->push != NONE && here->push != move)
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
    bool on_axis = npc->movement == WANDER || (npc->movement == LEFT_RIGHT) == (dir >= LEFT);
    bool ground = naive_layer(scene, target) == naive_layer(scene, npc->home) && !square->needs &&
                  !naive_is_transition(scene, target) && square->push == NONE && !square->ice;
    bool open = !naive_has_bystander(scene, target) && square->shut_side != opposite[dir];
    bool watched =
        scene->npc_rules == PLAIN || player == NONE || !screen_refuses(cell, player, dir);
    return on_axis && ground && open && watched && !strays_too_far(scene, npc->home, target, dir)
               ? target
               : NONE;
}

void naive_roam(const Scene *scene, int walker, int from, int player, bool cells[MAX_CELLS])
{
    if (from == NONE || cells[from])
        return;
    cells[from] = true;
    for (int dir = 0; dir < DIRS; dir++)
        naive_roam(scene, walker, naive_walker_move(scene, walker, from, dir, player), player,
                   cells);
}
