/* stb_easy_font describes each letter as a few rectangles, which are filled here. */
#include "font.h"

#include <string.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

enum {
    MAX_STROKES = 32 /* In one letter. */
};

/* As stb_easy_font lays it out. */
typedef struct Stroke {
    struct {
        float x, y, z;
        uint8_t colour[4];
    } corners[4];
} Stroke;

char *font_spell(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    char *spelt = g_str_to_ascii(composed, "C");
    for (char *letter = spelt; *letter; letter++)
        if (!g_ascii_isprint(*letter))
            *letter = ' ';
    return spelt;
}

static int letter_width(char letter)
{
    return stb_easy_font_width((char[]){letter, '\0'});
}

int font_width(const char *spelt)
{
    int width = 0;
    for (; *spelt; spelt++)
        width += letter_width(*spelt);
    return width;
}

/* How many of the letters fit. */
static size_t count_fitting(const char *spelt, int width)
{
    size_t count = 0;
    while (spelt[count] && (width -= letter_width(spelt[count])) >= 0)
        count++;
    return count;
}

void font_shorten(char *spelt, int width)
{
    size_t count = count_fitting(spelt, width);
    if (!spelt[count])
        return;
    spelt[count] = '\0';
    for (size_t dots = MIN(count, strlen("...")); dots > 0; dots--)
        spelt[count - dots] = '.';
}

char *font_next_line(const char **spelt, int width)
{
    const char *start = *spelt;
    size_t count = MAX(count_fitting(start, width), 1), end = count;
    while (end > 0 && start[end] && start[end] != ' ')
        end--;
    if (end == 0)
        end = count;
    *spelt = start + end + strspn(start + end, " ");
    return g_strndup(start, end);
}

void font_draw(const Canvas *canvas, int x, int y, int size, const char *spelt, Pixel colour)
{
    for (; *spelt; x += size * letter_width(*spelt++)) {
        Stroke strokes[MAX_STROKES];
        int count =
            stb_easy_font_print(0, 0, (char[]){*spelt, '\0'}, NULL, strokes, sizeof strokes);
        for (int i = 0; i < count; i++) {
            int left = (int)strokes[i].corners[0].x, top = (int)strokes[i].corners[0].y;
            int right = (int)strokes[i].corners[2].x, bottom = (int)strokes[i].corners[2].y;
            Box box = {x + size * left, y + size * top, size * (right - left),
                       size * (bottom - top)};
            canvas_fill(canvas, box, colour);
        }
    }
}
