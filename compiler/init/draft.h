/* The settings that init has decided on so far, and the guesses that add to them. */
#ifndef MAPC_DRAFT_H
#define MAPC_DRAFT_H

#include "survey.h"

/* A rule, and what trying it showed. */
typedef struct Guess {
    char *rule; /* The YAML between its braces. */
    char *remark;
} Guess;

typedef struct Draft {
    Survey *survey;
    const char *preset; /* Or NULL. */
    GArray *guesses;    /* Guess */
    GArray
        *ignored; /* TextPair: one of our names that the game uses otherwise, and the sign of it. */
} Draft;

Draft draft_new(Survey *survey);
void draft_clear(Draft *draft);

/* The guess lasts until the next is added. */
Guess *draft_add(Draft *draft, const char *rule, const char *remark, ...) G_GNUC_PRINTF(3, 4);
/* Adds settings to a guess's rule. */
void guess_extend(Guess *guess, const char *settings);

static inline Guess *draft_guess(const Draft *draft, guint index)
{
    return &g_array_index(draft->guesses, Guess, index);
}

/* ---- Writing YAML. Each result is interned. ---- */

/* A scalar on one line, in quotes unless it is plainly a word or a path. */
const char *yaml_scalar(const char *text);
/* A pattern that matches this name. */
const char *yaml_name(const char *name);
/* The variable for a property. */
const char *yaml_variable(const char *property);
const char *yaml_format(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Whether a name such as "PlayerStart" or "npc_1" has a word that the regular expression matches
 * whole. */
bool name_has_word(const char *name, const char *words);

/* ---- The guesses, in the order in which they run ---- */

/* guess_preset.c: false if the maps are of no engine that has a preset. */
bool guess_preset(Draft *draft);

/* guess_doors.c */
typedef struct DoorGuess DoorGuess;
GPtrArray *guess_doors(Draft *draft);

/* guess_objects.c: starts, NPCs, exits and chests. */
void guess_objects(Draft *draft);

/* guess_landings.c */
void guess_landings(Draft *draft, const GPtrArray *doors);

/* guess_walls.c */
void guess_walls(Draft *draft);

/* guess_landings.c: what shows only once the walls are known. */
void settle_doors(Draft *draft, const GPtrArray *doors);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

#endif
