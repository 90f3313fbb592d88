/* Lays a map's page out. */
#include "map_page.h"

#include "font.h"
#include "legend.h"
#include "map_marks.h"
#include "mp_origin.h"
#include "text.h"

enum {
    SMALL_MAP = 800,   /* A map of up to this many cells is drawn at twice the size, */
    SMALL_SIDE = 48,   /* unless a side is longer than this. */
    FAULTY_SIDE = 64,  /* A map with an error is, up to this many cells a side. */
    LARGE_PAGE = 2200, /* From this many pixels across, the lettering doubles. */
    MAP_ROOM = 6144,   /* The rest of a page's height is enough for its words at their longest. */
    RULER_WIDTH = 34,  /* These are at scale 1. */
    RULER_HEIGHT = 14,
    TICK = 3,
    LABEL_PITCH = 32
};

/* The part of a view that a page shows. */
typedef struct Crop {
    const MapView *view;
    Box cells, pixels;
} Crop;

static void paint_crop(const void *subject, const Canvas *canvas)
{
    const Crop *crop = subject;
    Canvas moved = *canvas;
    moved.box.x += crop->pixels.x;
    moved.box.y += crop->pixels.y;
    map_view_paint(crop->view, &moved);
}

static void include(Box *box, int x, int y)
{
    if (box_is_empty(*box))
        *box = (Box){x, y, 1, 1};
    int right = MAX(box->x + box->width, x + 1), bottom = MAX(box->y + box->height, y + 1);
    box->x = MIN(box->x, x);
    box->y = MIN(box->y, y);
    box->width = right - box->x;
    box->height = bottom - box->y;
}

/* Leaves out the void around a map without art: a rip's room may fill only a corner of its grid. */
static Box cells_to_show(const EmitInput *input, const MpMap *map)
{
    Box all = {0, 0, (int)map->width, (int)map->height}, used = {0};
    const WorldMap *source = emit_source(input, map->index);
    if (source && source->art)
        return all;
    for (uint32_t i = 0; i < map->cell_count; i++)
        if (map->cells[i].flags != MP_CELL_VOID)
            include(&used, mp_cell_x(map, i), mp_cell_y(map, i));
    for (uint32_t i = 0; i < map->object_count; i++)
        if (mp_cell_at(map, map->objects[i].x, map->objects[i].y) != MP_NONE)
            include(&used, map->objects[i].x, map->objects[i].y);
    return box_is_empty(used) ? all : box_intersect(all, box_grow(used, 1));
}

/* The first of 1, 2, 5, 10, 20 and so on that leaves room for the numbers. */
static int ruler_step(Zoom zoom, int pitch)
{
    static const int steps[] = {1, 2, 5};
    for (int power = 1;; power *= 10)
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
            if (zoom_apply(zoom, steps[i] * power) >= pitch)
                return steps[i] * power;
}

static void add_ruler(Page *page, const Crop *crop, Box frame, bool across)
{
    Zoom zoom = crop->view->zoom;
    int scale = page->scale, tick = TICK * scale, step = ruler_step(zoom, LABEL_PITCH * scale);
    int first = across ? crop->cells.x : crop->cells.y;
    int end = first + (across ? crop->cells.width : crop->cells.height);
    for (int i = (first + step - 1) / step * step; i < end; i += step) {
        g_autofree char *label = g_strdup_printf("%d", across ? mp_shown_x(&crop->view->map, i)
                                                              : mp_shown_y(&crop->view->map, i));
        int centre = (int)zoom_apply(zoom, i - first) + zoom.to / 2;
        int width = scale * font_width(label), height = scale * FONT_CAP_HEIGHT;
        if (across) {
            int x = frame.x + centre, y = frame.y - tick - 1;
            draw_list_fill(page->drawing, (Box){x, y, scale, tick}, PAGE_FAINT);
            draw_list_text(page->drawing, x - width / 2 + scale, y - height - 2 * scale, scale,
                           label, PAGE_FAINT);
        } else {
            int x = frame.x - tick - 1, y = frame.y + centre;
            draw_list_fill(page->drawing, (Box){x, y, tick, scale}, PAGE_FAINT);
            draw_list_text(page->drawing, x - width - scale, y - height / 2, scale, label,
                           PAGE_FAINT);
        }
    }
}

static void add_map(Page *page, const Crop *crop)
{
    int scale = page->scale;
    Box frame = {PAGE_MARGIN * scale + RULER_WIDTH, page->y + RULER_HEIGHT * scale,
                 crop->pixels.width, crop->pixels.height};
    draw_list_frame(page->drawing, box_grow(frame, 1), 1, PAGE_RULE);
    draw_list_inset(page->drawing, frame, paint_crop, crop);
    add_ruler(page, crop, frame, true);
    add_ruler(page, crop, frame, false);
    page->y = frame.y + frame.height + PAGE_MARGIN * scale;
}

static char *describe_map(const MapView *view)
{
    const MpMap *map = &view->map;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u x %u cells", map->width, map->height);
    if (map->strings[map->header->group])
        g_string_append_printf(text, ", %s", map->strings + map->header->group);
    const GArray *findings = map_marks_findings(view);
    if (findings && findings->len == 0)
        g_string_append(text, ", no findings");
    else if (findings)
        g_string_append_printf(text, ", %u finding%s", findings->len, text_plural(findings->len));
    return g_string_free(text, FALSE);
}

static void add_finding(Page *page, const MapView *view, const Finding *finding, guint number)
{
    int scale = page->scale, margin = PAGE_MARGIN * scale;
    int indent = (PAGE_TAG_SIZE + PAGE_MARGIN / 2) * scale;
    Pixel colour = page_severity_colour(finding->severity);
    g_autoptr(GString) heading = g_string_new(NULL);
    g_string_printf(heading, "%s: %s", severity_name(finding->severity), finding->name);
    if (finding->cell != MP_NONE)
        g_string_append_printf(heading, " at %d,%d", mp_shown_cell_x(&view->map, finding->cell),
                               mp_shown_cell_y(&view->map, finding->cell));

    page->y += margin / 2;
    page_tag(page->drawing, margin, page->y - 3 * scale, scale, number, colour);
    page_paragraph(page, indent, heading->str, colour);
    page_paragraph(page, indent, finding->message, PAGE_INK);
    if (finding->fix.text) {
        g_autofree char *fix = g_strdup_printf("fix: %s", finding->fix.text);
        page_paragraph(page, indent, fix, symbol_ink(SYMBOL_FIX));
    }
}

static void add_findings(Page *page, const MapView *view)
{
    const GArray *findings = map_marks_findings(view);
    guint total = findings ? findings->len : 0, listed = 0;
    int longest = (1 + 2 * PAGE_MAX_LINES + 2) * PAGE_LINE * page->scale;
    for (; listed < MIN(total, MARKS_MAX_NUMBERED) && page->y + longest < PAGE_MAX_SIDE; listed++)
        add_finding(page, view, &g_array_index(findings, Finding, listed), listed + 1);
    if (listed < total) {
        g_autofree char *rest = g_strdup_printf("and %u more: see mapc check", total - listed);
        page_paragraph(page, 0, rest, PAGE_FAINT);
    }
}

GBytes *map_page_png(const RenderContext *render, uint32_t map, Diags *diags)
{
    MpMap packed = mp_map(render->input->pack, map);
    Box cells = cells_to_show(render->input, &packed);
    int side = MAX(cells.width, cells.height);
    bool small = cells.width * cells.height <= SMALL_MAP && side <= SMALL_SIDE;
    bool faulty = map_marks_has_error(render, map) && side <= FAULTY_SIDE;
    Zoom zoom = map_view_fit(small || faulty ? SYMBOL_MAX_SIZE : SYMBOL_SIZE, side, MAP_ROOM);
    g_autoptr(MapView) view = map_view_new(render, map, zoom, DETAIL_FULL, diags);
    if (!view || !map_marks_add(view, diags))
        return NULL;

    Box first = map_view_cell(view, cells.x, cells.y);
    Box last = map_view_cell(view, cells.x + cells.width - 1, cells.y + cells.height - 1);
    Crop crop = {view,
                 cells,
                 {first.x, first.y, last.x + last.width - first.x, last.y + last.height - first.y}};
    g_auto(Page) page = page_new(RULER_WIDTH + crop.pixels.width, LARGE_PAGE);
    g_autofree char *description = describe_map(view);
    g_autofree char *label = emit_map_label(&packed);
    page_heading(&page, label, description);
    add_map(&page, &crop);
    legend_add_rows(&(Legend){render->symbols, view->shown, view->art, emit_upper_level(&packed)},
                    &page);
    add_findings(&page, view);
    return page_png(&page, render->input->jobs);
}
