/* The ordered table of rules that turns a game's own names into mapc's. docs/rules.md is the
 * language. A rule is conditions, and what to set where they hold:
 *
 *     - {class: portal, is: warp, to_map: $target}
 *
 * The table is the default presets, then the chosen preset, then the settings' `layers`,
 * `properties` and `classes`, and last their `read`. */
#ifndef MAPC_RULE_TABLE_H
#define MAPC_RULE_TABLE_H

#include "document.h"
#include "project.h"
#include "text_pattern.h"
#include "vocabulary.h"

enum {
    RULES_MAX = 1000,       /* In one `read`. */
    RULE_MAX_ITEMS = 100000 /* Patterns and words in all of them. */
};

/* What a rule can be about. */
typedef enum SubjectKind {
    SUBJECT_TILE,
    SUBJECT_OBJECT,
    SUBJECT_SHAPE, /* From the Tile Collision Editor. */
    SUBJECT_MAP,
    SUBJECT_TILESET,
    SUBJECT_NO_TILE, /* An empty square of a tile layer; or with no layer, of all of them. */
    SUBJECT_KIND_COUNT
} SubjectKind;

/* The names that a subject has, beside its properties. */
typedef enum SubjectField {
    FIELD_MAP,
    FIELD_TILE_LAYER,
    FIELD_OBJECT_LAYER,
    FIELD_CLASS,
    FIELD_NAME,
    FIELD_TILESET,
    FIELD_TILE,
    FIELD_COUNT
} SubjectField;

/* The subject has a property with one of `names`, and one of `values`. */
typedef struct PropertyTest {
    GPtrArray *names;  /* TextPattern */
    GPtrArray *values; /* TextPattern; NULL for any value. */
} PropertyTest;

/* All must hold. */
typedef struct Conditions {
    unsigned kinds;                 /* Bit SubjectKind. */
    GPtrArray *fields[FIELD_COUNT]; /* TextPattern, of which one must match; or NULL. */
    GArray *tests;                  /* PropertyTest */
} Conditions;

typedef struct Assignment {
    PropertyId id;
    const char *text; /* With $variables. NULL takes the property away. */
} Assignment;

/* Interned. */
typedef struct TextPair {
    const char *key, *text;
} TextPair;

typedef enum RuleOrigin {
    RULE_DEFAULT, /* Of a preset that applies with no set-up. */
    RULE_PRESET,
    RULE_ALIAS, /* A line of `properties`, `classes` or `layers`. */
    RULE_SETTINGS,
    RULE_SIGN /* Only conditions, by which `mapc init` knows an engine. */
} RuleOrigin;

typedef struct Rule {
    Loc loc;
    RuleOrigin origin;
    const char *about; /* How the note on conventions names it, or NULL. */
    Conditions when;
    GArray *unless;      /* Conditions, of which none may hold. */
    GArray *assignments; /* Assignment */
    GArray *words;       /* TextPair: the game's word, and ours. */
    GArray *to_object;   /* TextPair: what the objects of `to` or `path` must have. */
    const char *list;    /* The map's property that `each` takes apart, or NULL... */
    TextPattern *item;   /* ...and one item of it. */
    bool makes_objects;  /* It says where, so it adds objects to the map. */
    gint matched;        /* Set, atomically, once its `when` has held. */
} Rule;

typedef struct RuleTable {
    GPtrArray *rules;
    bool hidden[PROPERTY_COUNT]; /* The game means something else by this name of ours. */
    GHashTable *mentioned;       /* The folded names of the properties that rules read. */
    GPtrArray *name_patterns;    /* TextPattern: those that match several such names. */
    GPtrArray *landing_keys;     /* Those that a `to` asks about, ended by NULL. */
} RuleTable;

/* NULL after errors. */
RuleTable *rule_table_new(const Settings *settings, Diags *diags);
void rule_table_free(RuleTable *table);

/* Whether the property is one of ours, or one that a rule reads. */
bool rule_table_knows(const RuleTable *table, const char *property);

/* Warns of each rule of the settings that no map has matched. */
void rule_table_report_unmatched(const RuleTable *table, Diags *diags);

/* The name in a rule's first `has`, or "". */
const char *rule_first_property(const Rule *rule);

/* ---- rule_parse.c ---- */

/* Appends the rules of a YAML list to `rules`, and reports what is wrong with them. */
void rules_parse(Document *document, const yaml_node_t *list, RuleOrigin origin, GPtrArray *rules);

Rule *rule_new(Loc loc, RuleOrigin origin);
void rule_free(void *item);
Conditions conditions_new(void);

static inline PropertyTest *conditions_test(const Conditions *conditions, guint index)
{
    return &g_array_index(conditions->tests, PropertyTest, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleTable, rule_table_free)

#endif
