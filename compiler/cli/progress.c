/* A thread of its own draws the line, so the stages need not know that there is a terminal. */
#include "progress.h"

#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "cli.h"

#define WIPE_LINE "\r\033[K"

enum {
    QUIET_MS = 400,
    REDRAW_MS = 100,
    BAR_WIDTH = 24
};

struct Progress {
    gint64 start;
    const char *stage;
    BuildProgress count;
    bool running;
    pthread_t thread;
    int wake[2]; /* A pipe, closed to end the thread. */
};

Progress *progress_new(void)
{
    Progress *progress = g_new0(Progress, 1);
    progress->start = g_get_monotonic_time();
    return progress;
}

double progress_seconds(const Progress *progress)
{
    return (double)(g_get_monotonic_time() - progress->start) / G_USEC_PER_SEC;
}

static void draw(const Progress *progress)
{
    unsigned total = progress->count.total, done = progress->count.done;
    g_autoptr(GString) line = g_string_new(WIPE_LINE);
    g_string_append_printf(line, "%5.1f s  %s", progress_seconds(progress), progress->stage);
    if (total > 0) {
        g_string_append(line, " [");
        for (uint64_t i = 0; i < BAR_WIDTH; i++)
            g_string_append_c(line, i * total < (uint64_t)done * BAR_WIDTH ? '=' : ' ');
        g_string_append_printf(line, "] %u of %u", done, total);
    }
    fputs(line->str, stderr);
}

static void *keep_drawing(void *context)
{
    const Progress *progress = context;
    struct pollfd wake = {.fd = progress->wake[0], .events = POLLIN};
    bool drawn = false;
    while (poll(&wake, 1, REDRAW_MS) <= 0) {
        drawn = progress_seconds(progress) * 1000 >= QUIET_MS;
        if (drawn)
            draw(progress);
    }
    if (drawn)
        fputs(WIPE_LINE, stderr);
    return NULL;
}

BuildProgress *progress_show(Progress *progress, const char *stage)
{
    progress_hide(progress);
    progress->stage = stage;
    progress->count.done = progress->count.total = 0;
    if (cli_is_terminal(stderr) && pipe(progress->wake) == 0) {
        progress->running = pthread_create(&progress->thread, NULL, keep_drawing, progress) == 0;
        for (int end = 0; end < 2 && !progress->running; end++)
            close(progress->wake[end]);
    }
    return &progress->count;
}

void progress_hide(Progress *progress)
{
    if (!progress->running)
        return;
    close(progress->wake[1]);
    pthread_join(progress->thread, NULL);
    close(progress->wake[0]);
    progress->running = false;
}

void progress_free(Progress *progress)
{
    progress_hide(progress);
    g_free(progress);
}
