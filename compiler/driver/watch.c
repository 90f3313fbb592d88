/* Decides what a change touches. Files say which maps to read and draw again; digests of the new
 * pack say which maps came out differently, as one does when another's warp now lands in it. */
#include "watch.h"

#include "checks.h"
#include "digest.h"
#include "file.h"
#include "inputs.h"
#include "monitor.h"

/* A missing file could turn up anywhere, so a broken game is also tried again now and then. */
enum {
    RETRY_US = 500000,
    RETRY_FACTOR = 10 /* Or, if it is longer, after this many times what a try takes. */
};

/* What a map's files in the output folder were made from. */
typedef struct Emitted {
    Digest inputs, map, report;
} Emitted;

struct Watch {
    const GameRequest *request;
    Monitor *monitor;
    Memo *memo;
    Game game;
    GPtrArray *inputs;     /* The game's, or NULL before the first good load. */
    bool reusable;         /* No later load has taken maps out of the game's world. */
    bool sound;            /* The last load was a good one. */
    gint64 retry_after;    /* If it was not: microseconds until the next try. */
    GHashTable *unread;    /* The paths that changed since the last good load. */
    GHashTable *unemitted; /* And since the last good emit. */
    GHashTable *emitted;   /* Emitted, by the map's name. */
};

static GHashTable *new_emitted(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

Watch *watch_new(const GameRequest *request)
{
    Watch *watch = g_new0(Watch, 1);
    watch->request = request;
    watch->monitor = monitor_new();
    watch->memo = memo_new();
    watch->unread = g_hash_table_new(NULL, NULL);
    watch->unemitted = g_hash_table_new(NULL, NULL);
    watch->emitted = new_emitted();
    return watch;
}

void watch_free(Watch *watch)
{
    monitor_free(watch->monitor);
    memo_free(watch->memo);
    game_clear(&watch->game);
    g_clear_pointer(&watch->inputs, g_ptr_array_unref);
    g_hash_table_unref(watch->unread);
    g_hash_table_unref(watch->unemitted);
    g_hash_table_unref(watch->emitted);
    g_free(watch);
}

Game *watch_game(Watch *watch)
{
    return &watch->game;
}

static bool any_in(const GPtrArray *paths, GHashTable *set)
{
    for (guint i = 0; i < paths->len; i++)
        if (g_hash_table_contains(set, paths->pdata[i]))
            return true;
    return false;
}

/* Whether the set has a file that could bear on any map. */
static bool touches_all(const Game *game, GHashTable *changed)
{
    return !game->world || any_in(game->project->inputs, changed) ||
           any_in(game->world->inputs, changed);
}

static bool only_maps_changed(const Watch *watch)
{
    if (!watch->reusable || touches_all(&watch->game, watch->unread))
        return false;
    g_autoptr(GHashTable) explained = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < watch->game.world->maps->len; i++) {
        const GPtrArray *inputs = world_map(watch->game.world, i)->inputs;
        for (guint j = 0; j < inputs->len; j++)
            if (g_hash_table_contains(watch->unread, inputs->pdata[j]))
                g_hash_table_add(explained, inputs->pdata[j]);
    }
    return g_hash_table_size(explained) == g_hash_table_size(watch->unread);
}

/* These are sources or not by what they hold, so an edit can make one of them a map. */
static void monitor_candidates(Watch *watch, const char *folder, gint64 read_at)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (file_has_extension(name, ".txt") || file_has_extension(name, ".json"))
            monitor_add(watch->monitor, file_resolve(folder, name), read_at);
}

/* Returns the game's inputs, as far as it got. */
static GPtrArray *monitor_game(Watch *watch, const Game *game, gint64 read_at)
{
    if (!game->project)
        return g_ptr_array_new();
    GPtrArray *inputs = inputs_list(game->project, game->world);
    for (guint i = 0; i < inputs->len; i++)
        monitor_add(watch->monitor, inputs->pdata[i], read_at);
    for (guint i = 0; i < game->project->folders->len; i++)
        monitor_candidates(watch, game->project->folders->pdata[i], read_at);
    return inputs;
}

static bool same_paths(const GPtrArray *a, const GPtrArray *b)
{
    return digest_equal(digest_paths(a), digest_paths(b));
}

static bool same_files(const Watch *watch, const GPtrArray *inputs)
{
    if (!watch->reusable || !same_paths(inputs, watch->inputs))
        return false;
    for (guint i = 0; i < inputs->len; i++)
        if (g_hash_table_contains(watch->unread, inputs->pdata[i]) &&
            !g_str_has_suffix(inputs->pdata[i], "/"))
            return false;
    return true;
}

/* Takes `game` and `inputs` in place of the last good ones. */
static void adopt(Watch *watch, Game *game, GPtrArray *inputs)
{
    /* A file that has just become an input may say anything about any map. */
    const Game *last = &watch->game;
    if (last->world && game->world &&
        (!same_paths(last->world->inputs, game->world->inputs) ||
         !same_paths(last->project->inputs, game->project->inputs)))
        g_hash_table_remove_all(watch->emitted);
    game_clear(&watch->game);
    g_clear_pointer(&watch->inputs, g_ptr_array_unref);
    watch->game = *game;
    *game = (Game){0};
    watch->inputs = inputs;
    watch->reusable = true;
}

WatchLoad watch_load(Watch *watch, const BuildOptions *options, Diags *diags)
{
    bool reuse = only_maps_changed(watch);
    gint64 read_at = g_get_real_time();
    g_auto(Game) game = {0};
    bool loaded =
        game_load(&game, watch->request, reuse ? &watch->game : NULL, watch->unread, diags);
    g_autoptr(GPtrArray) inputs = monitor_game(watch, &game, read_at);
    if (reuse && game.world)
        watch->reusable = false;
    if (loaded && build_needs_checks(&game, options))
        loaded = game_check(&game, &(CheckRequest){.memo = watch->memo}, diags);

    if (!loaded) {
        for (size_t i = 0; i < diags->count; i++)
            if (diags->items[i].loc.file)
                monitor_add(watch->monitor, diags->items[i].loc.file, read_at);
        watch->sound = false;
        watch->retry_after = MAX(RETRY_US, (g_get_real_time() - read_at) * RETRY_FACTOR);
        return WATCH_BROKEN;
    }
    bool same = watch->sound && same_files(watch, inputs);
    watch->sound = true;
    g_hash_table_remove_all(watch->unread);
    if (same)
        return WATCH_SAME;
    adopt(watch, &game, g_steal_pointer(&inputs));
    return WATCH_CHANGED;
}

/* The cartridge headers are left out: they are quick, and read the maps around them. */
static unsigned unchanged_kinds(const Watch *watch, const WorldMap *map, const Emitted *now)
{
    const Emitted *then = g_hash_table_lookup(watch->emitted, map->name);
    if (!then || !digest_equal(then->inputs, now->inputs) || any_in(map->inputs, watch->unemitted))
        return 0;
    if (!digest_equal(then->map, now->map))
        return map->art ? 1 << EMIT_PNG : 0;
    if (!digest_equal(then->report, now->report))
        return 1 << EMIT_PNG | 1 << EMIT_GRAPHS;
    return 1 << EMIT_PNG | 1 << EMIT_GRAPHS | 1 << EMIT_ASCII | 1 << EMIT_ATLAS;
}

bool watch_emit(Watch *watch, BuildOptions options, Diags *diags)
{
    const Game *game = &watch->game;
    if (touches_all(game, watch->unemitted))
        g_hash_table_remove_all(watch->emitted);
    g_autoptr(GHashTable) emitted = new_emitted();
    g_autofree unsigned *unchanged = g_new0(unsigned, game->pack.map_count);
    Digest names = digest_names(game);
    for (uint32_t i = 0; game->world && i < game->pack.map_count; i++) {
        const WorldMap *map = world_map(game->world, i);
        if (!game->selected[i])
            continue;
        Emitted now = {digest_paths(map->inputs), digest_map(game, i, names),
                       digest_report(&game->report.maps[i])};
        unchanged[i] = unchanged_kinds(watch, map, &now);
        g_hash_table_insert(emitted, g_strdup(map->name), g_memdup2(&now, sizeof now));
    }
    options.unchanged = unchanged;
    if (!build_emit(game, &options, diags))
        return false;
    g_hash_table_unref(watch->emitted);
    watch->emitted = g_steal_pointer(&emitted);
    g_hash_table_remove_all(watch->unemitted);
    return true;
}

bool watch_wait(Watch *watch, const atomic_int *stop)
{
    monitor_wait(watch->monitor, watch->unread, watch->sound ? G_MAXINT64 : watch->retry_after,
                 stop);
    GHashTableIter each;
    g_hash_table_iter_init(&each, watch->unread);
    for (void *path; g_hash_table_iter_next(&each, &path, NULL);)
        g_hash_table_add(watch->unemitted, path);
    return !*stop;
}
