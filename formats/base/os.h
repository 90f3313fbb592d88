/* What mapc asks of the system that neither C nor GLib offers. os_posix.c and os_win32.c each have
 * all of it, and no other file includes a header that one of those systems lacks.
 *
 * On every system, mapc's paths are UTF-8 with forward slashes: "C:/game/town.tmx". This does
 * without GLib, so that a bare cross-compiler can check os_win32.c. */
#ifndef MAPC_OS_H
#define MAPC_OS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* ---- The process ---- */

/* Readies the standard streams, and returns main's arguments, which last as long as the process. */
char **os_start(char **argv);

/* From now on Ctrl-C, or a request to end, only sets the flag, so that a build can tidy up. A
 * process that still runs a few seconds later dies. */
const atomic_int *os_defer_interrupts(void);

/* Lets them kill again, starting with one that was held back. */
void os_resume_interrupts(void);

/* Says that all of these bytes will be written, so that the system may give them large pages. A
 * search of a huge map then runs twice as fast. Returns `memory`. */
void *os_will_fill(void *memory, size_t size);

/* ---- The terminal ---- */

/* Whether `stream` is a terminal that understands escape codes. */
bool os_is_terminal(FILE *stream);

/* The height of standard output's terminal, or 0. */
int os_terminal_rows(void);

/* ---- Files ---- */

/* Enough to tell that a file has changed. Times are as g_get_real_time counts them. */
typedef struct OsFileStatus {
    int64_t id, size, modified, status_changed;
} OsFileStatus;

/* Zeroed for a path that does not exist. */
OsFileStatus os_file_status(const char *path);

/* `path` from the root, without following links. The caller frees it. */
char *os_absolute_path(const char *path);

/* An absolute path without links, or NULL if it leads nowhere. The caller frees it. */
char *os_real_path(const char *path);

/* Gives a file the present time. g_utime would drop the fraction of a second on Windows. */
void os_touch(const char *path);

/* False, with errno set, if no file can be made in `folder`. */
bool os_may_write_in(const char *folder);

/* Whether a new file's name cannot hold the ASCII character at `index`, '/' and '\\' aside. */
bool os_refuses_in_name(const char *name, size_t index);

/* A file that exists while one process holds it. If that process dies, the next takes it over. */
typedef struct OsLock OsLock;

/* NULL, with errno set, if the file cannot be made; or without `wait`, if it is held. */
OsLock *os_lock(const char *path, bool wait);
void os_unlock(OsLock *lock);

#endif
