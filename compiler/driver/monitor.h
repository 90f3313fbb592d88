/* Notices changes to files and folders. It polls, since that also works on network shares,
 * container mounts and WSL, and is not fooled by an editor that saves by renaming. */
#ifndef MAPC_MONITOR_H
#define MAPC_MONITOR_H

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct Monitor Monitor;

Monitor *monitor_new(void);
void monitor_free(Monitor *monitor);

/* Adds an interned path, which need not exist. One that ends in "/" is a folder, and changes when
 * the names in it do. `read_at` is the g_get_real_time before it was read: if it is newer than
 * that, it counts as changed already. */
void monitor_add(Monitor *monitor, const char *path, gint64 read_at);

/* Waits until some paths have changed and then lain still, and adds them to the set `changed`.
 * False if `patience` microseconds pass first, or `*stop` is set. */
bool monitor_wait(Monitor *monitor, GHashTable *changed, gint64 patience, const atomic_int *stop);

#endif
