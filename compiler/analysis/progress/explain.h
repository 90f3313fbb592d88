/* Says in the game's own names why a search did not get somewhere. */
#ifndef MAPC_EXPLAIN_H
#define MAPC_EXPLAIN_H

#include "search.h"

typedef struct Explainer Explainer;

/* `search` is finished. `lost` is the state that it began in, or NULL if it began at the starts. */
Explainer *explainer_new(const Search *search, const Play *lost);
void explainer_free(Explainer *explainer);

/* The goal that is nearest to being reached. */
uint32_t explain_nearest_goal(const Explainer *explainer);

/* Appends why a goal is not won, or a trigger does not fire: "is behind the gate at cave:4,1, which
 * needs 'key'; nothing gives 'key'". */
void explain_thing(GString *out, Explainer *explainer, uint32_t thing);

/* Appends what stops a player who is lost: "nothing opens the gate at keep:8,1, which takes 'key'".
 */
void explain_loss(GString *out, Explainer *explainer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explainer, explainer_free)

#endif
