/* A loop over threads. Each item writes only its own results, so order never reaches the output. */
#ifndef MAPC_PARALLEL_H
#define MAPC_PARALLEL_H

#include "diag.h"

typedef void (*ParallelTask)(void *context, size_t index, Diags *diags);

/* Runs `task` for each index below `count` on up to `jobs` threads, the caller's among them, and
 * appends the diagnostics in index order. `diags` may be NULL for a task that reports nothing. */
void parallel_for(size_t count, int jobs, ParallelTask task, void *context, Diags *diags);

#endif
