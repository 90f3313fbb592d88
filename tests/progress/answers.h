/* What `mapc progress --format json` prints, in the form of a QuestAnswer. */
#ifndef MAPC_TEST_ANSWERS_H
#define MAPC_TEST_ANSWERS_H

#include "quest.h"

/* One line with the verdict, the witness's length, the spheres and what is unobtainable. */
const char *answer_text(QuestAnswer answer);

/* Triggers may be objects with "map", "x" and "y", or arrays of those three. */
const char *answer_spheres(const json_t *result);

const char *answer_place(const json_t *place);

QuestAnswer answer_of(const json_t *result);

/* The moves of its "solution" or "witness", or NULL. */
const char *answer_moves(const json_t *result, const char *path);

#endif
