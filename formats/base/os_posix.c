/* os.h for Linux, macOS and the BSDs. */
#include "os.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum {
    GRACE_SECONDS = 3
};

char **os_start(char **argv)
{
    signal(SIGXFSZ, SIG_IGN); /* So that a limit on file size reads as a full disk. */
#ifdef M_ARENA_MAX
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1); /* Each thread's own arena would reserve 64 MiB of it. */
    /* Each map takes and frees blocks of much the same sizes. If glibc gave them back to the system
     * each time, a tenth of a build would go on page faults. */
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 1 << 20);
#endif
    return argv;
}

static atomic_int caught; /* The first signal's number. */

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

static void end_grace(int number G_GNUC_UNUSED)
{
    os_resume_interrupts();
}

static void begin_grace(int number)
{
    int none = 0;
    if (atomic_compare_exchange_strong(&caught, &none, number))
        alarm(GRACE_SECONDS);
}

const atomic_int *os_defer_interrupts(void)
{
    handle(SIGALRM, end_grace);
    handle(SIGINT, begin_grace);
    handle(SIGTERM, begin_grace);
    return &caught;
}

void os_resume_interrupts(void)
{
    handle(SIGINT, SIG_DFL);
    handle(SIGTERM, SIG_DFL);
    if (caught)
        raise(caught);
}

void *os_will_fill(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t large_page = 2 << 20;
    if (size >= 2 * large_page) {
        size_t lead = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)memory - lead, lead + size, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

bool os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

int os_terminal_rows(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_row : 0;
}

static gint64 microseconds(struct timespec time)
{
    return (gint64)time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

OsFileStatus os_file_status(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return (OsFileStatus){0};
    return (OsFileStatus){(gint64)info.st_ino, info.st_size, microseconds(info.st_mtim),
                          microseconds(info.st_ctim)};
}

char *os_absolute_path(const char *path)
{
    return g_canonicalize_filename(path, NULL);
}

char *os_real_path(const char *path)
{
    return realpath(path, NULL);
}

void os_touch(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, 0);
}

bool os_may_write_in(const char *folder)
{
    return access(folder, W_OK | X_OK) == 0;
}

bool os_refuses_in_name(const char *name G_GNUC_UNUSED, size_t index G_GNUC_UNUSED)
{
    return false;
}

struct OsLock {
    int fd;
    char *path;
};

OsLock *os_lock(const char *path, bool wait)
{
    for (;;) {
        int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (fd < 0)
            return NULL;
        /* A file system that has no locks must still take a build, so only a held lock refuses. */
        if (flock(fd, wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 && !wait) {
            close(fd);
            return NULL;
        }
        struct stat info;
        if (fstat(fd, &info) != 0 || (gint64)info.st_ino == os_file_status(path).id)
            return g_memdup2(&(OsLock){fd, g_strdup(path)}, sizeof(OsLock));
        close(fd); /* Its last holder deleted this file while we waited. */
    }
}

void os_unlock(OsLock *lock)
{
    unlink(lock->path);
    close(lock->fd);
    g_free(lock->path);
    g_free(lock);
}

#endif
