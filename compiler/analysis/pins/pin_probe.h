/* Answers one question: with the player here and a walker there, is the walker pinned? */
#ifndef MAPC_PIN_PROBE_H
#define MAPC_PIN_PROBE_H

#include "graph.h"

typedef struct PinProbe PinProbe;

typedef struct PinScene {
    const MpWalker *walker; /* NULL for a supposed one, which goes wherever the ground allows. */
    uint32_t vertex;        /* The player's. */
    uint32_t cell;          /* The walker's, one plain step away. */
    uint32_t patrol_step;   /* The index in mp_patrol of its next step, if it has a patrol. */
} PinScene;

PinProbe *pin_probe_new(const Graph *graph);
void pin_probe_free(PinProbe *probe);

/* Whether the walker keeps the player from some target wherever it goes. */
bool pin_probe_is_pinned(PinProbe *probe, const PinScene *scene);

/* For a pinned scene: the nearest such target, and how many steps the walker adds to the walk there
 * at best, or MP_NONE if it leaves no way. */
uint32_t pin_probe_detour(PinProbe *probe, const PinScene *scene, uint32_t *nearest);

/* The nearest target that the walker leaves no way to at all, or MP_NONE. */
uint32_t pin_probe_cut_off_target(PinProbe *probe, const PinScene *scene);

/* Whether the player and this walker both have just two ways off `cell`, and the player just those
 * two onto it. Pressing on along such cells never frees a walker that is pinned. */
bool pin_probe_is_corridor(const PinProbe *probe, const MpWalker *walker, uint32_t cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PinProbe, pin_probe_free)

#endif
