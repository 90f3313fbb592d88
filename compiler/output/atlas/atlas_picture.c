/* Each page takes the largest cells with which its maps fit. A world that does not fit at
 * MIN_CELL_SIZE is split between pages; what is stitched stays whole, and shrinks instead. */
#include "atlas_picture.h"

#include "font.h"
#include "layout.h"
#include "legend.h"
#include "map_marks.h"
#include "parallel.h"
#include "text.h"

enum {
    ROOM = 7680,       /* For maps, on either side of a page: the rest is for its words. */
    SMALL_ROOM = 2600, /* A world this small gets the largest cells. */
    LARGE_PAGE = 1500, /* From this many pixels across, the lettering doubles. */
    MIN_CELL_SIZE = 4,
    PAGE_CELLS = 2400000, /* With the gaps between maps, these fill ROOM at MIN_CELL_SIZE. */
    CELLS_AROUND = 8,     /* What a map's name and gaps add to each side. */
    CALLOUT_GAP = 10,     /* Round an error's cell. These two are at a page's scale of 1. */
    CALLOUT_LINE = 6,
    PANEL_PADDING = 8 /* In pixels of lettering. */
};

typedef struct Plate {
    const Studio *studio;
    Layout layout;
    Zoom zoom;
    int text_size;
    MapView **views; /* By map; NULL for those on other pages. */
    Page page;
    int left, top; /* Of the layout on the page. */
} Plate;

static int pixels(const Plate *plate, int cells)
{
    return (int)zoom_apply(plate->zoom, cells);
}

static void choose_scale(Plate *plate, const bool *chosen)
{
    static const struct {
        int cell_size, text_size, room;
    } scales[] = {{32, 3, SMALL_ROOM}, {16, 2, ROOM}, {8, 2, ROOM}, {8, 1, ROOM},
                  {4, 2, ROOM},        {4, 1, ROOM},  {2, 1, ROOM}, {1, 1, ROOM}};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        int size = scales[i].cell_size;
        plate->text_size = scales[i].text_size;
        layout_clear(&plate->layout);
        layout_maps(&plate->layout, plate->studio->input->pack, chosen, size / plate->text_size);
        int side = MAX(plate->layout.width, plate->layout.height);
        plate->zoom = map_view_fit(size, side, scales[i].room);
        if (plate->zoom.to == size)
            return;
    }
}

static void prepare_view(void *context, size_t map, Diags *diags)
{
    Plate *plate = context;
    if (plate->layout.places[map].island == MP_NONE)
        return;
    plate->views[map] = map_view_new(plate->studio, map, plate->zoom, DETAIL_OVERVIEW, diags);
    if (plate->views[map])
        map_marks_add(plate->views[map], diags);
}

static Box island_box(const Plate *plate, guint index)
{
    const LayoutIsland *island = &g_array_index(plate->layout.islands, LayoutIsland, index);
    int x = pixels(plate, island->x), y = pixels(plate, island->y);
    return (Box){plate->left + x, plate->top + y, pixels(plate, island->x + island->width) - x,
                 pixels(plate, island->y + island->height) - y};
}

static void add_island(Plate *plate, guint index)
{
    const LayoutIsland *island = &g_array_index(plate->layout.islands, LayoutIsland, index);
    int size = plate->text_size, title_size = size * 3 / 2;
    Box box = island_box(plate, index);
    sketch_fill(plate->page.sketch, box_grow(box, PANEL_PADDING * size), PAGE_PANEL);
    if (!island->title)
        return;
    g_autofree char *title = font_spell(island->title);
    font_shorten(title, box.width / title_size);
    sketch_text(plate->page.sketch, box.x, box.y, title_size, title, PAGE_FAINT);
}

static Box map_box(const Plate *plate, const MapView *view)
{
    const LayoutPlace *place = &plate->layout.places[view->map.index];
    return (Box){plate->left + pixels(plate, place->x), plate->top + pixels(plate, place->y),
                 view->width, view->height};
}

/* Above a loose map, and on a plaque in the corner of a stitched one. */
static void add_name(Plate *plate, const MapView *view)
{
    const LayoutPlace *place = &plate->layout.places[view->map.index];
    bool stitched = g_array_index(plate->layout.islands, LayoutIsland, place->island).stitched;
    Sketch *sketch = plate->page.sketch;
    Box box = map_box(plate, view);
    int size = plate->text_size;
    g_autofree char *name = font_spell(view->map.name);
    bool faulty = map_marks_has_error(plate->studio, view->map.index);
    Pixel ink = faulty ? page_severity_colour(SEVERITY_ERROR) : PAGE_INK;
    if (!stitched) {
        font_shorten(name, pixels(plate, place->name_width) / size);
        Box line = {box.x, box.y - FONT_LINE_HEIGHT * size, font_width(name) * size,
                    FONT_LINE_HEIGHT * size};
        sketch_fill(sketch, line, PAGE_PANEL); /* Over any callout. */
        sketch_text(sketch, line.x, line.y, size, name, ink);
        return;
    }
    int padding = 2 * size;
    font_shorten(name, (box.width - 2 * padding) / size);
    Box plaque = {box.x, box.y, font_width(name) * size + 2 * padding,
                  FONT_LINE_HEIGHT * size + padding / 2};
    sketch_frame(sketch, box, 1, PAGE_PAPER);
    sketch_fill(sketch, box_intersect(box, plaque), PAGE_PAPER);
    sketch_text(sketch, box.x + padding, box.y + padding, size, name, ink);
}

/* Frames each error, so that it can be found on a page too large to see at full size. */
static void add_callouts(Plate *plate, const MapView *view)
{
    const GArray *findings = map_marks_findings(view);
    int scale = plate->page.scale;
    Box map = map_box(plate, view);
    for (guint i = 0; findings && i < MIN(findings->len, MARKS_MAX_NUMBERED); i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        if (finding->severity != SEVERITY_ERROR || finding->cell == MP_NONE)
            continue;
        Box cell = map_view_cell(view, mp_cell_x(&view->map, finding->cell),
                                 mp_cell_y(&view->map, finding->cell));
        Box frame = box_grow((Box){map.x + cell.x, map.y + cell.y, cell.width, cell.height},
                             (CALLOUT_GAP + CALLOUT_LINE) * scale);
        sketch_frame(plate->page.sketch, frame, CALLOUT_LINE * scale, PAGE_PAPER);
        sketch_frame(plate->page.sketch, box_grow(frame, -scale), (CALLOUT_LINE - 2) * scale,
                     page_severity_colour(SEVERITY_ERROR));
    }
}

/* In the bottom right corner if the islands leave that free, and else below them. */
static void add_legend(Plate *plate, const Legend *legend)
{
    const Layout *layout = &plate->layout;
    int padding = PANEL_PADDING * plate->text_size, gap = 3 * padding;
    Box all = {plate->left, plate->top, pixels(plate, layout->width),
               pixels(plate, layout->height)};
    plate->page.y = all.y + all.height + plate->left;

    int left = all.x, top = all.y;
    for (guint i = 0; i < layout->islands->len; i++) {
        Box box = island_box(plate, i);
        if (box.y + box.height == all.y + all.height)
            left = MAX(left, box.x + box.width + gap);
    }
    for (guint i = 0; i < layout->islands->len; i++) {
        Box box = island_box(plate, i);
        if (box.x + box.width + gap > left)
            top = MAX(top, box.y + box.height + gap);
    }
    Box corner = {left, top, all.x + all.width + padding - left, all.y + all.height - top};
    if (!legend_add_column(legend, plate->page.sketch, corner))
        legend_add_rows(legend, &plate->page);
}

static char *describe_world(const EmitInput *input, guint number, guint total)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u map%s", input->pack->map_count, text_plural(input->pack->map_count));
    for (int severity = SEVERITY_ERROR; severity > SEVERITY_NOTE; severity--) {
        size_t count = report_count(input->report, severity);
        if (count)
            g_string_append_printf(text, ", %zu %s%s", count, severity_name(severity),
                                   text_plural(count));
    }
    if (total > 1)
        g_string_append_printf(text, ", page %u of %u", number, total);
    return g_string_free(text, FALSE);
}

static GBytes *compose(Plate *plate, guint number, guint total)
{
    const EmitInput *input = plate->studio->input;
    int padding = PANEL_PADDING * plate->text_size;
    g_autofree char *description = describe_world(input, number, total);
    plate->page = page_new(pixels(plate, plate->layout.width) + 2 * padding, LARGE_PAGE);
    page_heading(&plate->page, input->title, description);
    plate->left = PAGE_MARGIN * plate->page.scale + padding;
    plate->top = plate->page.y + padding;

    for (guint i = 0; i < plate->layout.islands->len; i++)
        add_island(plate, i);
    Legend legend = {.stamps = plate->studio->symbols, .over_art = true};
    for (uint32_t i = 0; i < input->pack->map_count; i++) {
        const MapView *view = plate->views[i];
        if (!view)
            continue;
        sketch_fill(plate->page.sketch, map_box(plate, view), PAGE_PAPER);
        sketch_inset(plate->page.sketch, map_box(plate, view), map_view_paint, view);
        legend.shown |= view->shown;
        legend.over_art = legend.over_art && view->art;
    }
    for (uint32_t i = 0; i < input->pack->map_count && plate->zoom.to < SYMBOL_MAX_SIZE; i++)
        if (plate->views[i])
            add_callouts(plate, plate->views[i]);
    for (uint32_t i = 0; i < input->pack->map_count; i++)
        if (plate->views[i])
            add_name(plate, plate->views[i]);
    add_legend(plate, &legend);
    return page_png(&plate->page, input->jobs);
}

static GBytes *draw_page(const Studio *studio, const guint *page_of, guint index, guint total,
                         Diags *diags)
{
    uint32_t count = studio->input->pack->map_count;
    g_autofree bool *chosen = g_new(bool, count);
    g_autofree MapView **views = g_new0(MapView *, count);
    for (uint32_t i = 0; i < count; i++)
        chosen[i] = page_of[i] == index;
    Plate plate = {.studio = studio, .views = views};
    choose_scale(&plate, chosen);

    size_t errors = diags->errors;
    parallel_for(count, studio->input->jobs, prepare_view, &plate, diags);
    GBytes *png = diags->errors == errors ? compose(&plate, index + 1, total) : NULL;
    for (uint32_t i = 0; i < count; i++)
        map_view_free(views[i]);
    page_clear(&plate.page);
    layout_clear(&plate.layout);
    return png;
}

static int in_reading_order(const void *a, const void *b, void *layout)
{
    const LayoutPlace *places = ((const Layout *)layout)->places;
    const LayoutPlace *first = &places[*(const uint32_t *)a],
                      *second = &places[*(const uint32_t *)b];
    if (first->island != second->island)
        return first->island < second->island ? -1 : 1;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

/* Gives each map its page, and returns how many there are. */
static guint paginate(const MpPack *pack, guint *page_of)
{
    g_auto(Layout) layout;
    layout_maps(&layout, pack, NULL, MIN_CELL_SIZE);
    if (MAX(layout.width, layout.height) <= ROOM / MIN_CELL_SIZE)
        return 1;

    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < pack->map_count; i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, in_reading_order, &layout);
    guint page = 0;
    int64_t used = 0;
    uint32_t last_island = MP_NONE;
    for (guint i = 0; i < order->len; i++) {
        MpMap map = mp_map(pack, g_array_index(order, uint32_t, i));
        const LayoutPlace *place = &layout.places[map.index];
        const LayoutIsland *island = &g_array_index(layout.islands, LayoutIsland, place->island);
        int64_t cells = (int64_t)(place->name_width + CELLS_AROUND) * (map.height + CELLS_AROUND);
        if (island->stitched)
            cells = place->island == last_island ? 0 : (int64_t)island->width * island->height;
        if (cells > 0 && used > 0 && used + cells > PAGE_CELLS) {
            page++;
            used = 0;
        }
        used += cells;
        last_island = place->island;
        page_of[map.index] = page;
    }
    return page + 1;
}

GPtrArray *atlas_picture_pages(const Studio *studio, Diags *diags)
{
    g_autofree guint *page_of = g_new0(guint, studio->input->pack->map_count);
    guint total = paginate(studio->input->pack, page_of);
    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < total; i++) {
        GBytes *png = draw_page(studio, page_of, i, total, diags);
        if (!png)
            return NULL;
        g_ptr_array_add(pages, png);
    }
    return g_steal_pointer(&pages);
}
