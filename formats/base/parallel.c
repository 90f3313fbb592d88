/* Plain threads that draw indices from an atomic counter. */
#include "parallel.h"

#include <stdatomic.h>

typedef struct Loop {
    size_t count;
    atomic_size_t next;
    ParallelTask task;
    void *context;
    Diags *diags; /* One list for each index. */
} Loop;

static void *work(void *argument)
{
    Loop *loop = argument;
    for (size_t i; (i = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->task(loop->context, i, &loop->diags[i]);
    return NULL;
}

void parallel_for(size_t count, int jobs, ParallelTask task, void *context, Diags *diags)
{
    Loop loop = {.count = count, .task = task, .context = context, .diags = g_new0(Diags, count)};
    size_t wanted = MIN(count, (size_t)MAX(jobs, 1)), started = 0;
    g_autofree GThread **threads = g_new(GThread *, wanted);
    /* Where the system refuses a thread, the others do its share. */
    while (started + 1 < wanted && (threads[started] = g_thread_try_new(NULL, work, &loop, NULL)))
        started++;
    work(&loop);
    for (size_t i = 0; i < started; i++)
        g_thread_join(threads[i]);

    for (size_t i = 0; i < count; i++) {
        if (diags)
            diags_append(diags, &loop.diags[i]);
        diags_clear(&loop.diags[i]);
    }
    g_free(loop.diags);
}
