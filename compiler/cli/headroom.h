/* Running within the memory that the system grants, and failing in words when it runs out. */
#ifndef MAPC_HEADROOM_H
#define MAPC_HEADROOM_H

/* From now on, an allocation that fails is an error about `source` (or NULL) with status 2. */
void headroom_guard(const char *source);

/* How many of `jobs` threads (0 for every core) a limit on the address space leaves room for. */
int headroom_fit_jobs(int jobs);

#endif
