/* A sprite is put together at the art's own size, where the background can be told from the grass
 * in front of it, and only then brought to the view's. */
#include "sprite.h"

enum {
    MAX_REACH = 512, /* A sprite is cut off this many pixels from its cell. */
    FADED_SHIFT = 2
};

/* Without a backdrop nothing says which of the art is in front, so the sprite only fades. */
static void hide_lower_half(const Canvas *sprite, const Canvas *background, const WorldArt *art)
{
    Box box = sprite->box;
    int bottom = box.y + box.height;
    for (int y = bottom - MIN(box.height, art->cell_height) / 2; y < bottom; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            Pixel *pixel = canvas_at(sprite, x, y);
            if (!art->has_backdrop)
                *pixel = (*pixel & ~PIXEL_ALPHA) | (*pixel >> FADED_SHIFT & PIXEL_ALPHA);
            else if (*canvas_at(background, x, y) != PIXEL_RGB(art->backdrop))
                *pixel = 0;
        }
    }
}

static bool stand_in_grass(const RenderContext *render, const WorldMap *source,
                           const Canvas *sprite, Diags *diags)
{
    const WorldArt *art = source->art;
    g_auto(Canvas) background = canvas_new(sprite->box);
    if (art->has_backdrop) {
        g_autoptr(Art) full_size = art_new(source, art->origin_x, art->origin_y, ZOOM_NONE,
                                           ZOOM_NONE, render->images, diags);
        if (!full_size)
            return false;
        art_paint(full_size, &background);
    }
    hide_lower_half(sprite, &background, art);
    return true;
}

static void keep_and_mark(MapView *view, Canvas *sprite)
{
    const WorldArt *art = view->source->art;
    Zoom across = {view->zoom.to, view->zoom.from * art->cell_width};
    Zoom down = {view->zoom.to, view->zoom.from * art->cell_height};
    Box box = {(int)zoom_apply(across, sprite->box.x), (int)zoom_apply(down, sprite->box.y),
               (int)MAX(zoom_apply(across, sprite->box.width), 1),
               (int)MAX(zoom_apply(down, sprite->box.height), 1)};
    Bitmap *bitmap = g_new(Bitmap, 1);
    *bitmap = bitmap_take(sprite);
    bitmap_shrink(bitmap, box.width, box.height);
    g_ptr_array_add(view->sprites, bitmap);
    draw_list_bitmap(view->marks, box, bitmap);
}

bool sprite_draw(Canvas *sprite, const RenderContext *render, const MpMap *map,
                 const WorldObject *object, Diags *diags)
{
    const WorldMap *source = world_map(render->input->world, map->index);
    const WorldArt *art = source->art;
    const WorldTile *tile = object->sprite;
    const Canvas *image = image_cache_get(render->images, &tile->image, diags);
    if (!image)
        return false;
    Box box = {object->x * art->cell_width + tile->offset_x,
               (object->y + 1) * art->cell_height + tile->offset_y - tile->draw_height,
               tile->draw_width, tile->draw_height};
    Box own_cell = {object->x * art->cell_width, object->y * art->cell_height, art->cell_width,
                    art->cell_height};
    Box kept = box_intersect(box, box_grow(own_cell, MAX_REACH));
    if (box_is_empty(kept))
        return true;

    *sprite = canvas_new(kept);
    Bitmap frame = bitmap_borrow(image, (Box){tile->x, tile->y, tile->width, tile->height});
    bitmap_draw(&frame, sprite, box,
                (BitmapStyle){.flips = tile->mirrored ? BITMAP_FLIP_X : 0, .tint = PIXEL_WHITE});
    const MpCell *cell = &map->cells[mp_cell_at(map, object->x, object->y)];
    bool in_grass = cell->flags & MP_CELL_NPC_GRASS;
    return !in_grass || stand_in_grass(render, source, sprite, diags);
}

bool sprite_add(MapView *view, const WorldObject *object, Diags *diags)
{
    g_auto(Canvas) sprite = {0};
    if (!sprite_draw(&sprite, view->render, &view->map, object, diags))
        return false;
    if (sprite.pixels)
        keep_and_mark(view, &sprite);
    return true;
}
