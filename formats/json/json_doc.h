/* A JSON file as a Jansson tree that knows the line of each object and member.
 *
 *     g_autoptr(JsonDoc) doc = json_doc_read("town.json", (Loc){0}, NULL, diags);
 *     json_t *door = json_object_get(doc->root, "door");
 *     diag_error(diags, json_doc_loc(doc, door), ...);
 */
#ifndef MAPC_JSON_DOC_H
#define MAPC_JSON_DOC_H

#include <jansson.h>

#include "diag.h"

/* How far the text has grown by some line. `depth` counts the objects that are open. */
typedef struct JsonGrowth {
    int line;
    size_t depth, objects, values;
} JsonGrowth;

typedef struct JsonOptions {
    /* An array of whole numbers under this key is kept as text, and is empty in the tree, since
     * Jansson spends forty bytes on each number. May be NULL. */
    const char *bulk_key;
    bool integers_as_reals; /* So that one past 2^63 is no error. */
    bool root_is_list;      /* Else it must be an object. */
    /* Asked before any tree is built. It reports a limit of its own, and returns false, to stop. */
    bool (*within_limits)(void *context, JsonGrowth growth);
    void *context;
} JsonOptions;

typedef struct JsonDoc {
    const char *path; /* Interned. */
    json_t *root;

    GArray *objects;      /* Private, like those below. In the order of the text. */
    GArray *member_lines; /* int, likewise. */
    GHashTable *by_json;  /* From a json_t to its entry of `objects`. */
} JsonDoc;

/* NULL after an error. A file that cannot be read is reported at `named_at`, as by file_read.
 * `options` may be NULL. */
JsonDoc *json_doc_read(const char *path, Loc named_at, const JsonOptions *options, Diags *diags);
void json_doc_free(JsonDoc *doc);

/* Where an object opens. The line is 0 for any other value. */
Loc json_doc_loc(const JsonDoc *doc, const json_t *object);
/* Where `key` is written; or if it is not, where `object` opens. */
Loc json_doc_member_loc(const JsonDoc *doc, json_t *object, const char *key);

/* What stood between the brackets of the object's `bulk_key`, and the line on which that starts;
 * or NULL. The caller frees it. */
char *json_doc_take_bulk(JsonDoc *doc, const json_t *object, int *line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonDoc, json_doc_free)

#endif
