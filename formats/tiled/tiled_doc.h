/* One tree for both of Tiled's syntaxes. It has the shape of the XML; JSON is reshaped to match, so
 * everything that gives it meaning is written once. */
#ifndef MAPC_TILED_DOC_H
#define MAPC_TILED_DOC_H

#include "tiled.h"

typedef struct TiledAttribute {
    const char *name, *value;
    struct TiledAttribute *next;
} TiledAttribute;

typedef struct TiledNode {
    const char *name;
    char *text; /* Of a property or tile data, starting on `line`; else NULL. */
    int line;
    TiledAttribute *attributes;
    struct TiledNode *first, *last, *next;
} TiledNode;

/* Owns its nodes, and whatever is built from them. */
struct TiledDoc {
    const char *path, *folder;
    TiledNode *root;
    Diags *diags;               /* Where the getters below report. */
    GPtrArray *blocks, *tables; /* What it owns. */
    char *spare;                /* The unused end of the latest block. */
    size_t spare_size;
};

/* NULL after an error. XML must have the element `root`; JSON's root is given that name. */
TiledDoc *tiled_doc_read(const char *path, const char *root, Diags *diags);
void tiled_doc_free(TiledDoc *doc);
bool tiled_is_json(const char *path);

bool tiled_xml_parse(TiledDoc *doc);
bool tiled_json_parse(TiledDoc *doc, const char *root);

/* Zeroed memory that lasts as long as the document. */
void *tiled_alloc(TiledDoc *doc, size_t size);
char *tiled_copy(TiledDoc *doc, const char *text, size_t length);
/* Hands memory from g_malloc over to the document. */
void *tiled_adopt(TiledDoc *doc, void *block);
/* A table that lasts as long as the document. */
GHashTable *tiled_new_table(TiledDoc *doc, GHashFunc hash, GEqualFunc equal);

/* These keep the strings that they are given. The root has no parent. */
TiledNode *tiled_add_node(TiledDoc *doc, TiledNode *parent, const char *name, int line);
void tiled_add_attribute(TiledDoc *doc, TiledNode *node, const char *name, const char *value);

/* The first child of that name, or NULL. `node` may be NULL. */
const TiledNode *tiled_child(const TiledNode *node, const char *name);
/* The next sibling of the same name, or NULL. */
const TiledNode *tiled_next(const TiledNode *node);
size_t tiled_count(const TiledNode *node, const char *name);
Loc tiled_loc(const TiledDoc *doc, const TiledNode *node);

/* Attributes. One that is absent gives `otherwise`; so does a bad one, after an error. */
const char *tiled_string(const TiledNode *node, const char *name, const char *otherwise);
double tiled_number(TiledDoc *doc, const TiledNode *node, const char *name, double otherwise);
int tiled_int(TiledDoc *doc, const TiledNode *node, const char *name, int otherwise);
uint32_t tiled_gid(TiledDoc *doc, const TiledNode *node, const char *name);
bool tiled_bool(TiledDoc *doc, const TiledNode *node, const char *name, bool otherwise);
uint32_t tiled_colour(TiledDoc *doc, const TiledNode *node, const char *name, uint32_t otherwise);
/* A position in a NULL-terminated list, whose first entry is the default. */
int tiled_choice(TiledDoc *doc, const TiledNode *node, const char *name, const char *const *words);

/* The file that `node` names, by a path or a file: URI. Warns if only its letter case was wrong. */
const char *tiled_resolve(TiledDoc *doc, const TiledNode *node, const char *reference);

/* Reports that `what` is past the named limit. Always false. */
bool tiled_past_limit(TiledDoc *doc, int line, const char *what, const char *limit, int most,
                      const char *help);
/* The limits that both parsers keep. False after an error. */
bool tiled_check_growth(TiledDoc *doc, int line, size_t depth, size_t elements, size_t values);
/* Whether so much is wrong that more messages would not help. */
bool tiled_too_many_errors(const TiledDoc *doc);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TiledDoc, tiled_doc_free)

#endif
