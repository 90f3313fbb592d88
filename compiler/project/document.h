/* A small YAML file as a tree of nodes, and typed access to them that reports what is wrong. */
#ifndef MAPC_DOCUMENT_H
#define MAPC_DOCUMENT_H

#include <yaml.h>

#include "diag.h"

enum {
    DOCUMENT_MAX_BYTES = 256 << 10,
    DOCUMENT_MAX_DEPTH = 16,
    DOCUMENT_MAX_ANCHORS = 100
};

typedef struct Document {
    yaml_document_t yaml;
    const char *path;
    Diags *diags;
} Document;

/* NULL after an error. Later errors go to the same `diags`. An alias shares its anchor's node. */
Document *document_load(const char *path, Diags *diags);
void document_free(Document *document);

const yaml_node_t *document_node(Document *document, int index);
Loc document_loc(const Document *document, const yaml_node_t *node);

/* Whether nothing is written there, or `~` or `null`. */
bool document_is_empty(const yaml_node_t *node);

/* Reports that `what` must be `wanted` (such as "a list"). Always false. */
bool document_wrong_type(Document *document, const yaml_node_t *node, const char *what,
                         const char *wanted);

/* A scalar without its outer spaces, interned; or NULL after an error. */
const char *document_word(Document *document, const yaml_node_t *node, const char *what);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

#endif
