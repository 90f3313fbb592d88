/* A thread of its own draws the line, so the stages need not know that there is a terminal. */
#include "progress.h"

#include "os.h"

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
    GThread *thread;   /* NULL while no line is shown. */
    GAsyncQueue *stop; /* Anything pushed here ends the thread. */
};

Progress *progress_new(void)
{
    Progress *progress = g_new0(Progress, 1);
    progress->start = g_get_monotonic_time();
    progress->stop = g_async_queue_new();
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
    bool drawn = false;
    while (!g_async_queue_timeout_pop(progress->stop, (guint64)REDRAW_MS * 1000)) {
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
    if (os_is_terminal(stderr))
        progress->thread = g_thread_try_new(NULL, keep_drawing, progress, NULL);
    return &progress->count;
}

void progress_hide(Progress *progress)
{
    if (!progress->thread)
        return;
    g_async_queue_push(progress->stop, progress);
    g_thread_join(g_steal_pointer(&progress->thread));
}

void progress_free(Progress *progress)
{
    progress_hide(progress);
    g_async_queue_unref(progress->stop);
    g_free(progress);
}
