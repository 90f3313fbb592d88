/* Fills the document tree from JSON, old or new, in the shape of the XML.
 *
 * Jansson keeps no lines, and spends forty bytes on each number. So a quick scan goes first. It
 * notes the line of every object and lifts each array of cells out as CSV. */
#include <jansson.h>
#include <string.h>

#include "file.h"
#include "tiled_doc.h"

/* What the scan learned of one JSON object. */
typedef struct Spot {
    int line, cells_line;
    char *cells;
} Spot;

typedef struct JsonReader {
    TiledDoc *doc;
    GArray *spots;       /* Spot, in the order of the text. */
    GHashTable *spot_of; /* From a json_t to its Spot. */
} JsonReader;

typedef struct Scan {
    const char *from;
    char *to; /* The text shrinks in place as cells are lifted out. */
    int line;
} Scan;

/* Copies one string, and tells whether it is "data". */
static bool scan_string(Scan *scan)
{
    const char *end = scan->from + 1;
    while (*end && *end != '"')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    size_t length = end - scan->from + (*end != '\0');
    bool is_data = g_str_has_prefix(scan->from, "\"data\"");
    memmove(scan->to, scan->from, length);
    scan->from += length;
    scan->to += length;
    return is_data;
}

/* Leaves only the line ends of the array just opened, if it holds plain numbers. */
static void lift_cells(TiledDoc *doc, Scan *scan, Spot *spot)
{
    size_t length = strspn(scan->from, "0123456789, \t\r\n");
    if (scan->from[length] != ']')
        return;
    spot->cells = tiled_copy(doc, scan->from, length);
    spot->cells_line = scan->line;
    for (; length > 0; length--) {
        if (*scan->from++ == '\n') {
            *scan->to++ = '\n';
            scan->line++;
        }
    }
}

static bool scan_text(JsonReader *reader, char *text)
{
    Scan scan = {.from = text, .line = 1};
    scan.to = text;
    guint open[TILED_MAX_NESTING + 1];
    size_t depth = 0, values = 0;
    bool after_data = false;
    while (*scan.from) {
        if (*scan.from == '"') {
            after_data = scan_string(&scan);
            continue;
        }
        char letter = *scan.to++ = *scan.from++;
        scan.line += letter == '\n';
        values += letter == '{' || letter == '[' || letter == ',' || letter == ':';
        if (letter == '{') {
            open[depth++] = reader->spots->len;
            g_array_append_vals(reader->spots, &(Spot){.line = scan.line}, 1);
        } else if (letter == '}' && depth > 0) {
            depth--;
        } else if (letter == '[' && after_data && depth > 0) {
            lift_cells(reader->doc, &scan, &g_array_index(reader->spots, Spot, open[depth - 1]));
        }
        after_data &= letter == ':' || g_ascii_isspace(letter);
        if (!tiled_check_growth(reader->doc, scan.line, depth, reader->spots->len, values))
            return false;
    }
    *scan.to = '\0';
    return true;
}

/* Jansson keeps the order of the text, and repeated keys are refused, so the two line up. */
static void pair_spots(JsonReader *reader, json_t *json)
{
    const char *key;
    json_t *value;
    if (json_is_object(json))
        g_hash_table_insert(
            reader->spot_of, json,
            &g_array_index(reader->spots, Spot, g_hash_table_size(reader->spot_of)));
    json_object_foreach (json, key, value)
        pair_spots(reader, value);
    for (size_t i = 0; i < json_array_size(json); i++)
        pair_spots(reader, json_array_get(json, i));
}

static const char *copy(const JsonReader *reader, const char *text)
{
    return tiled_copy(reader->doc, text, strlen(text));
}

/* As XML would write it. NULL for an object, an array or null. */
static const char *scalar(const JsonReader *reader, const json_t *json)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (json_is_number(json))
        return copy(reader,
                    g_ascii_formatd(number, sizeof number, "%.15g", json_number_value(json)));
    if (json_is_boolean(json))
        return json_is_true(json) ? "true" : "false";
    return json_is_string(json) ? copy(reader, json_string_value(json)) : NULL;
}

static void set(const JsonReader *reader, TiledNode *node, const char *name, const json_t *json)
{
    const char *value = scalar(reader, json);
    if (value)
        tiled_add_attribute(reader->doc, node, name, value);
}

static TiledNode *add(const JsonReader *reader, TiledNode *parent, const char *name, json_t *json)
{
    const Spot *spot = g_hash_table_lookup(reader->spot_of, json);
    return tiled_add_node(reader->doc, parent, name, spot ? spot->line : parent->line);
}

static TiledNode *convert(const JsonReader *reader, TiledNode *parent, const char *name,
                          json_t *json);

/* A scalar becomes a node with a `value`. With no `name`, each item is a layer. */
static void convert_items(const JsonReader *reader, TiledNode *parent, const char *name,
                          const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i);
        const char *kind = name ? name : scalar(reader, json_object_get(item, "type"));
        if (!kind || g_ascii_strcasecmp(kind, "tilelayer") == 0)
            kind = "layer";
        set(reader, convert(reader, parent, kind, item), "value", item);
    }
}

static void convert_properties(const JsonReader *reader, TiledNode *owner, json_t *json)
{
    TiledNode *list = add(reader, owner, "properties", json);
    convert_items(reader, list, "property", json);
    const char *name;
    json_t *value;
    /* Before Tiled 1.2 they are a table, not a list. */
    json_object_foreach (json, name, value) {
        TiledNode *property = add(reader, list, "property", NULL);
        tiled_add_attribute(reader->doc, property, "name", copy(reader, name));
        set(reader, property, "value", value);
    }
}

/* Before Tiled 1.2, tiles and their properties are two tables, keyed by id. */
static void convert_old_tiles(const JsonReader *reader, TiledNode *tileset, json_t *table,
                              bool are_properties)
{
    const char *id;
    json_t *value;
    json_object_foreach (table, id, value) {
        TiledNode *tile = are_properties ? add(reader, tileset, "tile", value)
                                         : convert(reader, tileset, "tile", value);
        tiled_add_attribute(reader->doc, tile, "id", copy(reader, id));
        if (are_properties)
            convert_properties(reader, tile, value);
    }
}

static void append_scalar(const JsonReader *reader, GString *text, const json_t *json, char after)
{
    const char *value = json ? scalar(reader, json) : "0";
    g_string_append(text, value ? value : "null");
    g_string_append_c(text, after);
}

static void convert_points(const JsonReader *reader, TiledNode *shape, const json_t *points)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(points); i++) {
        append_scalar(reader, text, json_object_get(json_array_get(points, i), "x"), ',');
        append_scalar(reader, text, json_object_get(json_array_get(points, i), "y"), ' ');
    }
    tiled_add_attribute(reader->doc, shape, "points", copy(reader, text->str));
}

/* Gives `node` the text of the "data" in `owner`. */
static void convert_cells(const JsonReader *reader, TiledNode *node, json_t *owner)
{
    const Spot *spot = g_hash_table_lookup(reader->spot_of, owner);
    const json_t *data = json_object_get(owner, "data");
    if (spot->cells) {
        node->text = spot->cells;
        node->line = spot->cells_line;
    } else if (json_is_array(data)) {
        GString *text = g_string_new(NULL);
        for (size_t i = 0; i < json_array_size(data); i++)
            append_scalar(reader, text, json_array_get(data, i), ',');
        node->text = tiled_adopt(reader->doc, g_string_free(text, FALSE));
    } else {
        node->text = (char *)scalar(reader, data);
    }
}

static void convert_data(const JsonReader *reader, TiledNode *layer, json_t *json)
{
    TiledNode *data = add(reader, layer, "data", NULL);
    set(reader, data, "encoding", json_object_get(json, "encoding"));
    set(reader, data, "compression", json_object_get(json, "compression"));
    convert_cells(reader, data, json);
    convert_items(reader, data, "chunk", json_object_get(json, "chunks"));
}

static bool is(const char *key, const char *word)
{
    return key[0] == word[0] && strcmp(key, word) == 0;
}

static void convert_array(const JsonReader *reader, TiledNode *node, const char *key, json_t *array)
{
    if (is(key, "layers"))
        convert_items(reader, node, NULL, array);
    else if (is(key, "animation"))
        convert_items(reader, add(reader, node, "animation", NULL), "frame", array);
    else if (is(key, "polygon") || is(key, "polyline"))
        convert_points(reader, add(reader, node, copy(reader, key), NULL), array);
    else if (is(key, "tilesets") || is(key, "tiles") || is(key, "objects"))
        convert_items(reader, node, tiled_copy(reader->doc, key, strlen(key) - 1), array);
    else
        convert_items(reader, node, copy(reader, key), array);
}

static void convert_member(const JsonReader *reader, TiledNode *node, json_t *owner,
                           const char *key, json_t *value)
{
    if (is(key, "data") || is(key, "chunks")) {
        if (is(node->name, "chunk"))
            convert_cells(reader, node, owner);
        else if (is(node->name, "layer") && !tiled_child(node, "data"))
            convert_data(reader, node, owner);
    } else if (is(key, "image")) {
        TiledNode *image = add(reader, node, "image", NULL);
        set(reader, image, "source", value);
        set(reader, image, "width", json_object_get(owner, "imagewidth"));
        set(reader, image, "height", json_object_get(owner, "imageheight"));
        set(reader, image, "trans", json_object_get(owner, "transparentcolor"));
    } else if (is(key, "properties")) {
        convert_properties(reader, node, value);
    } else if (json_is_array(value)) {
        convert_array(reader, node, key, value);
    } else if (is(key, "tiles") || is(key, "tileproperties")) {
        convert_old_tiles(reader, node, value, is(key, "tileproperties"));
    } else if (json_is_object(value)) {
        convert(reader, node, copy(reader, key), value);
    } else {
        set(reader, node, copy(reader, key), value);
    }
}

static TiledNode *convert(const JsonReader *reader, TiledNode *parent, const char *name,
                          json_t *json)
{
    TiledNode *node = add(reader, parent, name, json);
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value)
        convert_member(reader, node, json, key, value);
    return node;
}

bool tiled_json_parse(TiledDoc *doc, const char *root)
{
    g_autofree char *text = file_read_utf8(doc->path, (Loc){0}, doc->diags);
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    g_autoptr(GHashTable) spot_of = g_hash_table_new(NULL, NULL);
    JsonReader reader = {doc, spots, spot_of};
    if (!text || !scan_text(&reader, text))
        return false;

    json_error_t error;
    json_auto_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!json && json_error_code(&error) == json_error_stack_overflow)
        return tiled_check_growth(doc, error.line, SIZE_MAX, 0, 0);
    if (!json_is_object(json)) {
        diag_error(doc->diags, (Loc){doc->path, MAX(json ? 1 : error.line, 1)}, "bad-json",
                   "broken JSON: %s", json ? "it is a list, not an object" : error.text);
        return diag_help(doc->diags,
                         "look for a half-saved file, a merge conflict or a slip in an edit");
    }
    pair_spots(&reader, json);
    const char *kind = scalar(&reader, json_object_get(json, "type"));
    convert(&reader, NULL, kind && *kind ? kind : root, json);
    return true;
}
