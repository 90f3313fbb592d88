/* Plain threads that draw indices from an atomic counter. */
#include "parallel.h"

typedef struct Loop {
    size_t count;
    atomic_size_t next;
    atomic_int spare_jobs; /* For its tasks to borrow. */
    ParallelTask task;
    void *context;
    Diags *diags; /* One list for each index. */
} Loop;

static Loop outermost;
static _Thread_local Loop *running = &outermost;

static void *work(void *argument)
{
    Loop *loop = argument, *outer = running;
    running = loop;
    for (size_t i; (i = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->task(loop->context, i, &loop->diags[i]);
    atomic_fetch_add(&loop->spare_jobs, 1);
    running = outer;
    return NULL;
}

void parallel_for(size_t count, int jobs, ParallelTask task, void *context, Diags *diags)
{
    size_t wanted = MIN(count, (size_t)MAX(jobs, 1)), started = 0;
    Loop loop = {.count = count,
                 .spare_jobs = MAX(jobs, 1) - (int)wanted,
                 .task = task,
                 .context = context,
                 .diags = g_new0(Diags, count)};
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

void parallel_nested(size_t count, ParallelTask task, void *context, Diags *diags)
{
    Loop *outer = running;
    int borrowed = atomic_exchange(&outer->spare_jobs, 0);
    parallel_for(count, 1 + borrowed, task, context, diags);
    atomic_fetch_add(&outer->spare_jobs, borrowed);
}

void parallel_set_jobs(int jobs)
{
    outermost.spare_jobs = MAX(jobs, 1) - 1;
}

typedef struct Slices {
    uint32_t count;
    ParallelSliceTask task;
    void *context;
} Slices;

static void run_slice(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    const Slices *slices = context;
    uint32_t first = (uint32_t)index * PARALLEL_SLICE;
    slices->task(slices->context, first, MIN(slices->count, first + PARALLEL_SLICE));
}

void parallel_slices(uint32_t count, ParallelSliceTask task, void *context)
{
    if (count <= PARALLEL_SLICE)
        task(context, 0, count);
    else
        parallel_nested(parallel_slice_count(count), run_slice, &(Slices){count, task, context},
                        NULL);
}

typedef struct Search {
    ParallelSearchTask task;
    const void *context;
    GArray **found; /* By slice. */
} Search;

static void search_slice(void *context, uint32_t first, uint32_t end)
{
    const Search *search = context;
    GArray *found = search->found[first / PARALLEL_SLICE] = g_array_new(FALSE, FALSE, sizeof first);
    search->task(search->context, first, end, found);
}

GArray *parallel_search(uint32_t count, ParallelSearchTask task, const void *context)
{
    g_autofree GArray **found = g_new(GArray *, 1 + count / PARALLEL_SLICE);
    parallel_slices(count, search_slice, &(Search){task, context, found});
    for (uint32_t i = 1; i < parallel_slice_count(count); i++) {
        g_array_append_vals(found[0], found[i]->data, found[i]->len);
        g_array_unref(found[i]);
    }
    return found[0];
}
