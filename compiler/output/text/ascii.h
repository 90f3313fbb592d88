/* Maps as diagrams: whole or in part, bare or with rulers, marks and a legend. */
#ifndef MAPC_ASCII_H
#define MAPC_ASCII_H

#include "emit.h"

typedef enum AsciiTint {
    TINT_ACTOR,
    TINT_FAULT,
    TINT_PATH,
    TINT_FAINT
} AsciiTint;

/* A letter drawn over a cell's glyph. */
typedef struct AsciiMark {
    char letter;
    const char *meaning; /* For the legend. */
    AsciiTint tint;
} AsciiMark;

/* A rectangle of a map, to be marked and then printed. */
typedef struct AsciiGrid {
    const MpMap *map;
    int x, y, width, height;
    const AsciiMark **marks; /* Row by row; NULL where the glyph shows. */
} AsciiGrid;

typedef struct AsciiStyle {
    bool plain; /* Without the rulers and the legend. */
    bool colour;
    int indent;
} AsciiStyle;

/* The rectangle is clipped to the map. */
void ascii_grid_init(AsciiGrid *grid, const MpMap *map, int x, int y, int width, int height);
void ascii_grid_init_whole(AsciiGrid *grid, const MpMap *map);
void ascii_grid_clear(AsciiGrid *grid);

/* Later marks cover earlier ones. `mark` must outlive the grid. Cells outside it are ignored. */
void ascii_mark(AsciiGrid *grid, uint32_t cell, const AsciiMark *mark);

/* Marks starts, NPCs, links, cutscenes and signs. */
void ascii_mark_objects(AsciiGrid *grid);

/* Marks a finding's cells and actors. */
void ascii_mark_finding(AsciiGrid *grid, const Finding *finding);

void ascii_print(GString *out, const AsciiGrid *grid, AsciiStyle style);

typedef enum AsciiView {
    VIEW_LAYERS,
    VIEW_PLAYER,
    VIEW_NPCS,
    VIEW_PINS
} AsciiView;

/* Indexed by AsciiView, and ended by NULL. */
extern const char *const ascii_view_names[];

typedef struct AsciiOptions {
    AsciiView view;
    bool plain; /* Only the grid. */
    bool colour;
} AsciiOptions;

/* One map with a heading, rulers, a legend and a list of its objects. */
void emit_ascii(GString *out, const EmitInput *input, uint32_t index, AsciiOptions options);

/* ascii/NAME.txt */
void emit_ascii_map(GString *out, const EmitInput *input, uint32_t index);

/* atlas.txt: an index, then every map. */
void emit_ascii_atlas(GString *out, const EmitInput *input);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AsciiGrid, ascii_grid_clear)

#endif
