/* What the JSON outputs share. Large ones are written a record at a time. */
#ifndef MAPC_JSON_OUT_H
#define MAPC_JSON_OUT_H

#include <glib.h>
#include <jansson.h>

#include "mappack.h"

/* A JSON string, with any bytes that are not UTF-8 replaced. */
json_t *json_text(const char *text);

/* [x, y] */
json_t *json_cell(const MpMap *map, uint32_t cell);

/* Their names. */
json_t *json_abilities(const MpPack *pack, MpAbilities abilities);

/* Appends `value` on one line, and releases it. */
void json_append_new(GString *out, json_t *value);

/* The same, on a line of its own, as the next item of the array that `out` has open. */
void json_append_item(GString *out, json_t *value);

/* Appends a number in decimal. For millions of them, it is ten times as fast as printf. */
void json_append_number(GString *out, uint32_t number);

#endif
