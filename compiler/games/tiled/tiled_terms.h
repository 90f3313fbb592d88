/* The property and class names that mean something in a Tiled map: ours, the common engines', and
 * those that a game's settings map onto either. Letter case never matters. */
#ifndef MAPC_TILED_TERMS_H
#define MAPC_TILED_TERMS_H

#include "project.h"
#include "tiled.h"

typedef enum Term {
    /* The engines' names for a wall... */
    TERM_COLLIDES,
    TERM_GE_COLLIDE,
    TERM_COLLIDABLE,
    TERM_SOLID,
    TERM_COLLISION,
    TERM_BLOCKED,
    /* ...and for a side that cannot be entered through, in the order of MpDir. */
    TERM_GE_COLLIDE_UP,
    TERM_GE_COLLIDE_DOWN,
    TERM_GE_COLLIDE_LEFT,
    TERM_GE_COLLIDE_RIGHT,
    TERM_GE_CHAR_LAYER,

    TERM_LAYER, /* The first of ours. */
    TERM_GRASS,
    TERM_WATER,
    TERM_ICE,
    TERM_DOOR,
    TERM_TREASURE,
    TERM_LEDGE,
    TERM_PUSH,
    TERM_REQUIRES,

    TERM_RULES,
    TERM_NPC_RULES,
    TERM_GROUP,
    TERM_MUSIC,
    TERM_GRASS_TILE,
    TERM_MAP_TILESET_SIZE,
    TERM_ACCEPT,

    TERM_TO_MAP,
    TERM_TO_X,
    TERM_TO_Y,
    TERM_TO,
    TERM_FACING,
    TERM_MOVEMENT,
    TERM_REMOVABLE,
    TERM_REPEATABLE,
    TERM_MOVES,

    /* Only the settings can give these. */
    TERM_WALKABLE, /* False makes a wall. */
    TERM_IGNORE,   /* The name is to mean nothing. */
    TERM_COUNT
} Term;

/* What a class makes of an object. Those up to ROLE_LINK are in the order of MpObjectKind. */
typedef enum Role {
    ROLE_START,
    ROLE_EXIT,
    ROLE_WARP,
    ROLE_TREASURE,
    ROLE_SIGN,
    ROLE_NPC,
    ROLE_CUTSCENE,
    ROLE_LINK,
    ROLE_COLLISION,
    ROLE_NONE /* The settings call it "ignore". */
} Role;

/* Indexed by the enums, and ended by NULL. */
extern const char *const term_names[];
extern const char *const role_names[];

/* The property in force for each term. Its `value` is NULL where there is none. */
typedef struct Terms {
    TiledProperty at[TERM_COUNT];
    const TiledProperty *near_wall; /* One that is true, and nearly an engine's name for a wall. */
} Terms;

/* Reports each alias in the settings whose target is none of our names. */
void terms_check_aliases(const Settings *settings, Diags *diags);

/* Warns of each whose own name no map has had, since a slip in one would lose walls silently. */
void terms_report_unmet_aliases(const Settings *settings, Diags *diags);

void terms_gather(const Settings *settings, const TiledTraits *traits, Terms *terms);
/* The same, over what the settings give to a layer of that name. */
void terms_gather_layer(const Settings *settings, const TiledLayer *layer, Terms *terms);

/* Whether a layer's name or class says, as in several engines, that it holds walls. */
bool terms_is_collision_layer(const char *name);

Role role_of_class(const Settings *settings, const char *class_name);
/* The role that the settings give to the classless objects of a layer. */
Role role_of_layer(const Settings *settings, const TiledLayer *layer);

/* 1 for true, 0 for false, -1 for a word that is neither. */
int terms_truth(const char *value);

/* Whether the term has a value. An empty one, as a class's default may be, is none. */
bool terms_have(const Terms *terms, Term term);

/* Whether the term is missing, or only a class's empty field or unticked box. */
bool terms_unsaid(const Terms *terms, Term term);

/* These give -1 for a term without a value, and after an error. */
int terms_bool(const Terms *terms, Term term, Diags *diags);
/* A position in a NULL-terminated list. Spaces, hyphens and underscores do not count. */
int terms_choice(const Terms *terms, Term term, const char *const *choices, Diags *diags);
/* An MpDir; "none" gives MP_NO_DIR. */
int terms_dir(const Terms *terms, Term term, Diags *diags);

/* False for a term without a value, and after an error. */
bool terms_int(const Terms *terms, Term term, int *number, Diags *diags);
/* The same for a tile's id, or for -1, with which a class's default can name no tile. */
bool terms_tile_id(const Terms *terms, Term term, int *id, Diags *diags);

/* Reports that the term's value is not `wanted`, with `help` if it is not NULL. */
void terms_refuse(const Terms *terms, Term term, const char *wanted, const char *help,
                  Diags *diags);

/* Adds each finding code in `accept` to a map's or an object's attributes. */
void terms_add_accepted(const Terms *terms, GArray **attributes);

#endif
