/* Shapes to cells, a row at a time. */
#include "tiled_cover.h"

#include <math.h>

/* Each centre is tested a hair to the right and below, which settles ties and rounding alike. */
static const double hair = 1e-7;
static const double centre = 0.5 + 1e-7;

typedef struct Bounds {
    double left, top, right, bottom;
} Bounds;

Cover cover_new(const TiledMap *map, Diags *diags)
{
    return (Cover){.map = map,
                   .cells = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                   .steps = g_array_new(FALSE, FALSE, sizeof(CoverStep)),
                   .crossings = g_array_new(FALSE, FALSE, sizeof(double)),
                   .diags = diags};
}

void cover_clear(Cover *cover)
{
    g_array_unref(cover->cells);
    g_array_unref(cover->steps);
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

WorldPoint cover_layer_shift(const TiledMap *map, const TiledLayer *layer)
{
    return (WorldPoint){(int)ceil(layer->offset.x / map->tile_width - 0.5),
                        (int)ceil(layer->offset.y / map->tile_height - 0.5)};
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

size_t cover_point_count(const TiledObject *object)
{
    return object->shape >= TILED_POLYGON ? object->point_count : 4;
}

TiledPoint cover_point(const TiledObject *object, Affine space, size_t index)
{
    if (object->shape >= TILED_POLYGON)
        return affine_apply(space, object->points[index]);
    if (object->shape == TILED_POINT)
        return (TiledPoint){space.x, space.y};
    return affine_apply(space, (TiledPoint){index == 1 || index == 2 ? object->width : 0,
                                            index >= 2 ? object->height : 0});
}

static Bounds bounds(const TiledObject *object, Affine space)
{
    Bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < cover_point_count(object); i++) {
        TiledPoint at = cover_point(object, space, i);
        box = (Bounds){MIN(box.left, at.x), MIN(box.top, at.y), MAX(box.right, at.x),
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
    size_t count = cover_point_count(object);
    TiledPoint from = cover_point(object, space, count - 1);
    g_array_set_size(cover->crossings, 0);
    for (size_t i = 0; i < count; i++) {
        TiledPoint to = cover_point(object, space, i);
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
    Bounds box = bounds(object, space);
    int top = first_from(box.top, height), bottom = first_from(box.bottom, height);
    int columns = MAX(first_from(box.right, width) - first_from(box.left, width), 0);
    double corners = (double)cover_point_count(object), rows = MAX(bottom - top, 0);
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

static int compare_cells(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    if (left == right)
        return 0;
    return left < right ? -1 : 1;
}

static bool covers(const Cover *cover, uint32_t cell)
{
    return cover->cells->len > 0 &&
           bsearch(&cell, cover->cells->data, cover->cells->len, sizeof cell, compare_cells);
}

/* The steps in direction `dir` that cross the line from `a` to `b`. */
static void add_steps(Cover *cover, TiledPoint a, TiledPoint b, MpDir dir, Loc loc)
{
    int width = cover->map->width, height = cover->map->height;
    bool down = dir == MP_DOWN;
    if (down) { /* With the axes swapped, columns are searched as rows. */
        a = (TiledPoint){a.y, a.x};
        b = (TiledPoint){b.y, b.x};
    }
    int rows = down ? width : height, columns = down ? height : width;
    int first = first_from(MIN(a.y, b.y), rows), end = first_from(MAX(a.y, b.y), rows);
    if (!cover_spend(cover, end - first, loc))
        return;
    for (int row = first; row < end; row++) {
        int next = first_from(a.x + (row + centre - a.y) / (b.y - a.y) * (b.x - a.x), columns);
        if (next == 0 || next == columns)
            continue;
        uint32_t to = down ? next * width + row : row * width + next;
        CoverStep step = {to - (down ? width : 1), to, dir};
        if (!covers(cover, step.from) && !covers(cover, step.to))
            g_array_append_val(cover->steps, step);
    }
}

enum {
    CURVE_POINTS = 16
};

/* A point of the outline. A curve is taken as the polygon within it. */
static TiledPoint outline_point(const TiledObject *object, Affine space, size_t index, bool curved)
{
    if (!curved)
        return cover_point(object, space, index);
    double angle = 2 * G_PI * (double)index / CURVE_POINTS;
    return affine_apply(space, (TiledPoint){object->width * (1 + cos(angle)) / 2,
                                            object->height * (1 + sin(angle)) / 2});
}

void cover_steps(Cover *cover, const TiledObject *object, Affine space)
{
    bool curved = object->shape == TILED_ELLIPSE || object->shape == TILED_CAPSULE;
    bool upright = object->shape == TILED_RECTANGLE && space.xy == 0 && space.yx == 0;
    g_array_set_size(cover->steps, 0);
    /* An upright rectangle that covers any centre covers one on each step that it crosses. */
    if (cover_is_point(object) || (upright && cover->cells->len > 0))
        return;
    size_t count = curved ? CURVE_POINTS : cover_point_count(object);
    for (size_t i = object->shape == TILED_POLYLINE ? 1 : 0; i < count; i++) {
        TiledPoint a = outline_point(object, space, (i + count - 1) % count, curved);
        TiledPoint b = outline_point(object, space, i, curved);
        add_steps(cover, a, b, MP_RIGHT, object->loc);
        add_steps(cover, a, b, MP_DOWN, object->loc);
    }
}

/* The cells, of `count` in a line, that are nearest to what lies from `low` to `high`. False if
 * that is more than a cell from the map. */
static bool nearest_span(double low, double high, int count, int *first, int *end)
{
    *first = first_from(low, count);
    *end = first_from(high, count);
    if (*first >= *end) {
        *first = (int)fmin(fmax((low + high) / 2 + hair, 0), count - 1);
        *end = *first + 1;
    }
    return high >= -1 && low < count + 1;
}

void cover_nearest(Cover *cover, const TiledObject *object, Affine space)
{
    Bounds box = bounds(object, space);
    int left, right, top, bottom;
    g_array_set_size(cover->cells, 0);
    if (!nearest_span(box.left, box.right, cover->map->width, &left, &right) ||
        !nearest_span(box.top, box.bottom, cover->map->height, &top, &bottom) ||
        !cover_spend(cover, (double)(right - left) * (bottom - top), object->loc))
        return;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            g_array_append_vals(cover->cells, &(uint32_t){y * cover->map->width + x}, 1);
}

WorldBox cover_box(const Cover *cover)
{
    WorldPoint least = {INT_MAX, INT_MAX}, most = {0, 0};
    for (guint i = 0; i < cover->cells->len; i++) {
        int cell = (int)g_array_index(cover->cells, uint32_t, i);
        int x = cell % cover->map->width, y = cell / cover->map->width;
        least = (WorldPoint){MIN(least.x, x), MIN(least.y, y)};
        most = (WorldPoint){MAX(most.x, x), MAX(most.y, y)};
    }
    return (WorldBox){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

int cover_cell_of(const Cover *cover, TiledPoint point)
{
    double x = point.x + hair, y = point.y + hair;
    bool inside = x >= 0 && y >= 0 && x < cover->map->width && y < cover->map->height;
    return inside ? (int)y * cover->map->width + (int)x : -1;
}

int cover_middle(const Cover *cover, const TiledObject *object, Affine space)
{
    Bounds box = bounds(object, space);
    return cover_cell_of(cover,
                         (TiledPoint){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
}
