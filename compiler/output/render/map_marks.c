/* Objects first, then every finding's cells and symbol; then, on a map's own picture, the first few
 * findings are numbered and acted out. */
#include "map_marks.h"

#include "page.h"
#include "sprite.h"
#include "story_text.h"

static Box cell_box(const MapView *view, uint32_t cell)
{
    return map_view_cell(view, mp_cell_x(&view->map, cell), mp_cell_y(&view->map, cell));
}

/* However small the cells are, this is large enough to see. */
static Box visible_box(const MapView *view, uint32_t cell)
{
    Box box = cell_box(view, cell);
    int size = MAX(box.width, SYMBOL_SIZE), shift = (size - box.width) / 2;
    return (Box){box.x - shift, box.y - shift, size, size};
}

static void mark(MapView *view, Box box, Symbol symbol)
{
    draw_list_bitmap(view->marks, box,
                     symbol_bitmap(view->render->symbols, symbol, box.width, true));
    view->shown |= SYMBOL_BIT(symbol);
}

/* A dotted line between the centres of two cells. */
static void mark_trail(MapView *view, uint32_t from, uint32_t to, Pixel colour)
{
    Box start = cell_box(view, from), end = cell_box(view, to);
    int dot = MAX(start.width / 8, 1), centre = (start.width - dot) / 2;
    int64_t dx = end.x - start.x, dy = end.y - start.y;
    int64_t count = MAX(MAX(llabs(dx), llabs(dy)) / (2 * dot), 1);
    for (int64_t i = 0; i <= count; i++) {
        Box box = {start.x + centre + dx * i / count, start.y + centre + dy * i / count, dot, dot};
        draw_list_fill(view->marks, box_grow(box, 1), PAGE_PAPER);
        draw_list_fill(view->marks, box, colour);
    }
}

/* ---- Objects ---- */

/* The world's object for the pack's, if it has a sprite to draw. */
static const WorldObject *with_sprite(const MapView *view, uint32_t index)
{
    const WorldObject *object = view->art ? world_object(view->source, index) : NULL;
    return object && object->kind == MP_OBJECT_NPC && object->sprite ? object : NULL;
}

static bool mark_object(MapView *view, uint32_t index, Diags *diags)
{
    const MpObject *object = &view->map.objects[index];
    uint32_t cell = mp_cell_at(&view->map, object->x, object->y);
    if (cell == MP_NONE)
        return true;
    uint32_t to = mp_cell_at(&view->map, object->to_x, object->to_y);
    if (object->kind == MP_OBJECT_LINK && to != MP_NONE && view->detail == DETAIL_FULL)
        mark_trail(view, cell, to, symbol_ink(SYMBOL_LINK));

    Symbol symbol = symbol_of_object(object);
    const WorldObject *drawn = with_sprite(view, index);
    if (drawn && !sprite_add(view, drawn, diags))
        return false;
    if (drawn && view->detail == DETAIL_FULL)
        mark(view, cell_box(view, cell), symbol - SYMBOL_NPC + SYMBOL_NPC_FRAME);
    else if (!drawn && symbol != SYMBOL_VOID)
        mark(view, cell_box(view, cell), symbol);
    return true;
}

static void mark_things(MapView *view)
{
    const MpPack *pack = view->render->input->pack;
    MpRange things = story_text_things_of(pack, view->map.index);
    for (uint32_t i = things.first; i < things.first + things.count; i++) {
        const MpThing *thing = story_text_thing(pack, i);
        for (uint32_t j = 0; j < thing->cells.count && symbol_of_thing(thing) != SYMBOL_VOID; j++)
            mark(view, cell_box(view, story_text_cell(pack, thing, j)), symbol_of_thing(thing));
    }
}

/* ---- Findings ---- */

const GArray *map_marks_findings(const MapView *view)
{
    const MapReport *report = &view->render->input->report->maps[view->map.index];
    return report->checked ? report->findings : NULL;
}

bool map_marks_has_error(const RenderContext *render, uint32_t map)
{
    const MapReport *report = &render->input->report->maps[map];
    return report->findings->len && finding_at(report, 0)->severity == SEVERITY_ERROR;
}

static Symbol symbol_of_finding(FindingCode code)
{
    switch (code) {
    case FINDING_SOFT_LOCK:
        return SYMBOL_SOFT_LOCK;
    case FINDING_TRAP:
        return SYMBOL_TRAP;
    case FINDING_PIN:
        return SYMBOL_PIN;
    case FINDING_DEAD_END:
        return SYMBOL_DEAD_END;
    case FINDING_BAD_WARP:
        return SYMBOL_BAD_WARP;
    case FINDING_UNREACHABLE:
        return SYMBOL_UNREACHABLE;
    case FINDING_TILE_RANGE:
        return SYMBOL_TEXT_TILE;
    default:
        return SYMBOL_FINDING;
    }
}

static void mark_finding(MapView *view, const Finding *finding)
{
    bool error = finding->severity == SEVERITY_ERROR;
    if (finding->cell == MP_NONE ||
        (finding->severity == SEVERITY_NOTE && view->detail != DETAIL_FULL))
        return;
    if (finding->severity != SEVERITY_NOTE) {
        uint8_t note = error ? NOTE_ERROR : NOTE_WARNING;
        view->notes[finding->cell] |= note;
        for (guint i = 0; i < finding->cells->len; i++)
            view->notes[g_array_index(finding->cells, uint32_t, i)] |= note;
    }
    Box box = error ? visible_box(view, finding->cell) : cell_box(view, finding->cell);
    Symbol symbol = symbol_of_finding(finding->code);
    if (symbol == SYMBOL_FINDING && box.width == SYMBOL_MAX_SIZE) /* Leaves its subject in sight. */
        box.width = box.height = SYMBOL_SIZE;
    mark(view, box, symbol);
}

static void mark_witness(MapView *view, const Witness *witness)
{
    const MpMap *map = &view->map;
    g_autofree uint32_t *cells = g_new(uint32_t, map->walker_count + 1); /* The player's last. */
    for (uint32_t i = 0; i < map->walker_count; i++)
        cells[i] = map->walkers[i].home;
    cells[map->walker_count] = mp_node_cell(witness->entry);
    for (guint i = 0; i < witness->steps->len; i++) {
        const WitnessStep *step = &g_array_index(witness->steps, WitnessStep, i);
        bool player = step->walker == MP_NONE;
        uint32_t *cell = &cells[player ? map->walker_count : step->walker];
        mark_trail(view, *cell, mp_node_cell(step->to),
                   symbol_ink(player ? SYMBOL_PLAYER : SYMBOL_WALKER));
        *cell = mp_node_cell(step->to);
    }
}

static void mark_actor(MapView *view, uint32_t cell, Symbol symbol, Severity severity)
{
    Box box = visible_box(view, cell);
    draw_list_fill(view->marks, box_grow(box, box.width / SYMBOL_SIZE),
                   page_severity_colour(severity));
    draw_list_fill(view->marks, box_grow(box, -box.width / SYMBOL_SIZE), PAGE_PAPER);
    mark(view, box, symbol);
}

/* A soft-lock's actors, where they end. */
static void mark_scene(MapView *view, const Finding *finding)
{
    if (finding->witness.steps)
        mark_witness(view, &finding->witness);
    for (guint i = 0; i < finding->actors->len; i++)
        mark_actor(view, g_array_index(finding->actors, FindingActor, i).cell, SYMBOL_WALKER,
                   finding->severity);
    if (finding->player_cell != MP_NONE)
        mark_actor(view, finding->player_cell, SYMBOL_PLAYER, finding->severity);
}

static int64_t shared_area(Box a, Box b)
{
    return box_area(box_intersect(a, b));
}

/* A tag on the corner of a cell where it is most on the map, and hides least of what is `taken`. */
static void mark_number(MapView *view, uint32_t cell, guint number, Pixel colour, GArray *taken)
{
    Box box = visible_box(view, cell), best = {0};
    int size = PAGE_TAG_SIZE, overlap = box.width / 8;
    int64_t most = INT64_MIN;
    for (int corner = 0; corner < 4; corner++) {
        Box tag = {corner & 1 ? box.x - size + overlap : box.x + box.width - overlap,
                   corner & 2 ? box.y + box.height - overlap : box.y - size + overlap, size, size};
        int64_t clear = 2 * shared_area(tag, (Box){0, 0, view->width, view->height});
        for (guint i = 0; i < taken->len; i++)
            clear -= shared_area(tag, g_array_index(taken, Box, i));
        if (clear > most) {
            most = clear;
            best = tag;
        }
    }
    g_array_append_val(taken, best);
    page_tag(view->marks, MAX(best.x, 0), MAX(best.y, 0), 1, number, colour);
}

static void take_cell(const MapView *view, uint32_t cell, GArray *taken)
{
    if (cell == MP_NONE)
        return;
    Box box = visible_box(view, cell);
    g_array_append_val(taken, box);
}

/* One edit often cures several findings. */
static bool is_first_fix_on_its_cell(const GArray *findings, guint index)
{
    const Fix *fix = &g_array_index(findings, Finding, index).fix;
    for (guint i = 0; i < index; i++) {
        const Fix *earlier = &g_array_index(findings, Finding, i).fix;
        if (earlier->kind != FIX_NONE && earlier->cell == fix->cell)
            return false;
    }
    return fix->kind != FIX_NONE;
}

static void mark_numbered(MapView *view, const GArray *findings)
{
    guint count = MIN(findings->len, MARKS_MAX_NUMBERED);
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(Box));
    for (guint i = count; i-- > 0;) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        if (finding->code == FINDING_SOFT_LOCK)
            mark_scene(view, finding);
        take_cell(view, finding->cell, taken);
        for (guint j = 0; j < finding->actors->len; j++)
            take_cell(view, g_array_index(finding->actors, FindingActor, j).cell, taken);
        if (finding->fix.kind != FIX_NONE) {
            Box box = visible_box(view, finding->fix.cell);
            int size = box.width / 2;
            g_array_append_val(taken, box);
            draw_list_frame(view->marks, box_grow(box, size / 4), size / 4, symbol_ink(SYMBOL_FIX));
            Box tick = {box.x, box.y + size, size, size};
            draw_list_fill(view->marks, tick, PAGE_PAPER);
            mark(view, tick, SYMBOL_FIX);
        }
    }
    for (guint i = 0; i < count; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        if (finding->cell != MP_NONE)
            mark_number(view, finding->cell, i + 1, page_severity_colour(finding->severity), taken);
        if (is_first_fix_on_its_cell(findings, i))
            mark_number(view, finding->fix.cell, i + 1, symbol_ink(SYMBOL_FIX), taken);
    }
}

bool map_marks_add(MapView *view, Diags *diags)
{
    bool ok = true;
    for (uint32_t i = 0; i < view->map.object_count; i++)
        ok = mark_object(view, i, diags) && ok;
    mark_things(view);

    const GArray *findings = map_marks_findings(view);
    if (!findings)
        return ok;
    for (guint i = findings->len; i-- > 0;) /* The worst are first, and must end on top. */
        mark_finding(view, &g_array_index(findings, Finding, i));
    if (view->detail == DETAIL_FULL)
        mark_numbered(view, findings);
    return ok;
}
