/* What the files behind emit_html share. page/data.d.ts describes the JSON that they write. */
#ifndef MAPC_HTML_PARTS_H
#define MAPC_HTML_PARTS_H

#include "json_out.h"
#include "layout.h"
#include "renderer.h"

/* ---- html_json.c ---- */

/* A string, with any bad UTF-8 mended. NULL if it is empty, so that the member is left out:
 * by "o*" in json_pack, and by json_object_set_new. */
json_t *html_text(const char *text);

/* NULL for MP_NONE. */
json_t *html_index(uint32_t index);

/* Appends and frees a value, in a form that cannot end a script element. With JSON_EMBED among the
 * flags, its outer brackets are left off. */
void html_append_json(GString *out, json_t *value, size_t flags);

/* Appends an array, in which -n repeats the number before it n more times. */
void html_append_runs(GString *out, const uint32_t *values, size_t count);

/* Appends a PNG's data URI. */
void html_append_png(GString *out, GBytes *png);

/* ---- html_pictures.c ---- */

/* A map's pictures, as the page holds them. */
typedef struct HtmlMapArt {
    GBytes *png; /* NULL for a map with no art. */
    json_t *box;
    json_t *sprites; /* By object, a box or null. */
} HtmlMapArt;

typedef struct HtmlPictures {
    uint32_t map_count;
    HtmlMapArt *maps;
    json_t *symbols, *sprites;
} HtmlPictures;

/* False after an error. Either way the caller clears them. */
bool html_pictures_draw(HtmlPictures *pictures, const EmitInput *input, Renderer *renderer,
                        Diags *diags);
void html_pictures_clear(HtmlPictures *pictures);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HtmlPictures, html_pictures_clear)

/* ---- html_cells.c ---- */

/* By map, a GArray of MpPlace: the return place that each map with a warp to it sets. */
GPtrArray *html_ways_in(const MpPack *pack);

/* Appends the members "moves", "profiles" and "cells". */
void html_append_cells(GString *out, const EmitInput *input, const MpMap *map,
                       const GArray *ways_in);

/* The names of the cell flags, by bit. */
json_t *html_flag_names(void);

/* ---- html_findings.c ---- */

/* Appends the member "findings". */
void html_append_findings(GString *out, const EmitInput *input, const MapReport *report);

/* ---- html_progress.c ---- */

/* Appends the member "progress". The report must have one. */
void html_append_progress(GString *out, const EmitInput *input);

/* ---- html_map.c ---- */

/* Appends a map's record. */
void html_append_map(GString *out, const EmitInput *input, uint32_t index, const Layout *layout,
                     const HtmlMapArt *art, const GArray *ways_in);

#endif
