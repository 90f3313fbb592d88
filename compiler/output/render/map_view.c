/* Paints a map's cells. They are drawn straight from the pack, since a list of them could be as
 * long as the map is large. */
#include "map_view.h"

#include "cell_reach.h"
#include "page.h"

enum {
    MIN_EDGED_SIZE = 8 /* Smaller cells have no room for lines between them. */
};

#define OBSTACLE_EDGE PIXEL_RGB(0x1B1E28)

/* In an overview the art speaks for these. */
#define TERRAIN                                                                                    \
    (SYMBOL_BIT(SYMBOL_OBSTACLE) | SYMBOL_BIT(SYMBOL_LAYER_1) | SYMBOL_BIT(SYMBOL_LAYER_2) |       \
     SYMBOL_BIT(SYMBOL_CONNECTOR) | SYMBOL_BIT(SYMBOL_BRIDGE) | SYMBOL_BIT(SYMBOL_GRASS) |         \
     SYMBOL_BIT(SYMBOL_WATER) | SYMBOL_BIT(SYMBOL_ICE) | SYMBOL_BIT(SYMBOL_LEDGE) |                \
     SYMBOL_BIT(SYMBOL_COUNTER))

Zoom map_view_fit(int cell_size, int cells, int room)
{
    Zoom zoom = {cell_size, 1};
    while (zoom_apply(zoom, cells + zoom.from - 1) > room)
        zoom = zoom.to > 1 ? (Zoom){zoom.to / 2, 1} : (Zoom){1, zoom.from * 2};
    return zoom;
}

Box map_view_cell(const MapView *view, int x, int y)
{
    return (Box){(int)zoom_apply(view->zoom, x), (int)zoom_apply(view->zoom, y), view->zoom.to,
                 view->zoom.to};
}

static bool shows_terrain(const MapView *view)
{
    return !view->art || view->detail == DETAIL_FULL;
}

static SymbolSet symbols_at(const MapView *view, uint32_t cell)
{
    SymbolSet set = symbols_of_cell(&view->map.cells[cell]) & ~SYMBOL_BIT(SYMBOL_VOID);
    uint8_t notes = view->notes[cell];
    bool bare = !(set & ~TERRAIN);
    if (bare && (notes & NOTE_TERRITORY))
        set |= SYMBOL_BIT(notes & NOTE_STUCK ? SYMBOL_STUCK : SYMBOL_TERRITORY);
    if (notes & NOTE_FILLER)
        set |= SYMBOL_BIT(SYMBOL_FILLER);
    return shows_terrain(view) ? set : set & ~TERRAIN;
}

static void note_territories(MapView *view)
{
    const MpMap *map = &view->map;
    for (uint32_t i = 0; i < map->territory_count; i++) {
        const MpTerritory *territory = &map->territories[i];
        const uint8_t *mask = map->masks + territory->first_mask;
        for (uint32_t y = territory->y; y < territory->y + territory->height; y++)
            for (uint32_t x = territory->x; x < territory->x + territory->width; x++, mask++)
                if (*mask & MP_MASK_INSIDE)
                    view->notes[y * map->width + x] |=
                        NOTE_TERRITORY | (*mask & MP_MASK_STUCK ? NOTE_STUCK : 0);
    }
}

static void note_filler(MapView *view)
{
    g_autofree uint8_t *reach = g_malloc0(view->map.cell_count);
    cell_reach_find(&view->map, view->render->input->report,
                    &(MpPlayer){.abilities = MP_ALL_ABILITIES}, reach, NULL);
    if (!cell_reach_has_any(&view->map, reach))
        return;
    for (uint32_t i = 0; i < view->map.cell_count; i++)
        view->notes[i] |= cell_reach_is_filler(&view->map, reach, i) ? NOTE_FILLER : 0;
}

static void find_shown(MapView *view)
{
    for (uint32_t i = 0; i < view->map.cell_count; i++) {
        const MpCell *cell = &view->map.cells[i];
        view->shown |= symbols_at(view, i);
        if (cell->walls && shows_terrain(view))
            for (MpDir side = MP_UP; side <= MP_RIGHT; side++)
                view->shown |= SYMBOL_BIT(symbol_of_side(cell, side));
    }
    view->shown &= ~SYMBOL_BIT(SYMBOL_VOID);
}

MapView *map_view_new(const RenderContext *render, uint32_t map, Zoom zoom, ViewDetail detail,
                      Diags *diags)
{
    g_autoptr(MapView) view = g_new(MapView, 1);
    *view = (MapView){.render = render,
                      .map = mp_map(render->input->pack, map),
                      .source = emit_source(render->input, map),
                      .detail = detail,
                      .zoom = zoom,
                      .marks = draw_list_new(),
                      .sprites = g_ptr_array_new()};
    view->width = (int)zoom_apply(zoom, view->map.width + zoom.from - 1);
    view->height = (int)zoom_apply(zoom, view->map.height + zoom.from - 1);
    view->notes = g_malloc0(view->map.cell_count);

    const WorldArt *art = view->source ? view->source->art : NULL;
    if (art) {
        view->art = art_new(view->source, art->origin_x, art->origin_y,
                            (Zoom){zoom.to, zoom.from * art->cell_width},
                            (Zoom){zoom.to, zoom.from * art->cell_height}, render->images, diags);
        if (!view->art || !art_add_objects(view->art, render->images, diags))
            return NULL;
    }
    if (detail == DETAIL_FULL)
        note_territories(view);
    if (shows_terrain(view))
        note_filler(view);
    find_shown(view);
    return g_steal_pointer(&view);
}

void map_view_free(MapView *view)
{
    if (!view)
        return;
    for (guint i = 0; i < view->sprites->len; i++) {
        bitmap_clear(g_ptr_array_index(view->sprites, i));
        g_free(g_ptr_array_index(view->sprites, i));
    }
    g_ptr_array_unref(view->sprites);
    draw_list_free(view->marks);
    art_free(view->art);
    g_free(view->notes);
    g_free(view);
}

/* ---- Painting ---- */

static void draw_symbol(const MapView *view, const Canvas *canvas, Box box, Symbol symbol,
                        BitmapStyle style)
{
    bitmap_draw(symbol_bitmap(view->render->symbols, symbol, box.width, view->art), canvas, box,
                style);
}

/* Some cells, and the line round them. */
typedef struct ViewRegion {
    unsigned note; /* The ViewNote that its cells have, or 0 for the obstacles. */
    int thickness; /* In sixteenths of a cell. */
    Pixel colour;
} ViewRegion;

/* Obstacles go on past the map's edge, so that no line follows it. */
static bool region_holds(const MapView *view, ViewRegion region, uint32_t cell)
{
    if (cell == MP_NONE)
        return !region.note;
    const MpCell *record = &view->map.cells[cell];
    return region.note ? view->notes[cell] & region.note
                       : record->layer == LAYER_OBSTACLE && !(record->flags & MP_CELL_LEDGE);
}

static void draw_edges(const MapView *view, const Canvas *canvas, int x, int y, ViewRegion region)
{
    Box box = map_view_cell(view, x, y);
    if (box.width < MIN_EDGED_SIZE)
        return;
    int thickness = MAX(box.width * region.thickness / SYMBOL_SIZE, 1);
    for (MpDir side = MP_UP; side <= MP_RIGHT; side++) {
        uint32_t next = mp_cell_at(&view->map, x + mp_dx(side), y + mp_dy(side));
        if (region_holds(view, region, next))
            continue;
        int shift = box.width - thickness;
        Box edge = {box.x + mp_dx(side) * shift, box.y + mp_dy(side) * shift, box.width,
                    box.height};
        canvas_fill(canvas, box_intersect(box, edge), region.colour);
    }
}

static void draw_notes(const MapView *view, const Canvas *canvas, int x, int y, uint8_t notes)
{
    if (notes & NOTE_TERRITORY)
        draw_edges(view, canvas, x, y,
                   (ViewRegion){NOTE_TERRITORY, 1, symbol_ink(SYMBOL_TERRITORY)});
    if (notes & (NOTE_ERROR | NOTE_WARNING)) {
        bool error = notes & NOTE_ERROR;
        Pixel colour = page_severity_colour(error ? SEVERITY_ERROR : SEVERITY_WARNING);
        draw_symbol(view, canvas, map_view_cell(view, x, y), SYMBOL_SHADE,
                    (BitmapStyle){.tint = colour});
        draw_edges(view, canvas, x, y, (ViewRegion){error ? NOTE_ERROR : NOTE_WARNING, 2, colour});
    }
}

static void draw_cell(const MapView *view, const Canvas *canvas, int x, int y)
{
    uint32_t index = mp_cell_at(&view->map, x, y);
    const MpCell *cell = &view->map.cells[index];
    Box box = map_view_cell(view, x, y);
    SymbolSet set = symbols_at(view, index);
    for (Symbol symbol = 0; set >> symbol; symbol++) {
        if (!(set & SYMBOL_BIT(symbol)))
            continue;
        draw_symbol(view, canvas, box, symbol,
                    symbol_turns(symbol) ? symbol_facing(cell->dir) : BITMAP_PLAIN);
        if (symbol == SYMBOL_OBSTACLE && view->art)
            draw_edges(view, canvas, x, y, (ViewRegion){0, 1, OBSTACLE_EDGE});
    }
    if (view->notes[index])
        draw_notes(view, canvas, x, y, view->notes[index]);
    if (cell->walls && shows_terrain(view))
        for (MpDir side = MP_UP; side <= MP_RIGHT; side++)
            draw_symbol(view, canvas, box, symbol_of_side(cell, side), symbol_facing(side));
}

void map_view_paint(const void *subject, const Canvas *canvas)
{
    const MapView *view = subject;
    if (view->art)
        art_paint(view->art, canvas);

    /* Where cells share a pixel, the first stands for them all. */
    Zoom back = {view->zoom.from, view->zoom.to};
    Box box = canvas->box;
    int top = (int)zoom_apply(back, box.y), left = (int)zoom_apply(back, box.x);
    int bottom = (int)MIN(zoom_apply(back, box.y + box.height - 1), view->map.height - 1);
    int right = (int)MIN(zoom_apply(back, box.x + box.width - 1), view->map.width - 1);
    for (int y = top; y <= bottom; y += view->zoom.from)
        for (int x = left; x <= right; x += view->zoom.from)
            draw_cell(view, canvas, x, y);
    draw_list_paint(view->marks, canvas);
}
