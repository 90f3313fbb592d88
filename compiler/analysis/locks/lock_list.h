/* Makes one finding of each soft-lock, however many dead states it has. */
#ifndef MAPC_LOCK_LIST_H
#define MAPC_LOCK_LIST_H

#include "finding.h"
#include "joint.h"

typedef struct LockList LockList;

/* It begins with the soft-locks in `report`, and adds to them. `lost` is as in LockProblem. */
LockList *lock_list_new(const WalkerGroups *groups, uint32_t lost, MapReport *report);
void lock_list_free(LockList *list);

/* Whether a dead state has the same cause as a lock in the list: a walker that may be of the same
 * class, in much the same place. If so it becomes a part of that lock. */
bool lock_list_absorbs(LockList *list, const Joint *dead);

/* Reports a lock, and takes over its witness. `walkers` says who is on each of its cells. One with
 * no cells is blamed on `stopper`, if that is anyone. */
void lock_list_add(LockList *list, const Joint *lock, const uint32_t *walkers, Witness witness,
                   FindingActor stopper);

#endif
