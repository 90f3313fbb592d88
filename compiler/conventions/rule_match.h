/* Runs the table on one tile, object or map, and gives the values of mapc's properties for it.
 *
 * Under "{class: portal, is: warp, to_map: $target}", an object of class portal with the property
 * target = inn gets is = warp and to_map = inn. */
#ifndef MAPC_RULE_MATCH_H
#define MAPC_RULE_MATCH_H

#include "rule_table.h"
#include "tiled.h"

typedef struct Subject {
    SubjectKind kind;
    const TiledTraits *traits; /* NULL for SUBJECT_NO_TILE. */
    const char *name;          /* An object's or a shape's; else NULL. */
    const TiledTileRef *tile;  /* The tile that it is, shows or belongs to; or NULL. */
} Subject;

/* How closely something was said of the subject, from least to most. */
typedef enum Rank {
    RANK_LAYER_NAME,
    RANK_LAYER_PROPERTY,
    RANK_OWN
} Rank;

typedef struct Value {
    const char *text; /* NULL if nothing is said. */
    const char *name; /* Of the property as the game has it. */
    Loc loc;          /* Of that property, or else of the rule. */
    const Rule *rule; /* NULL if the map uses our name. */
    Rank rank;
    bool is_object;  /* The text is an object's id. */
    bool is_default; /* It comes from a class. */
    bool is_name;    /* It was taken from a name or a class. */
} Value;

typedef struct Values {
    Value at[PROPERTY_COUNT];
    const Rule *to_rule; /* The one whose `to` or `path` is a table, or NULL. */
    Captures to_object;  /* That table, with its variables filled in. */
} Values;

/* The rules that can apply on one layer of one map, or on the map as a whole. */
typedef struct RuleScope {
    const RuleTable *table;
    const char *map_name;
    const TiledLayer *layer; /* Or NULL. */
    const char *layer_name;  /* Without outer spaces. */
    GPtrArray *rules;
    bool tells_tiles_apart; /* Some rule asks for a tile's id or tileset. */
    GPtrArray *trace;       /* If set, each rule that applies is appended. */
    Diags *diags;
} RuleScope;

RuleScope rule_scope_new(const RuleTable *table, const char *map_name, const TiledLayer *layer,
                         Diags *diags);
void rule_scope_clear(RuleScope *scope);

/* Our own names, and then each rule in turn, but for those that add objects. */
void rules_apply(const RuleScope *scope, const Subject *subject, Values *values);

/* Calls `add` with the values of each object that a rule adds to the map. */
typedef void (*AddObject)(void *context, const Values *values, Loc loc);
void rules_add_objects(const RuleScope *scope, const TiledTraits *map, AddObject add,
                       void *context);

/* Whether any rule of the scope is about that kind of subject. */
bool rule_scope_covers(const RuleScope *scope, SubjectKind kind);

/* Whether the property has a value. An empty one, as a class's default may be, is none. */
static inline bool values_have(const Values *values, PropertyId id)
{
    return values->at[id].text && *values->at[id].text;
}

/* Whether it was set by a full rule, and not by our own name or a plain renaming. */
static inline bool value_is_from_rule(const Value *value)
{
    return value->rule && value->rule->origin != RULE_ALIAS;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RuleScope, rule_scope_clear)

#endif
