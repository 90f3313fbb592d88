/* Objects, completed from their templates, tiles and classes. */
#include <math.h>
#include <string.h>

#include "tiled_reader.h"

static bool parse_point(char *text, TiledPoint *point)
{
    char *comma = strchr(text, ',');
    if (!comma)
        return false;
    *comma = '\0';
    bool parsed = tiled_parse_number(text, &point->x) && tiled_parse_number(comma + 1, &point->y);
    *comma = ',';
    return parsed && fabs(point->x) <= TILED_MAX_NUMBER && fabs(point->y) <= TILED_MAX_NUMBER;
}

static void read_points(TiledDoc *doc, const TiledNode *node, TiledObject *object)
{
    g_autofree char *text = g_strdup(tiled_string(node, "points", ""));
    GArray *points = g_array_new(FALSE, FALSE, sizeof(TiledPoint));
    char *rest;
    for (char *pair = strtok_r(text, " ", &rest); pair; pair = strtok_r(NULL, " ", &rest)) {
        TiledPoint point;
        if (!parse_point(pair, &point)) {
            diag_error(doc->diags, tiled_loc(doc, node), "bad-attribute",
                       "the %s has the point '%.40s', which is not two numbers", node->name, pair);
            diag_help(doc->diags, "write points as in \"0,0 8.5,-4\"");
            break;
        }
        g_array_append_val(points, point);
    }
    object->point_count = points->len;
    object->points = tiled_adopt(doc, g_array_free(points, FALSE));
}

static void read_shape(TiledDoc *doc, const TiledNode *node, TiledObject *object)
{
    /* In the order of TiledShape. */
    static const char *const names[] = {"text",  "ellipse", "capsule",
                                        "point", "polygon", "polyline"};
    for (size_t shape = 0; shape < G_N_ELEMENTS(names); shape++) {
        const TiledNode *child = tiled_child(node, names[shape]);
        if (child || (shape != TILED_RECTANGLE && tiled_bool(doc, node, names[shape], false)))
            object->shape = shape;
        if (child && shape >= TILED_POLYGON)
            read_points(doc, child, object);
    }
}

static void read_tile(TiledReader *reader, const TiledNode *node, TiledObject *object)
{
    uint32_t gid = reader->in_tileset ? 0 : tiled_gid(reader->doc, node, "gid");
    if (!(gid & TILED_ID_MASK))
        return;
    object->flips = gid & TILED_FLIPS;
    if (!tiled_find_tile(reader, gid & TILED_ID_MASK, &object->tile))
        tiled_report_tile(reader, gid & TILED_ID_MASK, node->line, "this object");
}

static TiledObject read_object(TiledReader *reader, const TiledNode *node);

static const void *build_template(TiledReader *reader, const TiledNode *root)
{
    const TiledNode *node = tiled_child(root, "object");
    if (!node) {
        diag_error(reader->doc->diags, tiled_loc(reader->doc, root), "wrong-file",
                   "this template holds no object");
        diag_help(reader->doc->diags, "save the template again from Tiled");
        return NULL;
    }
    if (!reader->in_tileset)
        tiled_read_tileset_refs(reader, root);
    TiledObject *object = tiled_alloc(reader->doc, sizeof *object);
    *object = read_object(reader, node);
    TiledProperties *from = object->traits.from;
    from[TILED_FROM_TEMPLATE] =
        tiled_join_properties(reader->doc, from[TILED_FROM_TEMPLATE], from[TILED_FROM_SELF]);
    return object;
}

static const TiledObject *find_template(TiledReader *reader, const TiledNode *node)
{
    const char *source = tiled_string(node, "template", NULL);
    if (!source)
        return NULL;
    if (reader->template_depth >= TILED_MAX_TEMPLATE_DEPTH) {
        tiled_past_limit(reader->doc, node->line, "this template leads to itself or to many others",
                         "template depth", TILED_MAX_TEMPLATE_DEPTH,
                         "remove the 'template' from its object");
        return NULL;
    }
    if (!reader->templates)
        reader->templates = tiled_new_table(reader->doc, g_str_hash, g_str_equal);
    if (!g_hash_table_contains(reader->templates, source))
        g_hash_table_insert(
            reader->templates, (void *)source,
            (void *)tiled_load_named(reader, node, "template", "template", build_template));
    return g_hash_table_lookup(reader->templates, source);
}

/* What the object and its template say. */
static TiledObject read_object(TiledReader *reader, const TiledNode *node)
{
    static const TiledObject blank = {.name = "", .traits.class_name = ""};
    TiledDoc *doc = reader->doc;
    const TiledObject *base = find_template(reader, node);
    if (!base)
        base = &blank;

    TiledObject object = *base;
    object.id = tiled_int(doc, node, "id", 0);
    object.name = tiled_string(node, "name", base->name);
    object.loc = tiled_loc(doc, node);
    object.x = tiled_number(doc, node, "x", 0);
    object.y = tiled_number(doc, node, "y", 0);
    object.rotation = tiled_number(doc, node, "rotation", base->rotation);
    object.hidden = !tiled_bool(doc, node, "visible", !base->hidden);
    double width = tiled_number(doc, node, "width", 0);
    double height = tiled_number(doc, node, "height", 0);
    if (base == &blank || (width > 0 && height > 0)) {
        object.width = width;
        object.height = height;
    }
    read_shape(doc, node, &object);
    read_tile(reader, node, &object);

    object.traits = tiled_read_traits(reader, node, "object");
    object.traits.from[TILED_FROM_TEMPLATE] = base->traits.from[TILED_FROM_TEMPLATE];
    if (!*object.traits.class_name) {
        object.traits.class_name = base->traits.class_name;
        object.traits.from[TILED_FROM_CLASS] = base->traits.from[TILED_FROM_CLASS];
    }
    return object;
}

static void inherit_from_tile(const TiledReader *reader, TiledObject *object)
{
    TiledPicture picture = tiled_tile_picture(object->tile.tileset, object->tile.id);
    object->shape = TILED_RECTANGLE;
    object->width = object->width != 0 ? object->width : picture.width;
    object->height = object->height != 0 ? object->height : picture.height;

    const TiledTraits *tile = &object->tile.tile->traits;
    TiledTraits *traits = &object->traits;
    traits->from[TILED_FROM_TILE] = tile->from[TILED_FROM_SELF];
    if (*traits->class_name)
        return;
    traits->class_name = tile->class_name;
    traits->from[TILED_FROM_CLASS] = tile->from[TILED_FROM_CLASS].count
                                         ? tile->from[TILED_FROM_CLASS]
                                         : tiled_class_defaults(reader, tile->class_name, "object");
}

const TiledObject *tiled_read_objects(TiledReader *reader, const TiledNode *group, size_t *count)
{
    size_t listed = tiled_count(group, "object");
    *count = 0;
    reader->object_count += listed;
    if (reader->object_count > TILED_MAX_OBJECTS) {
        if (reader->object_count - listed <= TILED_MAX_OBJECTS)
            tiled_past_limit(reader->doc, group->line, "the file holds too many objects",
                             "object count", TILED_MAX_OBJECTS, "paint walls as tiles instead");
        return NULL;
    }
    TiledObject *objects = tiled_alloc(reader->doc, listed * sizeof *objects);
    for (const TiledNode *node = tiled_child(group, "object");
         node && !tiled_too_many_errors(reader->doc); node = tiled_next(node)) {
        TiledObject *object = &objects[(*count)++];
        *object = read_object(reader, node);
        if (object->tile.tileset)
            inherit_from_tile(reader, object);
    }
    return objects;
}
