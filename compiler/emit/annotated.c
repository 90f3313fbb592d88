/* Lays a map's page out. */
#include "annotated.h"

#include "font.h"
#include "map_marks.h"
#include "page.h"
#include "text.h"

enum {
    SMALL_MAP = 24,   /* In cells a side. It is drawn at twice the size. */
    MAP_ROOM = 6144,  /* The rest of a page's height is enough for its words at their longest. */
    RULER_WIDTH = 34, /* These are at scale 1. */
    RULER_HEIGHT = 14,
    TICK = 3,
    LABEL_PITCH = 32
};

/* The first of 1, 2, 5, 10, 20 and so on that leaves room for the numbers. */
static int ruler_step(Zoom zoom, int pitch)
{
    static const int steps[] = {1, 2, 5};
    for (int power = 1;; power *= 10)
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
            if (zoom_apply(zoom, steps[i] * power) >= pitch)
                return steps[i] * power;
}

static void add_ruler(Page *page, const MapView *view, Box frame, bool across)
{
    int scale = page->scale, tick = TICK * scale,
        count = across ? view->map.width : view->map.height;
    int step = ruler_step(view->zoom, LABEL_PITCH * scale);
    for (int i = 0; i < count; i += step) {
        g_autofree char *label = g_strdup_printf("%d", i);
        int centre = (int)zoom_apply(view->zoom, i) + view->zoom.to / 2;
        int width = scale * font_width(label), height = scale * FONT_CAP_HEIGHT;
        if (across) {
            int x = frame.x + centre, y = frame.y - tick - 1;
            sketch_fill(page->sketch, (Box){x, y, scale, tick}, PAGE_FAINT);
            sketch_text(page->sketch, x - width / 2 + scale, y - height - 2 * scale, scale, label,
                        PAGE_FAINT);
        } else {
            int x = frame.x - tick - 1, y = frame.y + centre;
            sketch_fill(page->sketch, (Box){x, y, tick, scale}, PAGE_FAINT);
            sketch_text(page->sketch, x - width - scale, y - height / 2, scale, label, PAGE_FAINT);
        }
    }
}

static void add_map(Page *page, const MapView *view)
{
    int scale = page->scale;
    Box frame = {PAGE_MARGIN * scale + RULER_WIDTH, page->y + RULER_HEIGHT * scale, view->width,
                 view->height};
    sketch_frame(page->sketch, box_grow(frame, 1), 1, PAGE_RULE);
    sketch_inset(page->sketch, frame, map_view_paint, view);
    add_ruler(page, view, frame, true);
    add_ruler(page, view, frame, false);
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
    g_string_printf(heading, "%s: %s", severity_name(finding->severity),
                    finding_codes[finding->code]);
    if (finding->cell != MP_NONE)
        g_string_append_printf(heading, " at %d,%d", mp_cell_x(&view->map, finding->cell),
                               mp_cell_y(&view->map, finding->cell));

    page->y += margin / 2;
    page_tag(page->sketch, margin, page->y - 3 * scale, scale, number, colour);
    page_paragraph(page, indent, heading->str, colour);
    page_paragraph(page, indent, finding->message, PAGE_INK);
    if (finding->fix.kind != FIX_NONE && finding->fix.text) {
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

GBytes *annotated_png(const Studio *studio, uint32_t map, Diags *diags)
{
    MpMap packed = mp_map(studio->input->pack, map);
    int side = (int)MAX(packed.width, packed.height);
    Zoom zoom = view_zoom_to_fit(side <= SMALL_MAP ? SYMBOL_MAX_SIZE : SYMBOL_SIZE, side, MAP_ROOM);
    g_autoptr(MapView) view = map_view_new(studio, map, zoom, VIEW_FULL, diags);
    if (!view || !map_marks_add(view, diags))
        return NULL;

    g_auto(Page) page = page_new(RULER_WIDTH + view->width);
    g_autofree char *description = describe_map(view);
    page_heading(&page, packed.name, description);
    add_map(&page, view);
    page_legend(&page, studio->symbols, view->shown, view->art);
    add_findings(&page, view);
    return page_png(&page, studio->input->jobs);
}
