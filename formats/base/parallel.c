/* Plain threads that draw indices from an atomic counter. */
#include "parallel.h"

#include <pthread.h>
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
    g_autofree pthread_t *threads = g_new(pthread_t, wanted);
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, &loop) == 0)
        started++;
    work(&loop);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);

    for (size_t i = 0; i < count; i++) {
        if (diags)
            diags_append(diags, &loop.diags[i]);
        diags_clear(&loop.diags[i]);
    }
    g_free(loop.diags);
}
