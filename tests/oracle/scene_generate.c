/* Random maps, narrow enough for walkers to get in the way: corridors, then things strewn on them.
 */
#include <stdio.h>

#include "naive.h"

/* Keeps the search of every joint state quick. */
enum {
    MOST_STATES = 150000
};

typedef enum Style {
    CORRIDORS, /* Few features, and one to three walkers. */
    TOWER,     /* Long, so that the Gen 1 limits and the screen come into play. */
    CROWD,     /* Tiny, with four to six walkers. */
    JUMBLE,    /* Every feature, thickly. */
    STYLES
} Style;

typedef struct Builder {
    Scene *scene;
    GRand *random;
    bool has_exits; /* Ways out of the game, which make any other an escape that leads to them. */
    int floor[MAX_CELLS], floor_count;
} Builder;

static int between(Builder *builder, int least, int most)
{
    return g_rand_int_range(builder->random, least, most + 1);
}

static bool chance(Builder *builder, int percent)
{
    return between(builder, 1, 100) <= percent;
}

static int any_floor(Builder *builder)
{
    return builder->floor[between(builder, 0, builder->floor_count - 1)];
}

static void dig(Builder *builder, int cell, int layer)
{
    if (builder->scene->squares[cell].layer == 0) {
        builder->scene->squares[cell].layer = layer;
        builder->floor[builder->floor_count++] = cell;
    }
}

/* Straight runs, each from a cell that is dug already. Now and then one is on the other floor. */
static void dig_corridors(Builder *builder, int cells, int longest, int second_floor_percent)
{
    Scene *scene = builder->scene;
    int y = between(builder, 0, scene->height - 1), x = between(builder, 0, scene->width - 1);
    dig(builder, y * MAX_SIDE + x, 1);
    for (int tries = 0; tries < 100 && builder->floor_count < cells; tries++) {
        int cell =
            chance(builder, 50) ? builder->floor[builder->floor_count - 1] : any_floor(builder);
        int dir = between(builder, UP, RIGHT), layer = scene->squares[cell].layer == 2 ? 2 : 1;
        bool changes = chance(builder, second_floor_percent);
        for (int left = between(builder, 1, longest); left > 0 && builder->floor_count < cells;
             left--) {
            cell = scene_beside(scene, cell, dir);
            if (cell == NONE)
                break;
            dig(builder, cell, changes ? 3 : layer);
            layer = changes ? 3 - layer : layer;
            changes = false;
        }
    }
}

static bool is_bare(const Square *square)
{
    return square->layer >= 1 && square->layer <= 3 && !square->needs && square->push == NONE &&
           !square->ice && !square->trigger && square->link == NONE;
}

/* A floor with nothing on it, or NONE. */
static int bare_floor(Builder *builder)
{
    int cell = any_floor(builder);
    return is_bare(&builder->scene->squares[cell]) ? cell : NONE;
}

static void add_way_out(Builder *builder, int cell)
{
    Square *square = &builder->scene->squares[cell];
    int kind = between(builder, 0, 9);
    if (kind < 2 && builder->has_exits)
        square->layer = 17;
    else if (kind < 4 && builder->has_exits)
        square->layer = 19;
    else
        square->trigger = kind < 6 && builder->has_exits ? EXIT
                          : kind < 9                     ? WARP
                                                         : LEAVING_CUTSCENE;
    if (square->trigger == LEAVING_CUTSCENE)
        square->facing = between(builder, NONE, RIGHT);
}

static void add_ice(Builder *builder, int cell, int dir)
{
    for (int left = between(builder, 1, 4);
         left > 0 && cell != NONE && is_bare(&builder->scene->squares[cell]); left--) {
        builder->scene->squares[cell].ice = true;
        cell = scene_beside(builder->scene, cell, dir);
    }
}

/* The first `kinds` of these are drawn from, so the plainest come first. */
static void add_feature(Builder *builder, int cell, int kinds)
{
    Square *square = &builder->scene->squares[cell];
    int dir = between(builder, UP, RIGHT);
    switch (between(builder, 1, kinds)) {
    case 1:
        square->layer = 3;
        break;
    case 2:
        square->layer = 0;
        square->ledge = dir;
        break;
    case 3:
        square->push = dir;
        break;
    case 4:
        square->layer = 11;
        break;
    case 5:
        square->layer = 0;
        square->treasure = true;
        break;
    case 6:
        square->shut_side = dir;
        break;
    case 7:
        add_ice(builder, cell, dir);
        break;
    case 8:
        square->link = any_floor(builder);
        break;
    case 9:
    case 10:
        square->layer = 5;
        break;
    case 11:
        square->needs = 1 << between(builder, 0, 2);
        break;
    case 12:
        square->door = chance(builder, 50);
        square->grass = !square->door;
        break;
    case 13:
        square->trigger = CUTSCENE;
        square->facing = between(builder, NONE, RIGHT);
        break;
    default:
        square->layer = square->layer == 2 ? 1 : 2;
    }
}

/* A cell in line with `cell`, as far as there is floor that way; perhaps `cell` itself. */
static int end_of_leg(Builder *builder, int cell)
{
    int dir = between(builder, UP, RIGHT);
    for (int left = between(builder, 1, 5); left > 0; left--) {
        int next = scene_beside(builder->scene, cell, dir);
        if (next != NONE && builder->scene->squares[next].layer != 0)
            cell = next;
    }
    return cell;
}

static void send_on_patrol(Builder *builder, Npc *npc)
{
    Npc patroller = {.home = npc->home, .movement = PATROL, .point_count = 1};
    patroller.points[0] = chance(builder, 20) ? end_of_leg(builder, npc->home) : npc->home;
    for (int tries = 0; tries < 5 && patroller.point_count < MAX_POINTS; tries++) {
        int last = patroller.points[patroller.point_count - 1], next = end_of_leg(builder, last);
        if (next != last)
            patroller.points[patroller.point_count++] = next;
    }
    Patrol patrol = naive_patrol(&patroller);
    bool usable = patroller.point_count > 1;
    for (int step = patrol.repeat_from; patrol.repeat_from > 0 && step < patrol.count; step++)
        usable &= patrol.cells[step] != npc->home;
    if (usable)
        *npc = patroller;
}

static void add_npcs(Builder *builder, int count, bool walkers)
{
    Scene *scene = builder->scene;
    for (int tries = 0; tries < 40 && count > 0; tries++) {
        int cell = bare_floor(builder);
        bool usable = cell != NONE && (!walkers || scene->squares[cell].layer != 3);
        for (int i = 0; i < scene->npc_count; i++)
            usable &= scene->npcs[i].home != cell;
        if (!usable)
            continue;
        Movement gait = chance(builder, 70) ? WANDER : between(builder, LEFT_RIGHT, UP_DOWN);
        Npc *npc = &scene->npcs[scene->npc_count++];
        *npc = (Npc){.home = cell,
                     .movement = walkers ? gait : STAY,
                     .removable = !walkers && chance(builder, 40)};
        if (walkers && chance(builder, 20))
            send_on_patrol(builder, npc);
        else if (walkers && chance(builder, 20))
            npc->range = between(builder, 1, 3);
        scene->walker_count += walkers;
        count--;
    }
}

/* A bare floor where no stationary NPC stands; it may be a walker's home. Or NONE. */
static int open_floor(Builder *builder)
{
    for (int tries = 0; tries < 20; tries++) {
        int cell = bare_floor(builder);
        if (cell != NONE && !naive_has_bystander(builder->scene, cell))
            return cell;
    }
    return NONE;
}

static void strew(Builder *builder, Style style)
{
    Scene *scene = builder->scene;
    int ways_out = chance(builder, 2) ? 0 : chance(builder, 45) ? 1 : between(builder, 2, 3);
    for (int i = 0; i < ways_out; i++) {
        /* The ends of the first and last corridors leave the most of the map in one piece. */
        int cell = i == 2 ? any_floor(builder) : builder->floor[i ? 0 : builder->floor_count - 1];
        if (is_bare(&scene->squares[cell]))
            add_way_out(builder, cell);
    }
    int features = style == JUMBLE ? builder->floor_count / 2 : between(builder, 0, 3);
    int kinds = style == JUMBLE || chance(builder, 40) ? 14 : 6;
    for (int i = 0; i < features; i++) {
        int cell = bare_floor(builder);
        if (cell != NONE && style == JUMBLE && chance(builder, 10))
            add_way_out(builder, cell);
        else if (cell != NONE)
            add_feature(builder, cell, kinds);
    }
    for (int cell = 0; cell < MAX_CELLS; cell++) {
        int *link = &scene->squares[cell].link;
        if (*link != NONE && (*link == cell || !is_bare(&scene->squares[*link])))
            *link = NONE;
    }
}

static bool try_scene(Scene *scene, GRand *random, Style style, bool has_exits)
{
    Builder builder = {.scene = scene, .random = random, .has_exits = has_exits};
    int across = between(&builder, 2, style == CROWD ? 5 : style == TOWER ? 6 : 9);
    int along = style == TOWER ? between(&builder, 10, MAX_SIDE) : between(&builder, 3, 9);
    bool upright = chance(&builder, 60);
    scene->width = upright ? across : along;
    scene->height = upright ? along : across;
    scene->npc_count = scene->walker_count = 0;
    scene->npc_rules = between(&builder, style == TOWER ? YELLOW : PLAIN, JAPANESE);
    for (int cell = 0; cell < MAX_CELLS; cell++)
        scene->squares[cell] =
            (Square){.ledge = NONE, .push = NONE, .shut_side = NONE, .facing = NONE, .link = NONE};

    int cells = style == CROWD ? between(&builder, 8, 14) : between(&builder, 10, 44);
    dig_corridors(&builder, cells, style == TOWER ? 12 : 5, style == JUMBLE ? 30 : 8);
    strew(&builder, style);
    add_npcs(&builder, style == CROWD ? between(&builder, 4, 6) : between(&builder, 1, 3), true);
    add_npcs(&builder, style == JUMBLE ? between(&builder, 0, 3) : chance(&builder, 20), false);

    int start = chance(&builder, 30) ? open_floor(&builder) : NONE;
    if (start != NONE)
        scene->squares[start].start = true;
    return open_floor(&builder) != NONE && scene->walker_count > 0 &&
           naive_state_bound(scene) <= MOST_STATES;
}

static bool travels(const Square *square)
{
    return square->trigger == WARP || square->trigger == LEAVING_CUTSCENE;
}

/* Mostly a door, as in a real game; else any floor, even a gate. */
static int choose_landing(const Scene *scene, GRand *random)
{
    bool wants_a_door = g_rand_int_range(random, 0, 4) > 0;
    for (int tries = 0;; tries++) {
        int cell = g_rand_int_range(random, 0, MAX_CELLS);
        const Square *square = &scene->squares[cell];
        bool plain = (is_bare(square) || square->needs) && !naive_has_bystander(scene, cell);
        if (wants_a_door && tries < 10 * MAX_CELLS ? square->trigger == WARP : plain)
            return cell;
    }
}

static void aim_warps(Scene *group, Scene *scene, GRand *random)
{
    for (Square *square = scene->squares; square < scene->squares + MAX_CELLS; square++) {
        if (!travels(square))
            continue;
        Scene *target = &group[g_rand_int_range(random, 0, GROUP_SIZE)];
        square->to_scene = target;
        square->to_cell = choose_landing(target, random);
        target->squares[square->to_cell].landing = true;
    }
}

static bool suits_a_border(const Square *square)
{
    bool floor = square->layer <= 3 && square->push == NONE && !square->ice && !square->trigger;
    return floor && square->ledge == NONE && square->shut_side == NONE;
}

/* Lays `right` beside `left`, if only plain floors would meet. Some of those become gates. */
static void try_connection(Scene *left, Scene *right, GRand *random)
{
    for (int y = 0; y < MAX_SIDE; y++) {
        const Square *a = &left->squares[y * MAX_SIDE + left->width - 1];
        const Square *b = &right->squares[y * MAX_SIDE];
        if (!suits_a_border(a) || !suits_a_border(b) || (a->needs && b->needs))
            return;
    }
    left->neighbour = right;
    left->neighbour_side = RIGHT;
    right->neighbour = left;
    right->neighbour_side = LEFT;
    for (int y = 0; y < MAX_SIDE; y++) {
        int cell = y * MAX_SIDE + left->width - 1;
        bool vacant = is_bare(&left->squares[cell]) && is_bare(&right->squares[y * MAX_SIDE]);
        for (int i = 0; i < left->npc_count; i++)
            vacant &= left->npcs[i].home != cell;
        if (vacant && g_rand_int_range(random, 0, 3) == 0) {
            left->squares[cell].needs = KEY;
            left->squares[cell].start = g_rand_boolean(random);
        }
    }
}

Scene *scenes_generate(guint32 seed, int count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Scene *scenes = g_new0(Scene, count);
    for (int i = 0; i < count; i++) {
        Scene *scene = &scenes[i];
        snprintf(scene->name, sizeof scene->name, "s%u_%d", seed, i);
        scene->abilities = (int)(seed * 3 % 8);
        scene->push_is_obstacle = seed % 4 == 3;
        scene->diagonals = seed % 3 == 1;
        while (!try_scene(scene, random, i % STYLES, i / GROUP_SIZE % 2 == 0))
            continue;
    }
    for (Scene *group = scenes; group < scenes + count; group += GROUP_SIZE) {
        for (int i = 0; i < GROUP_SIZE && !group->diagonals; i += 2)
            try_connection(&group[i], &group[i + 1], random);
        for (int i = 0; i < GROUP_SIZE; i++)
            aim_warps(group, &group[i], random);
    }
    return scenes;
}
