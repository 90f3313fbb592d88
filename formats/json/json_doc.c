/* JSON text in, a Jansson tree with line numbers out.
 *
 * Jansson keeps no lines, so a quick scan goes first and notes the line of every "{" and ":".
 * Jansson keeps the order of the text, and repeated keys are refused, so the two line up. */
#include "json_doc.h"

#include <string.h>

#include "file.h"

/* What the scan learned of one object. */
typedef struct JsonObject {
    int line;
    guint first_member; /* In `member_lines`. */
    guint parent;       /* In `objects`. */
    int bulk_line;
    char *bulk;
} JsonObject;

typedef struct JsonScan {
    const char *from;
    char *to; /* The text shrinks in place as bulk arrays are lifted out. */
    JsonGrowth growth;
    guint open; /* The innermost object that is open, if the depth is not 0. */
} JsonScan;

static JsonObject *object_at(const JsonDoc *doc, guint index)
{
    return &g_array_index(doc->objects, JsonObject, index);
}

/* Copies one string, and tells whether it is `key`. */
static bool scan_string(JsonScan *scan, const char *key)
{
    const char *start = scan->from + 1, *end = start;
    while (*end && *end != '"')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    size_t letters = end - start, length = 1 + letters + (*end == '"' ? 1 : 0);
    bool is_key = key && strncmp(start, key, letters) == 0 && key[letters] == '\0';
    memmove(scan->to, scan->from, length);
    scan->from += length;
    scan->to += length;
    return is_key;
}

/* Leaves only the line ends of the array just opened, if it holds plain numbers. */
static void lift_bulk(JsonScan *scan, JsonObject *owner)
{
    size_t length = strspn(scan->from, "0123456789, \t\r\n");
    if (scan->from[length] != ']' || owner->bulk)
        return;
    owner->bulk = g_strndup(scan->from, length);
    owner->bulk_line = scan->growth.line;
    for (; length > 0; length--) {
        if (*scan->from++ == '\n') {
            *scan->to++ = '\n';
            scan->growth.line++;
        }
    }
}

static void open_object(JsonDoc *doc, JsonScan *scan)
{
    JsonObject object = {scan->growth.line, doc->member_lines->len, scan->open, 0, NULL};
    scan->open = doc->objects->len;
    g_array_append_val(doc->objects, object);
    scan->growth.depth++;
    scan->growth.objects++;
}

static bool scan_text(JsonDoc *doc, char *text, const JsonOptions *options)
{
    JsonScan scan = {.from = text, .growth.line = 1};
    scan.to = text;
    bool after_bulk_key = false;
    while (*scan.from) {
        if (*scan.from == '"') {
            after_bulk_key = scan_string(&scan, options->bulk_key);
            continue;
        }
        char letter = *scan.to++ = *scan.from++;
        bool in_object = scan.growth.depth > 0;
        if (letter == '\n') {
            scan.growth.line++;
        } else if (letter == '{') {
            open_object(doc, &scan);
        } else if (letter == '}' && in_object) {
            scan.open = object_at(doc, scan.open)->parent;
            scan.growth.depth--;
        } else if (letter == ':') {
            g_array_append_val(doc->member_lines, scan.growth.line);
        } else if (letter == '[' && after_bulk_key && in_object) {
            lift_bulk(&scan, object_at(doc, scan.open));
        }
        after_bulk_key = after_bulk_key && (letter == ':' || g_ascii_isspace(letter));
        if (letter == '{' || letter == '[' || letter == ',' || letter == ':') {
            scan.growth.values++;
            if (options->within_limits && !options->within_limits(options->context, scan.growth))
                return false;
        }
    }
    *scan.to = '\0';
    return true;
}

static void index_objects(JsonDoc *doc, json_t *json)
{
    const char *key;
    json_t *value;
    if (json_is_object(json))
        g_hash_table_insert(doc->by_json, json, object_at(doc, g_hash_table_size(doc->by_json)));
    json_object_foreach (json, key, value)
        index_objects(doc, value);
    for (size_t i = 0; i < json_array_size(json); i++)
        index_objects(doc, json_array_get(json, i));
}

static bool parse(JsonDoc *doc, const char *text, const JsonOptions *options, Diags *diags)
{
    json_error_t error;
    size_t numbers = options->integers_as_reals ? JSON_DECODE_INT_AS_REAL : 0;
    doc->root = json_loads(text, JSON_REJECT_DUPLICATES | numbers, &error);
    if (json_is_object(doc->root) || (doc->root && options->root_is_list))
        return true;

    /* The scan counts only objects, but Jansson's own limit on depth counts lists too. */
    bool too_deep = !doc->root && json_error_code(&error) == json_error_stack_overflow;
    if (too_deep && options->within_limits &&
        !options->within_limits(options->context, (JsonGrowth){error.line, SIZE_MAX, 0, 0}))
        return false;
    diag_error(diags, (Loc){doc->path, doc->root ? 1 : MAX(error.line, 1)}, "bad-json",
               "broken JSON: %s", doc->root ? "it is a list, not an object" : error.text);
    return diag_help(diags, "look for a half-saved file, a merge conflict or a slip in an edit");
}

JsonDoc *json_doc_read(const char *path, Loc named_at, const JsonOptions *options, Diags *diags)
{
    static const JsonOptions defaults;
    options = options ? options : &defaults;
    g_autofree char *text = file_read_utf8(path, named_at, diags);
    g_autoptr(JsonDoc) doc = g_new(JsonDoc, 1);
    *doc = (JsonDoc){
        .path = g_intern_string(path),
        .objects = g_array_new(FALSE, FALSE, sizeof(JsonObject)),
        .member_lines = g_array_new(FALSE, FALSE, sizeof(int)),
        .by_json = g_hash_table_new(NULL, NULL),
    };
    if (!text || !scan_text(doc, text, options) || !parse(doc, text, options, diags))
        return NULL;
    index_objects(doc, doc->root);
    return g_steal_pointer(&doc);
}

void json_doc_free(JsonDoc *doc)
{
    if (!doc)
        return;
    for (guint i = 0; i < doc->objects->len; i++)
        g_free(object_at(doc, i)->bulk);
    g_array_unref(doc->objects);
    g_array_unref(doc->member_lines);
    g_hash_table_unref(doc->by_json);
    json_decref(doc->root);
    g_free(doc);
}

Loc json_doc_loc(const JsonDoc *doc, const json_t *object)
{
    const JsonObject *found = g_hash_table_lookup(doc->by_json, object);
    return (Loc){doc->path, found ? found->line : 0};
}

/* At any depth. */
static guint count_members(json_t *json)
{
    guint count = 0;
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value)
        count += 1 + count_members(value);
    for (size_t i = 0; i < json_array_size(json); i++)
        count += count_members(json_array_get(json, i));
    return count;
}

Loc json_doc_member_loc(const JsonDoc *doc, json_t *object, const char *key)
{
    const JsonObject *found = g_hash_table_lookup(doc->by_json, object);
    guint member = found ? found->first_member : 0;
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        if (strcmp(name, key) == 0)
            return (Loc){doc->path, g_array_index(doc->member_lines, int, member)};
        member += 1 + count_members(value);
    }
    return json_doc_loc(doc, object);
}

char *json_doc_take_bulk(JsonDoc *doc, const json_t *object, int *line)
{
    JsonObject *found = g_hash_table_lookup(doc->by_json, object);
    if (!found || !found->bulk)
        return NULL;
    *line = found->bulk_line;
    return g_steal_pointer(&found->bulk);
}
