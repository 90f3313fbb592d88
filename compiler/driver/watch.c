/* Reads and checks the whole game again after each save, which is quick, and keeps the pictures
 * that the save cannot have changed, which are not. */
#include "watch.h"

#include "file.h"
#include "game_check.h"
#include "inputs.h"
#include "map_digest.h"
#include "monitor.h"

/* A missing file could turn up anywhere, so a broken game is also tried again now and then. */
enum {
    RETRY_US = 500000,
    RETRY_FACTOR = 10 /* Or, if it is longer, after this many times what a try takes. */
};

/* What a map's pictures in the output folder were made from. */
typedef struct Drawn {
    char *inputs; /* The paths of its files, and of those that bear on every map. */
    char *digest;
} Drawn;

struct Watch {
    const GameRequest *request;
    Monitor *monitor;
    Game game;
    GPtrArray *inputs;   /* The game's; NULL unless the last load was a good one. */
    gint64 retry_after;  /* If it was not: microseconds until the next try. */
    GHashTable *changed; /* The paths that changed since the last good emit. */
    GHashTable *drawn;   /* Drawn, by the map's interned name. */
};

static void free_drawn(void *data)
{
    Drawn *drawn = data;
    g_free(drawn->inputs);
    g_free(drawn->digest);
    g_free(drawn);
}

Watch *watch_new(const GameRequest *request)
{
    Watch *watch = g_new0(Watch, 1);
    watch->request = request;
    watch->monitor = monitor_new();
    watch->changed = g_hash_table_new(NULL, NULL);
    watch->drawn = g_hash_table_new_full(NULL, NULL, NULL, free_drawn);
    return watch;
}

void watch_free(Watch *watch)
{
    monitor_free(watch->monitor);
    game_clear(&watch->game);
    g_clear_pointer(&watch->inputs, g_ptr_array_unref);
    g_hash_table_unref(watch->changed);
    g_hash_table_unref(watch->drawn);
    g_free(watch);
}

Game *watch_game(Watch *watch)
{
    return &watch->game;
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

/* Whether nothing changed but folders, in which no input came or went. */
static bool same_files(const Watch *watch, const GPtrArray *inputs)
{
    if (!watch->inputs || inputs->len != watch->inputs->len)
        return false;
    for (guint i = 0; i < inputs->len; i++) {
        const char *path = inputs->pdata[i];
        bool edited =
            g_hash_table_contains(watch->changed, path) && !g_file_test(path, G_FILE_TEST_IS_DIR);
        if (edited || path != watch->inputs->pdata[i])
            return false;
    }
    return true;
}

WatchLoad watch_load(Watch *watch, const BuildOptions *options, Diags *diags)
{
    gint64 read_at = g_get_real_time();
    game_clear(&watch->game);
    Game *game = &watch->game;
    bool loaded = game_load(game, watch->request, diags);
    g_autoptr(GPtrArray) inputs = monitor_game(watch, game, read_at);
    bool same = same_files(watch, inputs);
    g_clear_pointer(&watch->inputs, g_ptr_array_unref);
    if (loaded &&
        (!build_needs_checks(game, options) || game_check(game, &(CheckRequest){0}, diags))) {
        watch->inputs = g_steal_pointer(&inputs);
        return same ? WATCH_SAME : WATCH_CHANGED;
    }
    for (size_t i = 0; i < diags->count; i++)
        if (diags->items[i].loc.file)
            monitor_add(watch->monitor, diags->items[i].loc.file, read_at);
    watch->retry_after = MAX(RETRY_US, (g_get_real_time() - read_at) * RETRY_FACTOR);
    return WATCH_BROKEN;
}

/* Lists the files that a map is drawn from. Returns whether any has changed. */
static bool list_inputs(const Watch *watch, const WorldMap *map, GString *out)
{
    const GPtrArray *lists[] = {map->inputs, watch->game.world->inputs,
                                watch->game.project->inputs};
    bool changed = false;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (guint j = 0; j < lists[i]->len; j++) {
            g_string_append_printf(out, "%s\n", (const char *)lists[i]->pdata[j]);
            changed |= g_hash_table_contains(watch->changed, lists[i]->pdata[j]);
        }
    }
    return changed;
}

/* Records what a map is about to be drawn from. Returns the kinds of its pictures that still hold.
 */
static unsigned note_map(const Watch *watch, uint32_t index, GHashTable *drawn)
{
    const WorldMap *map = world_map(watch->game.world, index);
    GString *inputs = g_string_new(NULL);
    bool changed = list_inputs(watch, map, inputs);
    Drawn now = {g_string_free(inputs, FALSE), map_digest(&watch->game, index)};
    g_hash_table_insert(drawn, (void *)map->name, g_memdup2(&now, sizeof now));

    const Drawn *then = g_hash_table_lookup(watch->drawn, map->name);
    if (changed || !then || !g_str_equal(then->inputs, now.inputs))
        return 0;
    if (g_str_equal(then->digest, now.digest))
        return 1U << EMIT_PNG | 1U << EMIT_ATLAS;
    return map->art ? 1U << EMIT_PNG : 0; /* Without art, that picture is of its cells. */
}

bool watch_emit(Watch *watch, BuildOptions options, Diags *diags)
{
    const Game *game = &watch->game;
    g_autoptr(GHashTable) drawn = g_hash_table_new_full(NULL, NULL, NULL, free_drawn);
    g_autofree unsigned *unchanged = g_new0(unsigned, game->pack.map_count);
    for (uint32_t i = 0; game->world && i < game->pack.map_count; i++)
        if (game->selected[i])
            unchanged[i] = note_map(watch, i, drawn);
    options.unchanged = unchanged;
    if (!build_emit(game, &options, diags))
        return false;
    g_hash_table_unref(watch->drawn);
    watch->drawn = g_steal_pointer(&drawn);
    g_hash_table_remove_all(watch->changed);
    return true;
}

bool watch_wait(Watch *watch, const atomic_int *stop)
{
    monitor_wait(watch->monitor, watch->changed, watch->inputs ? G_MAXINT64 : watch->retry_after,
                 stop);
    return !*stop;
}
