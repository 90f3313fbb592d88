/* GLib aborts when memory runs out. The message that takes its place is made beforehand. */
#include "headroom.h"

#include <jansson.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli.h"

enum {
    SPACE_PER_JOB = 128 << 20, /* Each may start as many threads again, with stacks of 8 MiB. */
    LONGEST_MESSAGE = 2048
};

static char last_words[LONGEST_MESSAGE];

static rlim_t address_space(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

static void give_up(void)
{
    static GMutex first; /* Other threads that run out wait here for the end. */
    g_mutex_lock(&first);
    fputs(last_words, stderr);
    _exit(STATUS_BAD_INPUT);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    if (strstr(message, "failed to allocate"))
        give_up();
    g_log_default_handler(domain, level, message, data);
}

static void *allocate(size_t size)
{
    void *block = malloc(size);
    if (!block)
        give_up();
    return block;
}

void headroom_guard(const char *source)
{
    g_auto(Diags) diags = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    if (address_space() == RLIM_INFINITY)
        diag_error(&diags, loc_at(source, 0), "limit", "this is past the system's memory limit");
    else
        diag_error(&diags, loc_at(source, 0), "limit",
                   "this is past the memory limit of %ju MiB that 'ulimit -v' sets",
                   (uintmax_t)address_space() >> 20);
    diag_help(&diags, "give mapc more memory, or split the largest maps");
    diags_format(text, &diags, cli_colour(stderr));
    g_strlcpy(last_words, text->str, sizeof last_words);

    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_glib_error, NULL);
    json_set_alloc_funcs(allocate, free);
    libdeflate_set_memory_allocator(allocate, free);
}

int headroom_fit_jobs(int jobs)
{
    if (address_space() == RLIM_INFINITY)
        return jobs;
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 1); /* Each further arena would reserve 64 MiB. */
#endif
    rlim_t wanted = jobs ? (rlim_t)jobs : g_get_num_processors();
    return (int)CLAMP(address_space() / SPACE_PER_JOB, 1, wanted);
}
