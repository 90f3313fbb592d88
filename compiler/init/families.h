/* The survey's samples, grouped by the conditions that a rule could select them with. */
#ifndef MAPC_FAMILIES_H
#define MAPC_FAMILIES_H

#include "draft.h"

/* From the narrowest. */
typedef enum FamilyKind {
    FAMILY_CLASS,
    FAMILY_NAME,
    FAMILY_OBJECT_LAYER,
    FAMILY_HAS,      /* Objects that are known only by having a property. */
    FAMILY_PROPERTY, /* One value of it. */
    FAMILY_TILE_LAYER
} FamilyKind;

typedef struct Family {
    FamilyKind kind;
    const char *name, *value; /* The value is a property's. */
    const char *condition;    /* Such as "class: tree". */
    GPtrArray *samples;
    guint maps; /* That have one. */
} Family;

/* Of the samples that are not claimed: by kind, and then the largest first. */
GPtrArray *families_of(const Survey *survey);

static inline Sample *family_sample(const Family *family, guint index)
{
    return family->samples->pdata[index];
}

#endif
