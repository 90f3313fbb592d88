/* A map from a diagram: each glyph's cell, and a floor for the glyphs that do not show theirs. */
#include "diagram_import.h"

#include "diagram.h"
#include "file.h"
#include "glyph.h"

/* A diagram cannot name the ability that a gate asks for. */
#define GATE_ABILITY "key"

/* The layer of a cell whose floor is not decided yet. */
enum {
    LAYER_HIDDEN = G_MAXUINT8
};

static void fill_cells(WorldMap *map, const Diagram *diagram)
{
    WorldCell meanings[G_MAXUINT8 + 1] = {0};
    for (size_t i = 0; i < glyph_count; i++) {
        WorldCell *cell = &meanings[(guchar)glyphs[i].letter];
        *cell = glyphs[i].cell;
        if (glyphs[i].hides_layer)
            cell->layer = LAYER_HIDDEN;
    }
    for (int y = 0; y < map->height; y++) {
        const DiagramRow *row = &g_array_index(diagram->rows, DiagramRow, y);
        g_array_append_val(map->row_lines, row->line);
        for (int x = 0; x < map->width; x++) {
            WorldCell *cell = world_cell(map, x, y);
            *cell = meanings[x < row->width ? (guchar)row->glyphs[x] : ' '];
            if (cell->needs > MP_CUT)
                cell->needs = world_map_ability(map, GATE_ABILITY);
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

WorldMap *import_diagram(const Source *source, Diags *diags)
{
    g_autoptr(GString) alphabet = g_string_new(NULL);
    for (size_t i = 0; i < glyph_count; i++)
        g_string_append_c(alphabet, glyphs[i].letter);
    g_autoptr(Diagram) diagram = diagram_read(source->path, alphabet->str, source->found, diags);
    if (!diagram)
        return NULL;

    Loc loc = loc_at(source->path, g_array_index(diagram->rows, DiagramRow, 0).line);
    WorldMap *map =
        world_map_new(file_stem(source->path), loc, diagram->width, diagram->rows->len, diags);
    if (!map)
        return NULL;
    fill_cells(map, diagram);
    g_autoptr(GArray) patch = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < map->width * map->height; i++)
        if (map->cells[i].layer == LAYER_HIDDEN)
            settle_patch(map, i, patch);
    return map;
}
