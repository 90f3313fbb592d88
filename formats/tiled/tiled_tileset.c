/* Tilesets, as sheets or as collections of images. */
#include "file.h"
#include "image.h"
#include "tiled_reader.h"

/* Nothing but a picture rests on an image, so one that cannot be read gets only a warning. */
static bool measure_image(TiledDoc *doc, TiledPicture *picture)
{
    g_auto(Diags) faults = {0};
    if (image_size(picture->path, picture->loc, &picture->width, &picture->height, &faults))
        return true;
    /* An export often keeps a path on its author's machine, and ships the image beside it. */
    g_autofree char *name = g_path_get_basename(picture->path);
    const char *beside = file_resolve(doc->folder, name);
    if (beside != picture->path && g_file_test(beside, G_FILE_TEST_IS_REGULAR))
        diag_help(&faults, "did you mean '%s', beside this file?", name);
    diags_append(doc->diags, &faults);
    return false;
}

static int stated_side(TiledDoc *doc, const TiledNode *image, const char *name, int otherwise)
{
    int side = tiled_int(doc, image, name, 0);
    return side > 0 ? MIN(side, IMAGE_MAX_SIDE) : otherwise;
}

TiledPicture tiled_read_image(TiledReader *reader, const TiledNode *owner, int side)
{
    TiledDoc *doc = reader->doc;
    const TiledNode *node = tiled_child(owner, "image");
    const char *source = tiled_string(node, "source", NULL);
    bool embedded = tiled_child(node, "data") || (source && g_str_has_prefix(source, "data:"));
    if (!source && !embedded)
        return (TiledPicture){0};

    TiledPicture picture = {.exists = true, .loc = tiled_loc(doc, node)};
    if (reader->cache->opens_images && embedded) {
        diag_warning(doc->diags, picture.loc, "bad-image",
                     "an image that is embedded in the file is not drawn");
        diag_help(doc->diags, "save the image as a PNG file, and name that");
    } else if (reader->cache->opens_images) {
        picture.path = tiled_resolve(doc, node, source);
        picture.keyed = tiled_string(node, "trans", NULL) != NULL;
        picture.key = tiled_colour(doc, node, "trans", 0) & 0xFFFFFFU;
        g_ptr_array_add(reader->inputs, (void *)picture.path);
        if (measure_image(doc, &picture))
            return picture;
    }
    picture.path = NULL;
    picture.width = stated_side(doc, node, "width", side);
    picture.height = stated_side(doc, node, "height", side);
    return picture;
}

bool tiled_read_tile_size(TiledDoc *doc, const TiledNode *node, int *width, int *height)
{
    size_t errors = doc->diags->errors;
    *width = tiled_int(doc, node, "tilewidth", 0);
    *height = tiled_int(doc, node, "tileheight", 0);
    if (doc->diags->errors > errors)
        return false;
    if (MIN(*width, *height) >= 1 && MAX(*width, *height) <= TILED_MAX_TILE_SIDE)
        return true;
    diag_error(doc->diags, tiled_loc(doc, node), "limit",
               "the %s's tiles are %d x %d pixels, outside the tile size limit of 1 to %d",
               node->name, *width, *height, TILED_MAX_TILE_SIDE);
    return diag_help(doc->diags, "set its 'tilewidth' and 'tileheight'");
}

/* Like Tiled, this trusts the image and not `columns` or `tilecount`. */
static void measure_sheet(TiledDoc *doc, const TiledNode *node, TiledTileset *set)
{
    set->margin = tiled_int(doc, node, "margin", 0);
    set->spacing = tiled_int(doc, node, "spacing", 0);
    if (!tiled_read_tile_size(doc, node, &set->tile_width, &set->tile_height))
        return;
    if (set->margin < 0 || set->spacing < 0) {
        diag_error(doc->diags, tiled_loc(doc, node), "bad-attribute",
                   "the tileset's margin or spacing is negative");
        diag_help(doc->diags, "make both 0 or more");
        return;
    }
    int columns =
        (set->sheet.width - set->margin + set->spacing) / (set->tile_width + set->spacing);
    int rows = (set->sheet.height - set->margin + set->spacing) / (set->tile_height + set->spacing);
    set->columns = MAX(columns, 0);
    set->tile_count = (uint32_t)MIN((int64_t)set->columns * MAX(rows, 0), TILED_ID_MASK);
}

static TiledPicture read_tile_image(TiledReader *reader, const TiledNode *node, int side)
{
    TiledDoc *doc = reader->doc;
    TiledPicture picture = tiled_read_image(reader, node, side);
    int width = tiled_int(doc, node, "width", 0), height = tiled_int(doc, node, "height", 0);
    if (!picture.exists || width <= 0 || height <= 0)
        return picture;
    int x = tiled_int(doc, node, "x", 0), y = tiled_int(doc, node, "y", 0);
    picture.x = CLAMP(x, 0, picture.width - 1);
    picture.y = CLAMP(y, 0, picture.height - 1);
    picture.width = MIN(width, picture.width - picture.x);
    picture.height = MIN(height, picture.height - picture.y);
    return picture;
}

/* Old JSON describes a tile in two places, so this adds to what is known. */
static void read_tile(TiledReader *reader, const TiledNode *node, TiledTileset *set)
{
    TiledDoc *doc = reader->doc;
    void *id = GUINT_TO_POINTER(tiled_gid(doc, node, "id"));
    TiledTraits traits = tiled_read_traits(reader, node, "tile");
    TiledTile *tile = g_hash_table_lookup(set->tiles, id);
    if (!tile) {
        tile = tiled_alloc(doc, sizeof *tile);
        tile->traits = traits;
        g_hash_table_insert(set->tiles, id, tile);
    }
    if (*traits.class_name) {
        tile->traits.class_name = traits.class_name;
        tile->traits.from[TILED_FROM_CLASS] = traits.from[TILED_FROM_CLASS];
    }
    if (traits.from[TILED_FROM_SELF].count > 0)
        tile->traits.from[TILED_FROM_SELF] = traits.from[TILED_FROM_SELF];
    if (tiled_child(node, "image"))
        tile->picture = read_tile_image(reader, node, set->tile_width);

    const TiledNode *frame = tiled_child(tiled_child(node, "animation"), "frame");
    if (frame) {
        tile->animated = true;
        tile->first_frame = tiled_gid(doc, frame, "tileid");
    }
    const TiledNode *group = tiled_child(node, "objectgroup");
    if (group)
        tile->shapes = tiled_read_objects(reader, group, &tile->shape_count);
}

static void read_drawing(TiledDoc *doc, const TiledNode *node, TiledTileset *set)
{
    static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    static const TiledPoint anchors[] = {{0, 1},     {0, 0},   {0.5, 0}, {1, 0},   {0, 0.5},
                                         {0.5, 0.5}, {1, 0.5}, {0, 1},   {0.5, 1}, {1, 1}};
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    set->anchor = anchors[tiled_choice(doc, node, "objectalignment", alignments)];
    set->fits_grid = tiled_choice(doc, node, "tilerendersize", sizes) > 0;
    set->keeps_aspect = tiled_choice(doc, node, "fillmode", fills) > 0;

    const TiledNode *offset = tiled_child(node, "tileoffset");
    set->offset_x = tiled_int(doc, offset, "x", 0);
    set->offset_y = tiled_int(doc, offset, "y", 0);
    if (MAX(abs(set->offset_x), abs(set->offset_y)) > TILED_MAX_OFFSET)
        tiled_past_limit(doc, offset->line, "the tiles are drawn far from their cells", "offset",
                         TILED_MAX_OFFSET, "make the tileset's drawing offset smaller");
}

const void *tiled_build_tileset(TiledReader *owner, const TiledNode *node)
{
    TiledReader reader = {.cache = owner->cache,
                          .project = owner->project,
                          .doc = owner->doc,
                          .inputs = owner->inputs,
                          .template_depth = owner->template_depth,
                          .in_tileset = true};
    TiledDoc *doc = reader.doc;
    if (tiled_string(node, "source", NULL) && !node->first) {
        diag_error(doc->diags, tiled_loc(doc, node), "limit",
                   "this tileset only names another, past the tileset depth limit of 1");
        diag_help(doc->diags, "let the map name the file that holds the tiles");
        return NULL;
    }
    size_t errors = doc->diags->errors;
    TiledTileset *set = tiled_alloc(doc, sizeof *set);
    set->name = tiled_string(node, "name", file_stem(doc->path));
    set->traits = tiled_read_traits(&reader, node, "tileset");
    set->tiles = tiled_new_table(doc, NULL, NULL);
    set->sheet = tiled_read_image(&reader, node, TILED_MAX_TILE_SIDE);
    read_drawing(doc, node, set);

    int width = tiled_int(doc, node, "tilewidth", 1);
    int height = tiled_int(doc, node, "tileheight", 1);
    set->tile_width = CLAMP(width, 1, TILED_MAX_TILE_SIDE);
    set->tile_height = CLAMP(height, 1, TILED_MAX_TILE_SIDE);

    bool has_images = false;
    for (const TiledNode *tile = tiled_child(node, "tile"); tile && !tiled_too_many_errors(doc);
         tile = tiled_next(tile)) {
        read_tile(&reader, tile, set);
        has_images |= tiled_child(tile, "image") != NULL;
    }
    if (set->sheet.exists)
        measure_sheet(doc, node, set);
    else
        set->tile_count = has_images ? 0 : tiled_gid(doc, node, "tilecount");
    return doc->diags->errors == errors ? set : NULL;
}

TiledPicture tiled_tile_picture(const TiledTileset *tileset, uint32_t id)
{
    const TiledTile *tile = g_hash_table_lookup(tileset->tiles, GUINT_TO_POINTER(id));
    if (tile && tile->picture.exists)
        return tile->picture;
    TiledPicture picture = {0};
    if (tileset->sheet.path && id < tileset->tile_count) {
        int column = (int)(id % tileset->columns), row = (int)(id / tileset->columns);
        picture = tileset->sheet;
        picture.x = tileset->margin + column * (tileset->tile_width + tileset->spacing);
        picture.y = tileset->margin + row * (tileset->tile_height + tileset->spacing);
    }
    picture.width = tileset->tile_width;
    picture.height = tileset->tile_height;
    return picture;
}
