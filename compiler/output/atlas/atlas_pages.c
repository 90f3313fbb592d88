/* Each page takes the largest cells with which its maps fit. A world that does not fit at
 * MIN_CELL_SIZE is split between pages; what is stitched stays whole, and shrinks instead. */
#include "atlas_pages.h"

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

typedef struct AtlasPage {
    const RenderContext *render;
    Layout layout;
    Zoom zoom;
    int text_size;
    MapView **views; /* By map; NULL for those on other pages. */
    Page page;
    int left, top; /* Of the layout on the page. */
} AtlasPage;

static int pixels(const AtlasPage *atlas, int cells)
{
    return (int)zoom_apply(atlas->zoom, cells);
}

static void choose_scale(AtlasPage *atlas, const bool *chosen)
{
    static const struct {
        int cell_size, text_size, room;
    } scales[] = {{32, 3, SMALL_ROOM}, {16, 2, ROOM}, {8, 2, ROOM}, {8, 1, ROOM},
                  {4, 2, ROOM},        {4, 1, ROOM},  {2, 1, ROOM}, {1, 1, ROOM}};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        int size = scales[i].cell_size;
        atlas->text_size = scales[i].text_size;
        layout_clear(&atlas->layout);
        layout_maps(&atlas->layout, atlas->render->input->pack, chosen, size / atlas->text_size);
        int side = MAX(atlas->layout.width, atlas->layout.height);
        atlas->zoom = map_view_fit(size, side, scales[i].room);
        if (atlas->zoom.to == size)
            return;
    }
}

static void prepare_view(void *context, size_t map, Diags *diags)
{
    AtlasPage *atlas = context;
    if (atlas->layout.places[map].island == MP_NONE)
        return;
    atlas->views[map] = map_view_new(atlas->render, map, atlas->zoom, DETAIL_OVERVIEW, diags);
    if (atlas->views[map])
        map_marks_add(atlas->views[map], diags);
}

static Box island_box(const AtlasPage *atlas, guint index)
{
    const LayoutIsland *island = &g_array_index(atlas->layout.islands, LayoutIsland, index);
    int x = pixels(atlas, island->x), y = pixels(atlas, island->y);
    return (Box){atlas->left + x, atlas->top + y, pixels(atlas, island->x + island->width) - x,
                 pixels(atlas, island->y + island->height) - y};
}

static void add_island(AtlasPage *atlas, guint index)
{
    const LayoutIsland *island = &g_array_index(atlas->layout.islands, LayoutIsland, index);
    int size = atlas->text_size, title_size = size * 3 / 2;
    Box box = island_box(atlas, index);
    draw_list_fill(atlas->page.drawing, box_grow(box, PANEL_PADDING * size), PAGE_PANEL);
    if (!island->title)
        return;
    g_autofree char *title = font_spell(island->title);
    font_shorten(title, box.width / title_size);
    draw_list_text(atlas->page.drawing, box.x, box.y, title_size, title, PAGE_FAINT);
}

static Box map_box(const AtlasPage *atlas, const MapView *view)
{
    const LayoutPlace *place = &atlas->layout.places[view->map.index];
    return (Box){atlas->left + pixels(atlas, place->x), atlas->top + pixels(atlas, place->y),
                 view->width, view->height};
}

/* Above a loose map, and on a plaque in the corner of a stitched one. */
static void add_name(AtlasPage *atlas, const MapView *view)
{
    const LayoutPlace *place = &atlas->layout.places[view->map.index];
    bool stitched = g_array_index(atlas->layout.islands, LayoutIsland, place->island).stitched;
    DrawList *drawing = atlas->page.drawing;
    Box box = map_box(atlas, view);
    int size = atlas->text_size;
    g_autofree char *label = emit_map_label(&view->map);
    g_autofree char *name = font_spell(label);
    bool faulty = map_marks_has_error(atlas->render, view->map.index);
    Pixel ink = faulty ? page_severity_colour(SEVERITY_ERROR) : PAGE_INK;
    if (!stitched) {
        font_shorten(name, pixels(atlas, place->name_width) / size);
        Box line = {box.x, box.y - FONT_LINE_HEIGHT * size, font_width(name) * size,
                    FONT_LINE_HEIGHT * size};
        draw_list_fill(drawing, line, PAGE_PANEL); /* Over any callout. */
        draw_list_text(drawing, line.x, line.y, size, name, ink);
        return;
    }
    int padding = 2 * size;
    font_shorten(name, (box.width - 2 * padding) / size);
    Box plaque = {box.x, box.y, font_width(name) * size + 2 * padding,
                  FONT_LINE_HEIGHT * size + padding / 2};
    draw_list_frame(drawing, box, 1, PAGE_PAPER);
    draw_list_fill(drawing, box_intersect(box, plaque), PAGE_PAPER);
    draw_list_text(drawing, box.x + padding, box.y + padding, size, name, ink);
}

/* Frames each error, so that it can be found on a page too large to see at full size. */
static void add_callouts(AtlasPage *atlas, const MapView *view)
{
    const GArray *findings = map_marks_findings(view);
    int scale = atlas->page.scale;
    Box map = map_box(atlas, view);
    for (guint i = 0; findings && i < MIN(findings->len, MARKS_MAX_NUMBERED); i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        if (finding->severity != SEVERITY_ERROR || finding->cell == MP_NONE)
            continue;
        Box cell = map_view_cell(view, mp_cell_x(&view->map, finding->cell),
                                 mp_cell_y(&view->map, finding->cell));
        Box frame = box_grow((Box){map.x + cell.x, map.y + cell.y, cell.width, cell.height},
                             (CALLOUT_GAP + CALLOUT_LINE) * scale);
        draw_list_frame(atlas->page.drawing, frame, CALLOUT_LINE * scale, PAGE_PAPER);
        draw_list_frame(atlas->page.drawing, box_grow(frame, -scale), (CALLOUT_LINE - 2) * scale,
                        page_severity_colour(SEVERITY_ERROR));
    }
}

/* In the bottom right corner if the islands leave that free, and else below them. */
static void add_legend(AtlasPage *atlas, const Legend *legend)
{
    const Layout *layout = &atlas->layout;
    int padding = PANEL_PADDING * atlas->text_size, gap = 3 * padding;
    Box all = {atlas->left, atlas->top, pixels(atlas, layout->width),
               pixels(atlas, layout->height)};
    atlas->page.y = all.y + all.height + atlas->left;

    int left = all.x, top = all.y;
    for (guint i = 0; i < layout->islands->len; i++) {
        Box box = island_box(atlas, i);
        if (box.y + box.height == all.y + all.height)
            left = MAX(left, box.x + box.width + gap);
    }
    for (guint i = 0; i < layout->islands->len; i++) {
        Box box = island_box(atlas, i);
        if (box.x + box.width + gap > left)
            top = MAX(top, box.y + box.height + gap);
    }
    Box corner = {left, top, all.x + all.width + padding - left, all.y + all.height - top};
    if (!legend_add_column(legend, atlas->page.drawing, corner))
        legend_add_rows(legend, &atlas->page);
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

static GBytes *compose(AtlasPage *atlas, guint number, guint total)
{
    const EmitInput *input = atlas->render->input;
    int padding = PANEL_PADDING * atlas->text_size;
    g_autofree char *description = describe_world(input, number, total);
    atlas->page = page_new(pixels(atlas, atlas->layout.width) + 2 * padding, LARGE_PAGE);
    page_heading(&atlas->page, input->title, description);
    atlas->left = PAGE_MARGIN * atlas->page.scale + padding;
    atlas->top = atlas->page.y + padding;

    for (guint i = 0; i < atlas->layout.islands->len; i++)
        add_island(atlas, i);
    Legend legend = {.bitmaps = atlas->render->symbols, .over_art = true};
    for (uint32_t i = 0; i < input->pack->map_count; i++) {
        const MapView *view = atlas->views[i];
        if (!view)
            continue;
        draw_list_fill(atlas->page.drawing, map_box(atlas, view), PAGE_PAPER);
        draw_list_inset(atlas->page.drawing, map_box(atlas, view), map_view_paint, view);
        legend.shown |= view->shown;
        legend.upper_level = MAX(legend.upper_level, emit_upper_level(&view->map));
        legend.over_art = legend.over_art && view->art;
    }
    for (uint32_t i = 0; i < input->pack->map_count && atlas->zoom.to < SYMBOL_MAX_SIZE; i++)
        if (atlas->views[i])
            add_callouts(atlas, atlas->views[i]);
    for (uint32_t i = 0; i < input->pack->map_count; i++)
        if (atlas->views[i])
            add_name(atlas, atlas->views[i]);
    add_legend(atlas, &legend);
    return page_png(&atlas->page, input->jobs);
}

static GBytes *draw_page(const RenderContext *render, const guint *page_of, guint index,
                         guint total, Diags *diags)
{
    uint32_t count = render->input->pack->map_count;
    g_autofree bool *chosen = g_new(bool, count);
    g_autofree MapView **views = g_new0(MapView *, count);
    for (uint32_t i = 0; i < count; i++)
        chosen[i] = page_of[i] == index;
    AtlasPage atlas = {.render = render, .views = views};
    choose_scale(&atlas, chosen);

    size_t errors = diags->errors;
    parallel_for(count, render->input->jobs, prepare_view, &atlas, diags);
    GBytes *png = diags->errors == errors ? compose(&atlas, index + 1, total) : NULL;
    for (uint32_t i = 0; i < count; i++)
        map_view_free(views[i]);
    page_clear(&atlas.page);
    layout_clear(&atlas.layout);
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

GPtrArray *atlas_pages_png(const RenderContext *render, Diags *diags)
{
    g_autofree guint *page_of = g_new0(guint, render->input->pack->map_count);
    guint total = paginate(render->input->pack, page_of);
    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < total; i++) {
        GBytes *png = draw_page(render, page_of, i, total, diags);
        if (!png)
            return NULL;
        g_ptr_array_add(pages, png);
    }
    return g_steal_pointer(&pages);
}
