/* Fills the {{slots}} of page/page.html with the page's other files, and with the world. */
#include "html.h"

#include "embedded.h"
#include "glyph.h"
#include "html_parts.h"
#include "messages.h"
#include "parallel.h"
#include "refusal.h"
#include "report.h"

/* The skeleton, then the styles in the order that they apply, then the scripts. */
extern const EmbeddedFile html_page_files[];

/* What the slots are filled from. */
typedef struct Contents {
    const EmitInput *input;
    const Layout *layout;
    const HtmlPictures *pictures;
    GPtrArray *ways_in;
    GString **records; /* By map. */
} Contents;

static void append_title(GString *out, const Contents *contents)
{
    g_autofree char *valid = g_utf8_make_valid(contents->input->title, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append(out, escaped);
}

static void append_style(GString *out, const Contents *contents G_GNUC_UNUSED)
{
    for (const EmbeddedFile *file = html_page_files; file->name; file++)
        if (g_str_has_suffix(file->name, ".css"))
            g_string_append(out, file->bytes);
}

/* An import map that holds the scripts themselves. That lets them stay modules, with no bundler,
 * in a page that is opened from disk. */
static void append_modules(GString *out, const Contents *contents G_GNUC_UNUSED)
{
    json_t *imports = json_object();
    for (const EmbeddedFile *file = html_page_files; file->name; file++) {
        if (!g_str_has_suffix(file->name, ".js"))
            continue;
        g_autofree char *name = g_strconcat("atlas/", file->name, NULL);
        g_autofree char *source = g_strconcat(file->bytes, "//# sourceURL=", name, NULL);
        g_autofree char *base64 = g_base64_encode((const guchar *)source, strlen(source));
        json_object_set_new(imports, name, json_sprintf("data:text/javascript;base64,%s", base64));
    }
    html_append_json(out, json_pack("{s:o}", "imports", imports), 0);
}

static json_t *islands_of(const Layout *layout)
{
    json_t *records = json_array();
    for (guint i = 0; i < layout->islands->len; i++) {
        const LayoutIsland *island = &g_array_index(layout->islands, LayoutIsland, i);
        json_array_append_new(records, json_pack("{s:o*, s:b, s:i, s:i, s:i, s:i}", "title",
                                                 html_text(island->title), "stitched",
                                                 island->stitched, "x", island->x, "y", island->y,
                                                 "width", island->width, "height", island->height));
    }
    return records;
}

/* The names for the numbers and codes in the maps' records. */
static void add_vocabulary(json_t *world, const EmitInput *input)
{
    json_t *kinds = json_array(), *codes = json_object();
    for (size_t i = 0; i < glyph_count; i++)
        json_array_append_new(kinds, json_string(glyphs[i].name));
    g_autoptr(GPtrArray) findings = report_worst_first(input->report);
    for (guint i = 0; i < findings->len; i++) {
        const char *code = ((const Finding *)findings->pdata[i])->name;
        if (!json_object_get(codes, code))
            json_object_set_new(codes, code, json_string(message_help(code).meaning));
    }

    json_t *abilities = json_pack("[s]", ""), *assumed = json_array();
    for (uint32_t number = 1; number <= input->pack->ability_count; number++) {
        const char *name = mp_ability_name(input->pack, number);
        json_array_append_new(abilities, json_text(name));
        if (mp_has(input->player.abilities, number))
            json_array_append_new(assumed, json_text(name));
    }
    json_t *refusals = json_array();
    for (Refusal refusal = REFUSAL_NONE; refusal < REFUSAL_COUNT; refusal++)
        json_array_append_new(refusals, json_string(refusal_texts[refusal]));
    json_object_set_new(world, "refusals", refusals);
    json_object_set_new(world, "glyphs", kinds);
    json_object_set_new(world, "flags", html_flag_names());
    json_object_set_new(world, "codes", codes);
    json_object_set_new(world, "abilities", abilities);
    json_object_set_new(world, "assumed", assumed);
}

static void write_record(void *context, size_t map, Diags *diags G_GNUC_UNUSED)
{
    const Contents *contents = context;
    contents->records[map] = g_string_new(NULL);
    html_append_map(contents->records[map], contents->input, map, contents->layout,
                    &contents->pictures->maps[map], contents->ways_in->pdata[map]);
}

static void append_data(GString *out, const Contents *contents)
{
    const EmitInput *input = contents->input;
    json_t *world =
        json_pack("{s:o*, s:i, s:i, s:i, s:o}", "title", html_text(input->title), "width",
                  contents->layout->width, "height", contents->layout->height, "titleHeight",
                  contents->layout->title_height, "islands", islands_of(contents->layout));
    add_vocabulary(world, input);
    json_object_set_new(world, "summary", report_summary_json(input));
    json_object_set(world, "symbols", contents->pictures->symbols);
    json_object_set(world, "sprites", contents->pictures->sprites);
    g_string_append_c(out, '{');
    html_append_json(out, world, JSON_EMBED);
    html_append_findings(g_string_append_c(out, ','), input, &input->report->general);
    if (input->report->progress)
        html_append_progress(g_string_append_c(out, ','), input);

    parallel_for(input->pack->map_count, input->jobs, write_record, (void *)contents, NULL);
    g_string_append(out, ",\"maps\":[");
    for (uint32_t map = 0; map < input->pack->map_count; map++) {
        g_autoptr(GString) record = contents->records[map];
        g_string_append(out, map > 0 ? ",\n" : "\n");
        g_string_append_len(out, record->str, (gssize)record->len);
    }
    g_string_append(out, "]}");
}

/* Each in an element of its own, which the page decodes only when it comes into view. */
static void append_art(GString *out, const Contents *contents)
{
    for (uint32_t map = 0; map < contents->pictures->map_count; map++) {
        if (!contents->pictures->maps[map].png)
            continue;
        g_string_append_printf(out, "<script type=\"text/plain\" id=\"art-%u\">", map);
        html_append_png(out, contents->pictures->maps[map].png);
        g_string_append(out, "</script>\n");
    }
}

static GString *fill_skeleton(const Contents *contents)
{
    static const struct {
        const char *marker;
        void (*append)(GString *out, const Contents *contents);
    } slots[] = {
        {"{{title}}", append_title}, {"{{style}}", append_style}, {"{{modules}}", append_modules},
        {"{{data}}", append_data},   {"{{art}}", append_art},
    };
    GString *out = g_string_new(NULL);
    const char *rest = html_page_files[0].bytes;
    for (const char *marker; (marker = strstr(rest, "{{"));) {
        g_string_append_len(out, rest, marker - rest);
        size_t slot = 0;
        while (slot + 1 < G_N_ELEMENTS(slots) && !g_str_has_prefix(marker, slots[slot].marker))
            slot++;
        g_assert(g_str_has_prefix(marker, slots[slot].marker));
        slots[slot].append(out, contents);
        rest = marker + strlen(slots[slot].marker);
    }
    return g_string_append(out, rest);
}

GString *emit_html(const EmitInput *input, Renderer *renderer, Diags *diags)
{
    g_auto(HtmlPictures) pictures = {0};
    if (!html_pictures_draw(&pictures, input, renderer, diags))
        return NULL;
    g_auto(Layout) layout;
    layout_world(&layout, input->pack);
    g_autoptr(GPtrArray) ways_in = html_ways_in(input->pack);
    g_autofree GString **records = g_new0(GString *, input->pack->map_count);
    return fill_skeleton(&(Contents){input, &layout, &pictures, ways_in, records});
}
