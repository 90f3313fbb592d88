/* How the polite bot gets out of a jam. It searches its own moves and those of the nearest walkers
 * for a state in which it is back on its path, with none of them ahead. It makes its share of those
 * moves and waits for theirs. Walkers do as they please, so it searches again each time. */
#include <string.h>

#include "bot_state.h"

enum {
    MOST_WALKERS = 3,
    WITHIN = 8, /* Cells from the bot, for a walker to be counted in. */
    MOST_STATES = 1 << 14
};

typedef struct Scene {
    MpNode player;
    uint32_t cells[MOST_WALKERS];
    MpDir opening; /* The bot's move with which the way here begins; MP_NO_DIR for a walker's. */
} Scene;

typedef struct Jam {
    Bot *bot;
    const MpMap *map;
    uint32_t walkers[MOST_WALKERS];
    int count;
    GHashTable *path;   /* As from bot_path_cells. */
    GHashTable *places; /* From a node of the path to 1 + its index. */
    GHashTable *seen;   /* Scene */
    Scene *queue;
    uint32_t queued;
} Jam;

static guint hash_scene(const void *key)
{
    const Scene *scene = key;
    guint hash = scene->player;
    for (int i = 0; i < MOST_WALKERS; i++)
        hash = hash * 0x9E3779B1U + scene->cells[i];
    return hash;
}

static gboolean same_scene(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(Scene, opening)) == 0;
}

static void enqueue(Jam *jam, Scene scene)
{
    if (jam->queued == MOST_STATES || g_hash_table_contains(jam->seen, &scene))
        return;
    jam->queue[jam->queued] = scene;
    g_hash_table_add(jam->seen, &jam->queue[jam->queued++]);
}

static bool is_taken(const Jam *jam, const Scene *scene, uint32_t cell)
{
    for (int i = 0; i < jam->count; i++)
        if (scene->cells[i] == cell)
            return true;
    return false;
}

static bool is_forbidden(const Jam *jam, uint32_t cell)
{
    const MpQuery *query = &jam->bot->query;
    for (uint32_t i = 0; i < query->blocked_count; i++)
        if (query->blocked[i].map == jam->map->index &&
            mp_node_cell(query->blocked[i].node) == cell)
            return true;
    return jam->map->cells[cell].flags &
           (MP_CELL_REPEATS | (query->player.flags & MP_AVOID_PUSH ? MP_CELL_PUSH : 0));
}

static bool may_step(const Jam *jam, const Scene *scene, MpDir dir, MpMove *move)
{
    if (!mp_step(jam->map, &jam->bot->engine.rules, scene->player, dir, move) ||
        mp_move_leaves(move))
        return false;
    for (uint32_t i = 0; i < move->needs_free; i++) {
        uint32_t cell = mp_move_cell(jam->map, move, i);
        if (is_taken(jam, scene, cell) || is_forbidden(jam, cell))
            return false;
    }
    return true;
}

/* The bot's moves come first, so that it never waits where a step would do as well. */
static void expand(Jam *jam, const Scene *scene)
{
    bool first = scene == jam->queue;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        MpMove move;
        if (!may_step(jam, scene, dir, &move))
            continue;
        Scene next = *scene;
        next.player = move.to;
        next.opening = first ? dir : scene->opening;
        enqueue(jam, next);
    }
    for (int i = 0; i < jam->count; i++) {
        unsigned moves = mp_walker_moves(jam->map, &jam->map->walkers[jam->walkers[i]],
                                         scene->cells[i], mp_node_cell(scene->player));
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            Scene next = *scene;
            next.cells[i] = mp_cell_ahead(jam->map, scene->cells[i], dir);
            if ((moves >> dir & 1) && !is_taken(jam, scene, next.cells[i]))
                enqueue(jam, next);
        }
    }
}

static bool is_clear(const Jam *jam, const Scene *scene)
{
    guint next =
        GPOINTER_TO_UINT(g_hash_table_lookup(jam->places, GUINT_TO_POINTER(scene->player)));
    for (int i = 0; i < jam->count; i++)
        if (GPOINTER_TO_UINT(g_hash_table_lookup(jam->path, &jam->map->cells[scene->cells[i]])) >=
            next)
            return false;
    return true;
}

/* The nearest clear scene, or NULL. */
static const Scene *search(Jam *jam)
{
    const Engine *engine = &jam->bot->engine;
    Scene now = {.player = engine->journey.at.node, .opening = MP_NO_DIR};
    for (int i = 0; i < jam->count; i++)
        now.cells[i] = engine->walkers[jam->walkers[i]].cell;
    g_hash_table_remove_all(jam->seen);
    jam->queued = 0;
    enqueue(jam, now);
    for (const Scene *scene = jam->queue; scene < jam->queue + jam->queued; scene++) {
        if (is_clear(jam, scene))
            return scene;
        expand(jam, scene);
    }
    return NULL;
}

/* Counts in `walker`, then the nearest of the others. */
static void choose_walkers(Jam *jam, uint32_t walker)
{
    jam->walkers[jam->count++] = walker;
    for (int distance = 0; distance <= WITHIN; distance++)
        for (uint32_t i = 0; i < jam->map->walker_count && jam->count < MOST_WALKERS; i++)
            if (i != walker && bot_distance_to(jam->bot, i) == distance)
                jam->walkers[jam->count++] = i;
}

/* Makes one move, or waits for one. */
static void act(Jam *jam, MpDir dir)
{
    Bot *bot = jam->bot;
    MpMove move;
    if (dir == MP_NO_DIR) {
        bot_wait_for(bot, jam->walkers, jam->count);
    } else if (mp_step(jam->map, &bot->engine.rules, bot->engine.journey.at.node, dir, &move)) {
        uint32_t blocker = engine_blocker(&bot->engine, &move);
        if (blocker == MP_NONE)
            bot_press(bot, &move);
        else
            bot_wait_for(bot, &blocker, 1);
        bot->outcome.moves += bot->engine.journey.at.node != move.from;
    }
}

bool bot_yield(Bot *bot, uint32_t walker, uint64_t until)
{
    g_autoptr(GHashTable) path = bot_path_cells(bot, bot->cursor);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_scene, same_scene);
    g_autofree Scene *queue = g_new(Scene, MOST_STATES);
    Jam jam = {bot, &bot->engine.map, .path = path, .places = places, .seen = seen, .queue = queue};
    for (uint32_t i = bot->cursor.index;
         i <= bot->plan.move_count && bot->plan.places[i].map == jam.map->index; i++)
        g_hash_table_insert(places, GUINT_TO_POINTER(bot->plan.places[i].node),
                            GUINT_TO_POINTER(i + 1));
    choose_walkers(&jam, walker);

    uint64_t began = bot->engine.frames, moves = bot->outcome.moves;
    while (bot->engine.frames < until && jam.count > 0) {
        const Scene *clear = search(&jam);
        if (!clear && jam.queued == MOST_STATES)
            jam.count--;
        else if (clear && clear != queue)
            act(&jam, clear->opening);
        else
            break;
    }
    bot->outcome.retreats += bot->outcome.moves > moves;
    return bot->engine.frames > began;
}
