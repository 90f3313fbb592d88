/* A thread of its own draws the line, so the stages need not know that there is a terminal. */
#include "status_line.h"

#include "os.h"

#define WIPE_LINE "\r\033[K"

enum {
    QUIET_MS = 400,
    REDRAW_MS = 100,
    BAR_WIDTH = 24
};

struct StatusLine {
    gint64 start;
    const char *stage;
    WorkCount count;
    GThread *thread;   /* NULL while no line is shown. */
    GAsyncQueue *stop; /* Anything pushed here ends the thread. */
};

StatusLine *status_line_new(void)
{
    StatusLine *status = g_new0(StatusLine, 1);
    status->start = g_get_monotonic_time();
    status->stop = g_async_queue_new();
    return status;
}

double status_line_seconds(const StatusLine *status)
{
    return (double)(g_get_monotonic_time() - status->start) / G_USEC_PER_SEC;
}

static void draw(const StatusLine *status)
{
    unsigned total = status->count.total, done = status->count.done;
    g_autoptr(GString) line = g_string_new(WIPE_LINE);
    g_string_append_printf(line, "%5.1f s  %s", status_line_seconds(status), status->stage);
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
    const StatusLine *status = context;
    bool drawn = false;
    while (!g_async_queue_timeout_pop(status->stop, (guint64)REDRAW_MS * 1000)) {
        drawn = status_line_seconds(status) * 1000 >= QUIET_MS;
        if (drawn)
            draw(status);
    }
    if (drawn)
        fputs(WIPE_LINE, stderr);
    return NULL;
}

WorkCount *status_line_show(StatusLine *status, const char *stage)
{
    status_line_hide(status);
    status->stage = stage;
    status->count.done = status->count.total = 0;
    if (os_is_terminal(stderr))
        status->thread = g_thread_try_new(NULL, keep_drawing, status, NULL);
    return &status->count;
}

void status_line_hide(StatusLine *status)
{
    if (!status->thread)
        return;
    g_async_queue_push(status->stop, status);
    g_thread_join(g_steal_pointer(&status->thread));
}

void status_line_free(StatusLine *status)
{
    status_line_hide(status);
    g_async_queue_unref(status->stop);
    g_free(status);
}
