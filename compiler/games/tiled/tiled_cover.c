/* Shapes to cells, a row at a time. */
#include "tiled_cover.h"

#include <math.h>

/* Each centre is tested a hair to the right and below, which settles ties and rounding alike. */
static const double hair = 1e-7;
static const double centre = 0.5 + 1e-7;

typedef struct Box {
    double left, top, right, bottom;
} Box;

Cover cover_new(const TiledMap *map, Diags *diags)
{
    return (Cover){.map = map,
                   .cells = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                   .crossings = g_array_new(FALSE, FALSE, sizeof(double)),
                   .diags = diags};
}

void cover_clear(Cover *cover)
{
    g_array_unref(cover->cells);
    g_array_unref(cover->crossings);
}

static TiledPoint affine_apply(Affine affine, TiledPoint point)
{
    return (TiledPoint){affine.xx * point.x + affine.xy * point.y + affine.x,
                        affine.yx * point.x + affine.yy * point.y + affine.y};
}

Affine affine_after(Affine outer, Affine inner)
{
    TiledPoint origin = affine_apply(outer, (TiledPoint){inner.x, inner.y});
    return (Affine){.xx = outer.xx * inner.xx + outer.xy * inner.yx,
                    .xy = outer.xx * inner.xy + outer.xy * inner.yy,
                    .yx = outer.yx * inner.xx + outer.yy * inner.yx,
                    .yy = outer.yx * inner.xy + outer.yy * inner.yy,
                    .x = origin.x,
                    .y = origin.y};
}

Affine cover_layer_space(const TiledMap *map, const TiledLayer *layer)
{
    return (Affine){.xx = 1.0 / map->tile_width,
                    .yy = 1.0 / map->tile_height,
                    .x = layer->offset.x / map->tile_width - map->origin_x,
                    .y = layer->offset.y / map->tile_height - map->origin_y};
}

Affine cover_object_space(const TiledObject *object)
{
    double angle = object->rotation * G_PI / 180;
    Affine turned = {cos(angle), -sin(angle), object->x, sin(angle), cos(angle), object->y};
    const TiledTileset *set = object->tile.tileset;
    if (!set)
        return turned;
    TiledPicture picture = tiled_tile_picture(set, object->tile.id);
    Affine anchored = {
        .xx = 1,
        .yy = 1,
        .x = object->width * ((double)set->offset_x / picture.width - set->anchor.x),
        .y = object->height * ((double)set->offset_y / picture.height - set->anchor.y),
    };
    return affine_after(turned, anchored);
}

Affine cover_image_space(const TiledPicture *picture, uint32_t flips, double width, double height)
{
    Affine space = {.xx = width / picture->width, .yy = height / picture->height};
    if (flips & TILED_FLIP_DIAGONAL)
        space = (Affine){.xy = width / picture->height, .yx = height / picture->width};
    if (flips & TILED_FLIP_X)
        space = affine_after((Affine){.xx = -1, .x = width, .yy = 1}, space);
    if (flips & TILED_FLIP_Y)
        space = affine_after((Affine){.xx = 1, .yy = -1, .y = height}, space);
    return space;
}

bool cover_is_point(const TiledObject *object)
{
    return object->shape == TILED_POINT ||
           (object->shape < TILED_POINT && object->width == 0 && object->height == 0);
}

bool cover_spend(Cover *cover, double cells, Loc loc)
{
    bool had_room = cover->work <= COVER_MAX_WORK;
    cover->work += cells;
    if (had_room && cover->work > COVER_MAX_WORK) {
        diag_error(cover->diags, loc, "limit",
                   "the map's shapes span too many cells, past the shape area limit of %d",
                   COVER_MAX_WORK);
        diag_help(cover->diags, "use fewer or smaller shapes");
    }
    return cover->work <= COVER_MAX_WORK;
}

static size_t corner_count(const TiledObject *object)
{
    return object->shape >= TILED_POLYGON ? object->point_count : 4;
}

/* A point of the object's outline, or of its box. */
static TiledPoint corner(const TiledObject *object, Affine space, size_t index)
{
    if (object->shape >= TILED_POLYGON)
        return affine_apply(space, object->points[index]);
    if (object->shape == TILED_POINT)
        return (TiledPoint){space.x, space.y};
    return affine_apply(space, (TiledPoint){index == 1 || index == 2 ? object->width : 0,
                                            index >= 2 ? object->height : 0});
}

static Box bounds(const TiledObject *object, Affine space)
{
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < corner_count(object); i++) {
        TiledPoint at = corner(object, space, i);
        box = (Box){MIN(box.left, at.x), MIN(box.top, at.y), MAX(box.right, at.x),
                    MAX(box.bottom, at.y)};
    }
    return box;
}

/* The first of `count` cells whose centre is not before `edge`; or `count`. */
static int first_from(double edge, int count)
{
    return (int)fmin(fmax(ceil(edge - centre), 0), count);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void find_crossings(Cover *cover, const TiledObject *object, Affine space, double y)
{
    size_t count = corner_count(object);
    TiledPoint from = corner(object, space, count - 1);
    g_array_set_size(cover->crossings, 0);
    for (size_t i = 0; i < count; i++) {
        TiledPoint to = corner(object, space, i);
        if ((from.y > y) != (to.y > y)) {
            double x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
            g_array_append_val(cover->crossings, x);
        }
        from = to;
    }
    g_array_sort(cover->crossings, compare_numbers);
}

/* Whether a centre in the object's box escapes the rounding of its corners. */
static bool within_curve(const TiledObject *object, Affine space, int x, int y)
{
    if (object->shape != TILED_ELLIPSE && object->shape != TILED_CAPSULE)
        return true;
    double dx = x + centre - space.x, dy = y + centre - space.y;
    double determinant = space.xx * space.yy - space.xy * space.yx;
    double u = fabs((space.yy * dx - space.xy * dy) / determinant - object->width / 2);
    double v = fabs((space.xx * dy - space.yx * dx) / determinant - object->height / 2);
    double half_width = fabs(object->width) / 2, half_height = fabs(object->height) / 2;
    if (object->shape == TILED_ELLIPSE) {
        u /= half_width;
        v /= half_height;
        return u * u + v * v <= 1;
    }
    double radius = MIN(half_width, half_height);
    u = MAX(u - (half_width - radius), 0);
    v = MAX(v - (half_height - radius), 0);
    return u * u + v * v <= radius * radius;
}

void cover_shape(Cover *cover, const TiledObject *object, Affine space)
{
    int width = cover->map->width, height = cover->map->height;
    g_array_set_size(cover->cells, 0);
    if (object->shape == TILED_POLYLINE || cover->work > COVER_MAX_WORK)
        return;
    Box box = bounds(object, space);
    int top = first_from(box.top, height), bottom = first_from(box.bottom, height);
    int columns = MAX(first_from(box.right, width) - first_from(box.left, width), 0);
    double corners = (double)corner_count(object), rows = MAX(bottom - top, 0);
    if (!cover_spend(cover, 1 + corners + rows * (columns + corners), object->loc))
        return;

    for (int y = top; y < bottom; y++) {
        find_crossings(cover, object, space, y + centre);
        const double *crossings = &g_array_index(cover->crossings, double, 0);
        for (guint i = 0; i + 1 < cover->crossings->len; i += 2) {
            int end = first_from(crossings[i + 1], width);
            for (int x = first_from(crossings[i], width); x < end; x++) {
                uint32_t cell = y * width + x;
                if (within_curve(object, space, x, y))
                    g_array_append_val(cover->cells, cell);
            }
        }
    }
}

int cover_middle(const Cover *cover, const TiledObject *object, Affine space)
{
    Box box = bounds(object, space);
    double x = (box.left + box.right) / 2 + hair, y = (box.top + box.bottom) / 2 + hair;
    bool inside = x >= 0 && y >= 0 && x < cover->map->width && y < cover->map->height;
    return inside ? (int)y * cover->map->width + (int)x : -1;
}
