/* Proves that a game can be won, and that no moves can make it unwinnable. See docs/progress.md.
 *
 * story.h indexes the pack and play.h has the rules. zones.h, roles.h and puzzles.h make the game
 * small; sweep.h and search.h explore it; dead_ends.h looks for lost states. */
#ifndef MAPC_PROGRESS_H
#define MAPC_PROGRESS_H

#include "finding.h"

typedef enum ProgressVerdict {
    PROGRESS_UNDECIDED,
    PROGRESS_SAFE,
    PROGRESS_DEAD_END,
    PROGRESS_UNWINNABLE
} ProgressVerdict;

/* A variable of story.h has a new value. */
typedef struct ProgressChange {
    uint32_t variable;
    int32_t value;
} ProgressChange;

typedef struct ProgressStep {
    const char *presses; /* Lives as long as the pack. */
    MpPlace to;
    MpRange changes;
    char *deed; /* Such as "spending 'key' at keep:5,1"; NULL if it only moves the player. */
} ProgressStep;

/* A solution or a witness, replayed. Its first step has no presses: it is the start. */
typedef struct ProgressPath {
    GArray *steps;   /* ProgressStep. NULL if there is no such path. */
    GArray *changes; /* ProgressChange */
    bool shortest;
} ProgressPath;

/* A map or a trigger of a sphere. */
typedef struct SphereEntry {
    uint32_t index;
    uint32_t key; /* A name from the sphere before that opened the way to it, or MP_NONE. */
    bool matters; /* For a trigger: some later move depends on it. */
} SphereEntry;

typedef struct Sphere {
    GArray *maps, *triggers; /* SphereEntry */
} Sphere;

typedef struct ProgressFinding {
    FindingCode code;
    uint32_t map, cell;
    uint32_t thing; /* The one whose line to point at, or MP_NONE. */
    char *message;
    const char *help;
} ProgressFinding;

typedef struct Progress {
    ProgressVerdict verdict;
    GArray *spheres;      /* Sphere */
    uint32_t goal_sphere; /* Or MP_NONE. */
    uint32_t goal_key;    /* As in a SphereEntry. */
    uint32_t
        *cell_spheres; /* By mp_cell_index: 1 + the first in which the player stands there, or 0. */
    ProgressPath solution, witness;
    GArray *findings; /* ProgressFinding */
} Progress;

typedef struct ProgressOptions {
    const GPtrArray *with, *without; /* Names, or NULL. */
    uint64_t budget;                 /* In states, as for a map's search; 0 for the default. */
} ProgressOptions;

bool progress_has_goal(const MpPack *pack);
bool progress_has_start(const MpPack *pack);

/* The pack must have a goal and a start. */
Progress *progress_prove(const MpPack *pack, const ProgressOptions *options);
void progress_free(Progress *progress);

const char *progress_verdict_name(ProgressVerdict verdict);

/* "the game can be won, and has no dead end" */
const char *progress_verdict_sentence(ProgressVerdict verdict);

/* The `key` of each of a sphere's entries, once: first the goal's, then those of triggers that
 * matter. The caller frees the array. */
GArray *progress_sphere_keys(const Progress *progress, guint number);

static inline const Sphere *progress_sphere(const Progress *progress, guint index)
{
    return &g_array_index(progress->spheres, Sphere, index);
}

static inline const ProgressStep *progress_step(const ProgressPath *path, guint index)
{
    return &g_array_index(path->steps, ProgressStep, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

#endif
