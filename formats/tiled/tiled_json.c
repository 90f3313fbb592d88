/* Fills the document tree from JSON, old or new, in the shape of the XML.
 *
 * So {"layers": [{"type": "tilelayer", "data": [1, 2]}]} becomes <layer><data>1, 2</data></layer>.
 */
#include <string.h>

#include "json_doc.h"
#include "tiled_doc.h"

typedef struct JsonReader {
    TiledDoc *doc;
    JsonDoc *json;
} JsonReader;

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
    int line = json_doc_loc(reader->json, json).line;
    return tiled_add_node(reader->doc, parent, name, line > 0 ? line : parent->line);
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
    char *cells = json_doc_take_bulk(reader->json, owner, &node->line);
    const json_t *data = json_object_get(owner, "data");
    if (cells) {
        node->text = tiled_adopt(reader->doc, cells);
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

static void convert_members(const JsonReader *reader, TiledNode *node, json_t *json)
{
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value)
        convert_member(reader, node, json, key, value);
}

static TiledNode *convert(const JsonReader *reader, TiledNode *parent, const char *name,
                          json_t *json)
{
    TiledNode *node = add(reader, parent, name, json);
    convert_members(reader, node, json);
    return node;
}

static bool within_limits(void *doc, JsonGrowth growth)
{
    return tiled_check_growth(doc, growth.line, growth.depth, growth.objects, growth.values);
}

bool tiled_json_parse(TiledDoc *doc, const char *root)
{
    JsonOptions options = {.bulk_key = "data",
                           .integers_as_reals = true,
                           .root_is_list = is(root, "objecttypes"),
                           .within_limits = within_limits,
                           .context = doc};
    g_autoptr(JsonDoc) json = json_doc_read(doc->path, (Loc){0}, &options, doc->diags);
    if (!json)
        return false;
    JsonReader reader = {doc, json};
    const char *kind = scalar(&reader, json_object_get(json->root, "type"));
    TiledNode *top = tiled_add_node(
        doc, NULL, kind && *kind && g_ascii_strcasecmp(kind, root) != 0 ? kind : root,
        MAX(json_doc_loc(json, json->root).line, 1));
    convert_members(&reader, top, json->root);
    convert_items(&reader, top, "objecttype", json->root);
    return true;
}
