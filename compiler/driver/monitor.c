/* Compares each path's status with what it was, a few dozen times a second. */
#include "monitor.h"

#include <string.h>

#include "os.h"

enum {
    POLL_US = 30000,
    REST_FACTOR = 25,      /* With very many files, rest this much longer than a scan takes. */
    CLOCK_TICK_US = 10000, /* The most by which a file's time lags the clock. */
    SETTLE_US = 12000,     /* Over a tick, so that a later write is sure to get a later time. */
    MOST_SETTLES = 40
};

typedef struct WatchedPath {
    OsFileStatus status;
    guint names, reported_names; /* A folder's hash of them. */
    bool pending;                /* A change is yet to be reported. */
} WatchedPath;

struct Monitor {
    GHashTable *entries; /* By path. */
};

Monitor *monitor_new(void)
{
    Monitor *monitor = g_new(Monitor, 1);
    monitor->entries = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return monitor;
}

void monitor_free(Monitor *monitor)
{
    g_hash_table_unref(monitor->entries);
    g_free(monitor);
}

static bool is_folder(const char *path)
{
    return g_str_has_suffix(path, "/");
}

/* The same in any order. It leaves out editors' swap files and backups. */
static guint hash_names(const char *folder)
{
    guint sum = 0;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        guint hash = g_str_hash(name);
        if (name[0] != '.' && !g_str_has_suffix(name, "~"))
            sum += hash * (hash | 1);
    }
    return sum;
}

void monitor_add(Monitor *monitor, const char *path, gint64 read_at)
{
    if (g_hash_table_contains(monitor->entries, path))
        return;
    WatchedPath *entry = g_new0(WatchedPath, 1);
    entry->status = os_file_status(path);
    entry->names = entry->reported_names = is_folder(path) ? hash_names(path) : 0;
    entry->pending = entry->status.status_changed >= read_at - CLOCK_TICK_US;
    g_hash_table_insert(monitor->entries, (void *)path, entry);
}

/* Whether anything moved since the last scan. */
static bool scan(Monitor *monitor)
{
    bool moved = false;
    GHashTableIter each;
    g_hash_table_iter_init(&each, monitor->entries);
    for (void *path, *value; g_hash_table_iter_next(&each, &path, &value);) {
        WatchedPath *entry = value;
        OsFileStatus status = os_file_status(path);
        if (memcmp(&status, &entry->status, sizeof status) == 0)
            continue;
        moved = true;
        entry->status = status;
        if (is_folder(path))
            entry->names = hash_names(path);
        else
            entry->pending = true;
    }
    return moved;
}

static bool report(Monitor *monitor, GHashTable *changed)
{
    bool any = false;
    GHashTableIter each;
    g_hash_table_iter_init(&each, monitor->entries);
    for (void *path, *value; g_hash_table_iter_next(&each, &path, &value);) {
        WatchedPath *entry = value;
        if (!entry->pending && entry->names == entry->reported_names)
            continue;
        any = true;
        entry->pending = false;
        entry->reported_names = entry->names;
        g_hash_table_add(changed, path);
    }
    return any;
}

bool monitor_wait(Monitor *monitor, GHashTable *changed, gint64 patience, const atomic_int *stop)
{
    gint64 start = g_get_monotonic_time();
    for (gint64 now = start; !*stop && now - start < patience; now = g_get_monotonic_time()) {
        for (int settles = 0; settles < MOST_SETTLES && scan(monitor); settles++)
            g_usleep(SETTLE_US);
        if (report(monitor, changed))
            return true;
        gint64 rest = (g_get_monotonic_time() - now) * REST_FACTOR;
        g_usleep(CLAMP(rest, POLL_US, G_USEC_PER_SEC / 4));
    }
    return false;
}
