/* A pack's things, conditions and effects in the words in which they are written. */
#ifndef MAPC_STORY_TEXT_H
#define MAPC_STORY_TEXT_H

#include <glib.h>

#include "mappack.h"

static inline const MpThing *story_text_thing(const MpPack *pack, uint32_t thing)
{
    return (const MpThing *)pack->sections[MP_SECTION_THINGS].records + thing;
}

static inline const MpTerm *story_text_term(const MpPack *pack, MpRange terms, uint32_t index)
{
    return (const MpTerm *)pack->sections[MP_SECTION_TERMS].records + terms.first + index;
}

/* The things of one map. */
MpRange story_text_things_of(const MpPack *pack, uint32_t map);

/* Cell `index` of a thing's, or MP_NONE if it has not that many. */
uint32_t story_text_cell(const MpPack *pack, const MpThing *thing, uint32_t index);

const char *story_text_name(const MpPack *pack, uint32_t name);

/* "gate" */
const char *story_text_class(MpThingKind kind);

/* "takes" */
const char *story_text_verb(MpTermKind effect);

/* "cave:3,4"; or for no cell, "cave". */
void story_text_place(GString *out, const MpPack *pack, uint32_t map, uint32_t cell);

/* "8 badge and not flood" */
void story_text_condition(GString *out, const MpPack *pack, MpRange terms);

/* "2 key, sword": the effects of one kind. */
void story_text_effects(GString *out, const MpPack *pack, MpRange terms, MpTermKind kind);

/* "2 gem + sword at cave:3,4"; or for one that gives nothing, "cutscene at cave:3,4". */
void story_text_trigger(GString *out, const MpPack *pack, const MpThing *thing);

/* What comes before the "at" of that. */
void story_text_gifts(GString *out, const MpPack *pack, const MpThing *thing);

/* "cave:3,4" */
void story_text_first_cell(GString *out, const MpPack *pack, const MpThing *thing);

/* "the 'key' at cave:3,4" for a thing that gives one; or else such as "the switch at cave:3,4". */
void story_text_the_thing(GString *out, const MpPack *pack, const MpThing *thing);

/* The same, by one of the names that it gives. */
void story_text_the_gift(GString *out, const MpPack *pack, const MpThing *thing, uint32_t name);

/* "needs 'lit' and takes 'coin'" */
void story_text_demands(GString *out, const MpPack *pack, const MpThing *thing);

/* A thing's first effect of that kind, or NULL. */
const MpTerm *story_text_effect(const MpPack *pack, const MpThing *thing, MpTermKind kind);

static inline bool story_text_is_gift(const MpTerm *effect)
{
    return effect->kind == MP_TERM_GIVES || effect->kind == MP_TERM_SETS ||
           effect->kind == MP_TERM_TOGGLES;
}

/* "when lit; takes coin; sets open": all its properties, as a legend has them. */
void story_text_properties(GString *out, const MpPack *pack, const MpThing *thing);

#endif
