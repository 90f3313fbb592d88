/* Draws a rectangle of a map in letters. */
#include <string.h>

#include "ascii.h"
#include "glyph.h"
#include "mp_origin.h"

enum {
    LEGEND_WIDTH = 80
};

void ascii_grid_init(AsciiGrid *grid, const MpMap *map, int x, int y, int width, int height)
{
    int right = MIN(x + width, (int)map->width), bottom = MIN(y + height, (int)map->height);
    x = MAX(x, 0);
    y = MAX(y, 0);
    *grid = (AsciiGrid){map, x, y, MAX(right - x, 0), MAX(bottom - y, 0), NULL};
    grid->marks = g_new0(const AsciiMark *, (size_t)grid->width * grid->height);
}

void ascii_grid_init_whole(AsciiGrid *grid, const MpMap *map)
{
    ascii_grid_init(grid, map, 0, 0, (int)map->width, (int)map->height);
}

void ascii_grid_clear(AsciiGrid *grid)
{
    g_clear_pointer(&grid->marks, g_free);
}

void ascii_mark(AsciiGrid *grid, uint32_t cell, const AsciiMark *mark)
{
    if (cell == MP_NONE)
        return;
    int x = mp_cell_x(grid->map, cell) - grid->x, y = mp_cell_y(grid->map, cell) - grid->y;
    if (x >= 0 && y >= 0 && x < grid->width && y < grid->height)
        grid->marks[y * grid->width + x] = mark;
}

/* A terminal's colour for a glyph, as the parameters of an SGR sequence. */
static const char *glyph_colour(char letter)
{
    static const struct {
        const char *letters, *colour;
    } colours[] = {{"#", "90"},    {",", "33"},         {"_=", "35"},   {"\"Y", "32"},
                   {"~", "34"},    {"*", "36"},         {"TS", "1;33"}, {"+>D", "1;32"},
                   {"G:", "1;35"}, {"^v()udlr", "1;36"}};
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++)
        if (strchr(colours[i].letters, letter))
            return colours[i].colour;
    return NULL;
}

static void append_letter(GString *out, char letter, const AsciiMark *mark, bool colour)
{
    static const char *const tints[] = {[TINT_ACTOR] = "1;7",
                                        [TINT_FAULT] = "1;97;41",
                                        [TINT_PATH] = "1;30;46",
                                        [TINT_FAINT] = "2"};
    const char *code = !colour ? NULL : mark ? tints[mark->tint] : glyph_colour(letter);
    if (code)
        g_string_append_printf(out, "\033[%sm%c\033[0m", code, letter);
    else
        g_string_append_c(out, letter);
}

static int digits(int number)
{
    if (number < 0)
        return 1 + digits(-number);
    return number < 10 ? 1 : 1 + digits(number / 10);
}

/* Tens, written out where there is room for them, above units. */
static void print_ruler(GString *out, const AsciiGrid *grid, int margin)
{
    int first = mp_shown_x(grid->map, grid->x), end = first + grid->width;
    size_t line = out->len;
    for (int x = first; x < end && (end > 10 || first < 0); x++) {
        int past_ten = (x % 10 + 10) % 10;
        bool leads = x == first && 10 - past_ten > digits(x);
        if (past_ten == 0 || leads)
            g_string_append_printf(out, "%*s%d", margin + x - first - (int)(out->len - line), "",
                                   x);
    }
    g_string_append_printf(out, "%s%*s", out->len > line ? "\n" : "", margin, "");
    for (int x = first; x < end; x++)
        g_string_append_c(out, (char)('0' + abs(x % 10)));
    g_string_append_c(out, '\n');
}

/* What a grid turned out to show, by letter. */
typedef struct Shown {
    const char *meanings[128];
    const AsciiMark *marks[128];
} Shown;

static void print_legend_item(GString *out, size_t *line, char letter, const Shown *shown,
                              AsciiStyle style)
{
    const char *meaning = shown->meanings[(int)letter];
    size_t width = strlen(meaning) + 2;
    if (*line && *line + width + 3 > LEGEND_WIDTH) {
        g_string_append_c(out, '\n');
        *line = 0;
    }
    int gap = *line ? 3 : style.indent;
    g_string_append_printf(out, "%*s", gap, "");
    append_letter(out, letter, shown->marks[(int)letter], style.colour);
    g_string_append_printf(out, " %s", meaning);
    *line += gap + width;
}

static void print_legend(GString *out, const Shown *shown, AsciiStyle style)
{
    size_t line = 0;
    for (int letter = '!'; letter <= '~'; letter++)
        if (shown->marks[letter])
            print_legend_item(out, &line, (char)letter, shown, style);
    for (size_t i = 0; i < glyph_count; i++) {
        char letter = glyphs[i].letter;
        if (letter != ' ' && shown->meanings[(int)letter] && !shown->marks[(int)letter])
            print_legend_item(out, &line, letter, shown, style);
    }
    g_string_append(out, line ? "\n" : "");
}

/* Where the layers stand for a game's elevations, its authors know them by that word. */
static void name_elevations(Shown *shown)
{
    static const char *const names[] = {['.'] = "floor",
                                        [','] = "floor at another elevation",
                                        ['_'] = "elevation 0",
                                        ['+'] = "warp",
                                        ['>'] = "warp at elevation 0"};
    for (size_t letter = 0; letter < G_N_ELEMENTS(names); letter++)
        if (names[letter] && shown->meanings[letter] && !shown->marks[letter])
            shown->meanings[letter] = names[letter];
}

void ascii_print(GString *out, const AsciiGrid *grid, AsciiStyle style)
{
    int top = mp_shown_y(grid->map, grid->y);
    int number_width = MAX(digits(top), digits(top + grid->height - 1));
    if (!style.plain)
        print_ruler(out, grid, style.indent + number_width + 1);

    Shown shown = {0};
    for (int row = 0; row < grid->height; row++) {
        const MpCell *cells = &grid->map->cells[mp_cell_at(grid->map, grid->x, grid->y + row)];
        g_string_append_printf(out, "%*s", style.indent, "");
        if (!style.plain)
            g_string_append_printf(out, "%*d ", number_width, top + row);
        for (int column = 0; column < grid->width; column++) {
            const AsciiMark *mark = grid->marks[row * grid->width + column];
            const Glyph *glyph = glyph_for_cell(&cells[column]);
            int letter = (mark ? mark->letter : glyph->letter) & 127;
            shown.meanings[letter] = mark ? mark->meaning : glyph->name;
            shown.marks[letter] = mark;
            append_letter(out, (char)letter, mark, style.colour);
        }
        g_string_append_c(out, '\n');
    }
    if (shown.meanings['.'] && shown.meanings[','] && !shown.marks['.'] && !shown.marks[',']) {
        shown.meanings['.'] = emit_floor_name(LAYER_FLOOR_1, emit_upper_level(grid->map));
        shown.meanings[','] = emit_floor_name(LAYER_FLOOR_2, emit_upper_level(grid->map));
    }
    if (mp_attribute(grid->map, NULL, "elevation_levels"))
        name_elevations(&shown);
    if (!style.plain)
        print_legend(out, &shown, style);
}
