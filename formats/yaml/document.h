/* A small YAML file as a tree of nodes, and typed access to them that reports what is wrong.
 * An alias shares its anchor's node, and merge keys are followed: with "a: &a {x: 1}", the table
 * "{<<: *a, y: 2}" has the keys y and x. */
#ifndef MAPC_DOCUMENT_H
#define MAPC_DOCUMENT_H

#include <yaml.h>

#include "diag.h"

enum {
    DOCUMENT_MAX_BYTES = 256 << 10,
    DOCUMENT_MAX_DEPTH = 16,
    DOCUMENT_MAX_ANCHORS = 100,
    DOCUMENT_MAX_MERGED = 10000
};

typedef struct Document {
    yaml_document_t yaml;
    const char *path;
    Diags *diags;
} Document;

/* NULL after an error. Later errors go to the same `diags`. */
Document *document_load(const char *path, Diags *diags);
/* The same for text in memory, which messages call `path`. */
Document *document_parse(const char *path, const char *source, Diags *diags);
Document *document_ref(Document *document);
void document_unref(Document *document);

const yaml_node_t *document_node(Document *document, int index);
Loc document_loc(const Document *document, const yaml_node_t *node);
/* NULL for an empty file. */
const yaml_node_t *document_root(Document *document);

/* A scalar as it is written; "" for a list or table. */
const char *document_text(const yaml_node_t *node);

/* A list of one may be written without its brackets, so any other node is its own only item. */
size_t document_item_count(const yaml_node_t *node);
const yaml_node_t *document_item(Document *document, const yaml_node_t *list, size_t index);

/* The pairs of a table. */
size_t document_count(const yaml_node_t *node);
const yaml_node_t *document_key(Document *document, const yaml_node_t *table, size_t index);
const yaml_node_t *document_value(Document *document, const yaml_node_t *table, size_t index);
/* The last value under exactly that key. NULL if there is none, or if this is no table. */
const yaml_node_t *document_member(Document *document, const yaml_node_t *table, const char *key);

/* Whether nothing is written there, or `~` or `null`. */
bool document_is_empty(const yaml_node_t *node);

/* Reports that `what` must be `wanted` (such as "a list"). Always false. */
bool document_wrong_type(Document *document, const yaml_node_t *node, const char *what,
                         const char *wanted);

/* A scalar without its outer spaces, interned; or NULL after an error. */
const char *document_word(Document *document, const yaml_node_t *node, const char *what);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_unref)

#endif
