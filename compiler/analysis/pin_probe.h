/* Answers one question: with the player here and a walker there, is the walker pinned? */
#ifndef MAPC_PIN_PROBE_H
#define MAPC_PIN_PROBE_H

#include "graph.h"

typedef struct PinProbe PinProbe;

typedef struct PinScene {
    const MpWalker *walker; /* NULL for a supposed one, which goes wherever the ground allows. */
    uint32_t vertex;        /* The player's. */
    uint32_t cell;          /* The walker's, one plain step away. */
} PinScene;

PinProbe *pin_probe_new(const Graph *graph);
void pin_probe_free(PinProbe *probe);

/* The nearest target that the walker keeps the player from wherever it goes, or MP_NONE. */
uint32_t pin_probe_target(PinProbe *probe, const PinScene *scene);

/* How many steps the walker adds to the walk there at best; MP_NONE if it leaves no way. */
uint32_t pin_probe_detour(PinProbe *probe, const PinScene *scene, uint32_t target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PinProbe, pin_probe_free)

#endif
