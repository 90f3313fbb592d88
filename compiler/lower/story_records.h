/* Turns the world's things and derived names into the story sections of the pack. */
#ifndef MAPC_STORY_RECORDS_H
#define MAPC_STORY_RECORDS_H

#include "linker.h"
#include "string_table.h"

/* Fills the sections from NAMES to THING_CELLS, if the world has a story. A map's things keep their
 * order, and any cutscenes with destinations that are not among them follow. False after an error.
 */
bool story_records_add(const Linker *linker, StringTable *strings,
                       GArray *sections[MP_SECTION_SLOTS], Diags *diags);

/* Sets MP_CELL_GOAL. */
void story_records_mark_goals(const WorldMap *map, MpCell *cells);

#endif
