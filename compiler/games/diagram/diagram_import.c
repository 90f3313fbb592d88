/* A map from a diagram: each glyph's cell, a floor for the glyphs that do not show theirs, and the
 * objects of its legend. */
#include "diagram_import.h"

#include <string.h>

#include "diagram.h"
#include "file.h"
#include "glyph.h"
#include "object_line.h"

/* The glyph G cannot name the ability that it asks for. */
#define GATE_ABILITY "key"

/* The layer of a cell whose floor is not decided yet. */
enum {
    LAYER_HIDDEN = G_MAXUINT8
};

typedef struct DiagramImport {
    const Diagram *diagram;
    WorldMap *map;
    GPtrArray *objects;                   /* By definition: its ObjectLine, or NULL. */
    const Glyph *grounds[G_MAXUINT8 + 1]; /* By letter: the cell; NULL for a plain floor. */
    GArray *cells_drawn[G_MAXUINT8 + 1];  /* By a letter of the legend: its cells. */
    Diags *diags;
} DiagramImport;

static DiagramDefinition definition_at(const DiagramImport *import, guint index)
{
    return g_array_index(import->diagram->legend, DiagramDefinition, index);
}

static void choose_ground(DiagramImport *import, const ObjectLine *object, char letter, Loc loc)
{
    const char *on = object_line_ground(object);
    const Glyph **ground = &import->grounds[(guchar)letter];
    const Glyph *named = on && strlen(on) == 1 ? glyph_for_letter(*on) : NULL;
    if (on && !named) {
        diag_error(import->diags, loc, "bad-property", "'on' cannot be '%s'", on);
        diag_help(import->diags, "give one of mapc's own glyphs, as in 'on #'");
    } else if (named || (!*ground && object_line_is_treasure(object))) {
        *ground = named ? named : glyph_for_letter('T');
    }
}

static void parse_legend(DiagramImport *import)
{
    for (guint i = 0; i < import->diagram->legend->len; i++) {
        DiagramDefinition definition = definition_at(import, i);
        Loc loc = loc_at(import->map->loc.file, definition.line);
        ObjectLine *object =
            definition.glyph ? object_line_parse(definition.text, loc, import->diags) : NULL;
        g_ptr_array_add(import->objects, object);
        GArray **cells = &import->cells_drawn[(guchar)definition.glyph];
        if (definition.glyph && !*cells)
            *cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        if (object)
            choose_ground(import, object, definition.glyph, loc);
    }
}

static void fill_cell(DiagramImport *import, int x, int y, char letter)
{
    WorldMap *map = import->map;
    WorldCell *cell = world_cell(map, x, y);
    const Glyph *ground = import->grounds[(guchar)letter];
    if (ground)
        *cell = ground->cell;
    if (!ground || ground->hides_layer)
        cell->layer = LAYER_HIDDEN;
    if (cell->needs > MP_CUT)
        cell->needs = world_map_ability(map, GATE_ABILITY);
    if (import->cells_drawn[(guchar)letter]) {
        g_array_append_vals(import->cells_drawn[(guchar)letter], &(uint32_t){y * map->width + x},
                            1);
        WorldMarker marker = {g_intern_string((char[]){letter, '\0'}), x, y};
        g_array_append_val(map->markers, marker);
    }
}

/* `show --plain` prints one glyph for a cell with any of its sides walled. */
static void report_unknown_walls(const DiagramImport *import, int x, int y)
{
    diag_skipped(import->diags, world_cell_loc(import->map, y), "unknown-walls", SKIPPED_OBJECT,
                 "':' does not say which of its sides are walled, so it is read as floor");
    diag_on_map(import->diags, import->map->name, x, y);
    diag_help(import->diags, "draw another glyph, and define it as in 'w = marker; walls up left'");
}

static void fill_cells(DiagramImport *import)
{
    WorldMap *map = import->map;
    bool reported = false;
    for (int y = 0; y < map->height; y++) {
        const DiagramRow *row = &g_array_index(import->diagram->rows, DiagramRow, y);
        g_array_append_val(map->row_lines, row->line);
        for (int x = 0; x < map->width; x++)
            fill_cell(import, x, y, x < row->width ? row->glyphs[x] : ' ');
        const char *walled = strchr(row->glyphs, ':');
        if (walled && !reported) {
            report_unknown_walls(import, (int)(walled - row->glyphs), y);
            reported = true;
        }
    }
}

/* Gives a patch of hidden cells the floors that border it: 1, 2, or 3 for both. */
static void settle_patch(WorldMap *map, int start, GArray *patch)
{
    unsigned floors = 0;
    g_array_set_size(patch, 0);
    g_array_append_val(patch, start);
    map->cells[start].layer = LAYER_OBSTACLE;
    for (guint i = 0; i < patch->len; i++) {
        int at = g_array_index(patch, int, i);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            WorldCell *next =
                world_cell(map, at % map->width + mp_dx(dir), at / map->width + mp_dy(dir));
            unsigned layer = next ? next->layer : LAYER_OBSTACLE;
            if (layer == LAYER_HIDDEN) {
                int index = (int)(next - map->cells);
                next->layer = LAYER_OBSTACLE;
                g_array_append_val(patch, index);
            } else if (layer == LAYER_FLOOR_1 || layer == LAYER_FLOOR_2 ||
                       layer == LAYER_TRANSITION_1) {
                floors |= layer & MP_LAYER_LEVELS;
            }
        }
    }
    for (guint i = 0; i < patch->len; i++)
        map->cells[g_array_index(patch, int, i)].layer = (uint8_t)(floors ? floors : LAYER_FLOOR_1);
}

static void place_objects(const DiagramImport *import, const Import *run)
{
    WorldMap *map = import->map;
    for (guint i = 0; i < import->objects->len; i++) {
        DiagramDefinition definition = definition_at(import, i);
        Loc loc = loc_at(map->loc.file, definition.line);
        const GArray *cells = import->cells_drawn[(guchar)definition.glyph];
        if (!definition.glyph) {
            object_line_set_map(definition.text, loc, run, map, import->diags);
        } else if (cells->len == 0) {
            diag_warning(import->diags, loc, "unused-glyph", "'%c' is defined, but is in no row",
                         definition.glyph);
            diag_help(import->diags, "draw it, or delete this line");
        }
        size_t errors = import->diags->errors;
        for (guint j = 0; cells && j < cells->len && import->diags->errors == errors; j++)
            object_line_place(import->objects->pdata[i], map, (char[]){definition.glyph, '\0'},
                              &g_array_index(cells, uint32_t, j), 1, import->diags);
    }
}

static void clear_import(DiagramImport *import)
{
    for (guint i = 0; i < import->objects->len; i++) {
        g_clear_pointer(&import->objects->pdata[i], object_line_free);
        g_clear_pointer(&import->cells_drawn[(guchar)definition_at(import, i).glyph],
                        g_array_unref);
    }
    g_ptr_array_unref(import->objects);
}

WorldMap *import_diagram_in(const Import *run, const Source *source, Diags *diags)
{
    DiagramImport import = {.diags = diags};
    g_autoptr(GString) alphabet = g_string_new(NULL);
    for (size_t i = 0; i < glyph_count; i++) {
        g_string_append_c(alphabet, glyphs[i].letter);
        import.grounds[(guchar)glyphs[i].letter] = &glyphs[i];
    }
    g_autoptr(Diagram) diagram = diagram_read(source->path, alphabet->str, source->found, diags);
    if (!diagram)
        return NULL;
    Loc loc = loc_at(source->path, g_array_index(diagram->rows, DiagramRow, 0).line);
    g_autoptr(WorldMap) map =
        world_map_new(file_stem(source->path), loc, diagram->width, diagram->rows->len, diags);
    if (!map)
        return NULL;

    size_t errors = diags->errors;
    import.diagram = diagram;
    import.map = map;
    import.objects = g_ptr_array_new();
    parse_legend(&import);
    fill_cells(&import);
    g_autoptr(GArray) patch = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < map->width * map->height; i++)
        if (map->cells[i].layer == LAYER_HIDDEN)
            settle_patch(map, i, patch);
    if (diags->errors == errors)
        place_objects(&import, run);
    clear_import(&import);
    return diags->errors == errors ? g_steal_pointer(&map) : NULL;
}
