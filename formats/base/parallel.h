/* Loops over threads. Each item writes only its own results, so order never reaches the output. */
#ifndef MAPC_PARALLEL_H
#define MAPC_PARALLEL_H

#include <stdatomic.h>
#include <stdint.h>

#include "diag.h"

/* How far some work has got, for another thread to show. */
typedef struct WorkCount {
    atomic_uint done, total;
} WorkCount;

typedef void (*ParallelTask)(void *context, size_t index, Diags *diags);

/* Runs `task` for each index below `count` on up to `jobs` threads, the caller's among them, and
 * appends the diagnostics in index order. `diags` may be NULL for a task that reports nothing. */
void parallel_for(size_t count, int jobs, ParallelTask task, void *context, Diags *diags);

/* The same on whichever jobs are idle: from within a task, those that its loop has no use for, and
 * else those of parallel_set_jobs. That is how one huge map gets every core, while a thousand
 * small ones start no more threads. */
void parallel_nested(size_t count, ParallelTask task, void *context, Diags *diags);
void parallel_set_jobs(int jobs);

enum {
    PARALLEL_SLICE = 1 << 18 /* Cells that are worth a thread. */
};

typedef void (*ParallelSliceTask)(void *context, uint32_t first, uint32_t end);

/* Divides the cells below `count` into runs of PARALLEL_SLICE, as nested tasks. */
void parallel_slices(uint32_t count, ParallelSliceTask task, void *context);

typedef void (*ParallelSearchTask)(const void *context, uint32_t first, uint32_t end,
                                   GArray *found);

/* The same for tasks that append numbers (uint32_t) to `found`. Returns all of those, in order. */
GArray *parallel_search(uint32_t count, ParallelSearchTask task, const void *context);

static inline uint32_t parallel_slice_count(uint32_t count)
{
    return (count + PARALLEL_SLICE - 1) / PARALLEL_SLICE;
}

#endif
