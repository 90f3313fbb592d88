/* Reads what `mapc check` found on the maps of stage.h. */
#ifndef MAPC_TEST_FINDINGS_H
#define MAPC_TEST_FINDINGS_H

#include "stage.h"

/* What `mapc check --format json` prints with these arguments. */
const json_t *check_json(const char *arguments);

/* Each finding of that code, or with NULL of any, as "CODE MAP:X,Y", with "; " between them. */
const char *list_findings(const json_t *report, const char *code);

/* The first finding of that code. The test ends if there is none. */
const json_t *first_finding(const json_t *report, const char *code);

/* A list of cells, as "1,2 1,3". */
const char *list_cells(const json_t *cells);

const char *text_of(const json_t *object, const char *key);
int number_of(const json_t *object, const char *key);

/* Stages one map called "room", and checks it. */
const json_t *check_room(const char *drawing, const char *objects);

const char *first_verdict(const json_t *report);

#endif
