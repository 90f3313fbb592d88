/* A map: its header, and its tree of layers made into a list. */
#include <math.h>
#include <string.h>

#include "blend.h"
#include "file.h"
#include "text.h"
#include "tiled_reader.h"

/* The first three are in the order of TiledLayerKind. */
static const char *const layer_kinds[] = {"layer", "objectgroup", "imagelayer", "group", NULL};

enum {
    GROUP = TILED_IMAGE_LAYER + 1
};

static uint32_t multiply_colours(uint32_t a, uint32_t b)
{
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) + 0x7F) / 0xFF << shift;
    return product;
}

/* Tiled takes an image's key colour without its '#', but draws such a layer untinted. */
static uint32_t read_tint(TiledDoc *doc, const TiledNode *node)
{
    const char *text = tiled_string(node, "tintcolor", "#");
    uint32_t tint = tiled_colour(doc, node, "tintcolor", UINT32_MAX);
    if (*text == '#' || tint == UINT32_MAX)
        return tint;
    diag_warning(doc->diags, tiled_loc(doc, node), "bad-attribute",
                 "the %s's 'tintcolor' has no '#', so it tints nothing, as in Tiled", node->name);
    diag_help(doc->diags, "write it as '#%s'", text);
    return UINT32_MAX;
}

/* NULL for normal. */
static const char *read_blend_mode(TiledDoc *doc, const TiledNode *node)
{
    const char *mode = tiled_string(node, "mode", "normal");
    if (text_lookup(mode, blend_mode_names) >= 0)
        return text_same(mode, "normal") ? NULL : mode;
    diag_warning(doc->diags, tiled_loc(doc, node), "bad-attribute",
                 "mapc does not know the blend mode '%.40s', and draws this layer as normal", mode);
    diag_suggest(doc->diags, mode, blend_mode_names);
    return NULL;
}

/* What layers and groups have in common. */
static TiledLayer read_common(TiledReader *reader, const TiledNode *node, const TiledLayer *group)
{
    TiledDoc *doc = reader->doc;
    TiledLayer layer = {.name = tiled_string(node, "name", ""), .loc = tiled_loc(doc, node)};
    double opacity = tiled_number(doc, node, "opacity", 1);
    layer.traits = tiled_read_traits(reader, node, "layer");
    for (size_t origin = 0; origin < TILED_ORIGINS; origin++)
        layer.traits.from[TILED_FROM_GROUP] = tiled_join_properties(
            doc, layer.traits.from[TILED_FROM_GROUP], group->traits.from[origin]);
    layer.offset.x = group->offset.x + tiled_number(doc, node, "offsetx", 0);
    layer.offset.y = group->offset.y + tiled_number(doc, node, "offsety", 0);
    layer.opacity = group->opacity * CLAMP(opacity, 0, 1);
    layer.tint = multiply_colours(group->tint, read_tint(doc, node));
    layer.mode = read_blend_mode(doc, node);
    layer.visible = tiled_bool(doc, node, "visible", true) && group->visible;
    return layer;
}

static void read_image_layer(TiledReader *reader, const TiledNode *node, TiledLayer *layer)
{
    layer->image = tiled_read_image(reader, node, 1);
    layer->repeat_x = tiled_bool(reader->doc, node, "repeatx", false);
    layer->repeat_y = tiled_bool(reader->doc, node, "repeaty", false);
    if (!tiled_string(node, "offsetx", NULL)) { /* Before Tiled 0.15. */
        layer->offset.x += tiled_number(reader->doc, node, "x", 0);
        layer->offset.y += tiled_number(reader->doc, node, "y", 0);
    }
}

/* An unknown element may be anything, but an item of JSON's "layers" is named after its type. */
static void refuse_unknown_layer(TiledDoc *doc, const TiledNode *node)
{
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    if (strcmp(tiled_string(node, "type", ""), node->name) != 0)
        return;
    diag_error(doc->diags, tiled_loc(doc, node), "bad-attribute",
               "this layer's type is '%s', which is not one that mapc knows", node->name);
    diag_suggest(doc->diags, node->name, types);
}

/* False once there is no point in going on. */
static bool read_layers(TiledReader *reader, TiledMap *map, const TiledNode *parent,
                        const TiledLayer *group, GPtrArray *nodes)
{
    TiledDoc *doc = reader->doc;
    for (const TiledNode *node = parent->first; node; node = node->next) {
        int kind = text_lookup(node->name, layer_kinds);
        if (tiled_too_many_errors(doc))
            return false;
        if (kind < 0) {
            refuse_unknown_layer(doc, node);
            continue;
        }
        TiledLayer layer = read_common(reader, node, group);
        if (layer.traits.from[TILED_FROM_GROUP].count > TILED_MAX_PROPERTIES)
            return tiled_too_many_properties(doc, node->line);
        if (kind == GROUP) {
            if (!read_layers(reader, map, node, &layer, nodes))
                return false;
            continue;
        }
        if (nodes->len == TILED_MAX_LAYERS)
            return tiled_past_limit(doc, node->line, "the map has too many layers", "layer count",
                                    TILED_MAX_LAYERS, "merge some of them");
        layer.kind = kind;
        layer.drawn_in_order = text_same(tiled_string(node, "draworder", ""), "index");
        if (kind == TILED_OBJECT_LAYER)
            layer.objects = tiled_read_objects(reader, node, &layer.object_count);
        if (kind == TILED_IMAGE_LAYER)
            read_image_layer(reader, node, &layer);
        if (MAX(fabs(layer.offset.x), fabs(layer.offset.y)) > TILED_MAX_OFFSET)
            tiled_past_limit(doc, node->line, "this layer lies far from the map", "offset",
                             TILED_MAX_OFFSET, "make its offset, or its group's, smaller");
        g_array_append_val(map->layers, layer);
        g_ptr_array_add(nodes, (void *)node);
    }
    return true;
}

static bool read_header(TiledDoc *doc, const TiledNode *root, TiledMap *map)
{
    static const char *const orthogonal[] = {"orthogonal", NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    const char *orientation = tiled_string(root, "orientation", orthogonal[0]);
    if (text_lookup(orientation, orthogonal) < 0) {
        diag_error(doc->diags, map->loc, "unsupported",
                   "this map is %.40s, and mapc reads only orthogonal maps", orientation);
        g_autofree char *name = g_path_get_basename(doc->path);
        return diag_help(doc->diags, "to pass over it, put 'exclude: [%s]' in mapc.yaml", name);
    }
    int order = tiled_choice(doc, root, "renderorder", orders);
    map->right_to_left = g_str_has_prefix(orders[order], "left");
    map->bottom_to_top = g_str_has_suffix(orders[order], "up");
    map->infinite = tiled_bool(doc, root, "infinite", false);
    map->width = tiled_int(doc, root, "width", 0);
    map->height = tiled_int(doc, root, "height", 0);
    if (doc->diags->errors)
        return false;
    bool sized = map->infinite || tiled_check_size(doc, root->line, "map", map->width, map->height);
    return tiled_read_tile_size(doc, root, &map->tile_width, &map->tile_height) && sized;
}

static void read_map(TiledCache *cache, TiledMap *map)
{
    static const TiledLayer top = {.opacity = 1, .tint = UINT32_MAX, .visible = true};
    TiledReader reader = {.cache = cache, .doc = map->doc, .inputs = map->inputs};
    const TiledNode *root = map->doc->root;
    map->loc = tiled_loc(map->doc, root);
    if (!read_header(map->doc, root, map))
        return;

    const TiledProjectFile *project = tiled_project_find(cache->projects, map->doc->folder);
    if (project)
        reader.project = tiled_load(&reader, project->path, "project", tiled_build_project);
    map->traits = tiled_read_traits(&reader, root, "map");
    tiled_read_tileset_refs(&reader, root);
    map->first_tileset = reader.tileset_count ? reader.tilesets[0].tileset : NULL;

    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    if (read_layers(&reader, map, root, &top, nodes))
        tiled_read_grid(&reader, map, nodes);
}

static void clear_layer(void *layer)
{
    g_free(((TiledLayer *)layer)->cells);
}

TiledMap *tiled_map_read(TiledCache *cache, const char *path, bool may_be_other, Diags *diags)
{
    if (may_be_other && file_has_extension(path, ".json") && file_size(path) == 0) {
        /* The shell makes one for `mapc check --format json > report.json`, before mapc starts. */
        diag_note(diags, loc_at(path, 0), "empty-file", "passed over, since it is empty");
        return NULL;
    }
    if (may_be_other && tiled_is_other_json(path))
        return NULL;
    g_auto(Diags) own = {0};
    g_autoptr(TiledMap) map = g_new0(TiledMap, 1);
    map->layers = g_array_new(FALSE, FALSE, sizeof(TiledLayer));
    g_array_set_clear_func(map->layers, clear_layer);
    map->placed = g_array_new(FALSE, FALSE, sizeof(TiledTileRef));
    map->inputs = g_ptr_array_new();
    map->doc = tiled_doc_read(path, "map", &own);
    if (map->doc) {
        read_map(cache, map);
        map->doc->diags = NULL;
    }
    diags_append(diags, &own);
    return own.errors ? NULL : g_steal_pointer(&map);
}

void tiled_map_free(TiledMap *map)
{
    if (!map)
        return;
    g_array_unref(map->layers);
    g_array_unref(map->placed);
    g_ptr_array_unref(map->inputs);
    tiled_doc_free(map->doc);
    g_free(map);
}
