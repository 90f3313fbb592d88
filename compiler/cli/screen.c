/* Draws a scene whenever somebody has moved. */
#include "screen.h"

#include "ascii.h"
#include "cli.h"
#include "mp_origin.h"
#include "os.h"
#include "text.h"

enum {
    VIEW_WIDTH = 72,
    VIEW_HEIGHT = 24,
    SPARE_ROWS = 8, /* For the heading, rulers and legend. */
    SMALLEST_VIEW = 9,
    LINGER_SECONDS = 2
};

void screen_init(Screen *screen, int speed)
{
    *screen = (Screen){os_is_terminal(stdout), speed, g_string_new(NULL)};
}

void screen_clear(Screen *screen)
{
    if (screen->scene)
        g_string_free(screen->scene, TRUE);
}

static int view_height(void)
{
    int rows = os_terminal_rows();
    return rows ? MAX(rows - SPARE_ROWS, SMALLEST_VIEW) : VIEW_HEIGHT;
}

/* Where a view of `size` cells begins, to have `middle` in its middle as far as the map allows. */
static int view_start(int middle, int size, uint32_t limit)
{
    return MAX(MIN(middle - size / 2, (int)limit - size), 0);
}

/* Appends the part of the map around the player, with everyone where they are now. */
static void draw(GString *out, const Engine *engine, bool colour)
{
    static const AsciiMark player = {'@', "player", TINT_ACTOR},
                           walker = {'W', "walker", TINT_FAULT},
                           frozen = {'w', "frozen walker", TINT_FAINT},
                           stationary = {'N', "stationary NPC", TINT_FAINT};
    const MpMap *map = &engine->map;
    int height = view_height();
    g_auto(AsciiGrid) grid = {0};
    ascii_grid_init(
        &grid, map, view_start(mp_cell_x(map, engine->player.cell), VIEW_WIDTH, map->width),
        view_start(mp_cell_y(map, engine->player.cell), height, map->height), VIEW_WIDTH, height);
    for (uint32_t i = 0; i < map->object_count; i++) {
        uint32_t cell = mp_cell_at(map, map->objects[i].x, map->objects[i].y);
        if (cell != MP_NONE && (map->cells[cell].flags & MP_CELL_NPC))
            ascii_mark(&grid, cell, &stationary);
    }
    for (uint32_t i = 0; i < map->walker_count; i++)
        if (engine->walkers[i].cell != MP_NONE)
            ascii_mark(&grid, engine->walkers[i].cell,
                       engine->walkers[i].image == ENGINE_HIDDEN ? &frozen : &walker);
    ascii_mark(&grid, engine->player.cell, &player);
    ascii_print(out, &grid, (AsciiStyle){.colour = colour, .indent = 2});
}

static void show(Screen *screen, const Engine *engine)
{
    static const char *const actions[] = {
        [ENGINE_RESTING] = "standing",       [ENGINE_WALKING] = "walking",
        [ENGINE_HOPPING] = "hopping",        [ENGINE_SLIDING] = "sliding",
        [ENGINE_SPINNING] = "spinning",      [ENGINE_BUMPING] = "bumping",
        [ENGINE_OPENING] = "opening a door", [ENGINE_WARPING] = "warping",
        [ENGINE_GONE] = "gone from the game"};
    const MpMap *map = &engine->map;
    g_autoptr(GString) scene = g_string_new(NULL);
    text_append_printable(scene, map->name);
    g_string_append_printf(scene, ":%d,%d", mp_shown_cell_x(map, engine->player.cell),
                           mp_shown_cell_y(map, engine->player.cell));
    if (screen->live)
        g_string_append_printf(scene, ", %s",
                               engine->text_box ? "reading" : actions[engine->action]);
    draw(g_string_append_c(scene, '\n'), engine, cli_colour(stdout));
    if (g_string_equal(scene, screen->scene))
        return;
    g_string_assign(screen->scene, scene->str);
    printf("%sframe %" G_GUINT64_FORMAT ", %s\n", screen->live ? "\033[H\033[J" : "",
           engine->frames, scene->str);
    fflush(stdout);
}

static void look(void *context, const Engine *engine)
{
    Screen *screen = context;
    if (engine->frames % ENGINE_FRAMES_PER_PASS == 0 || engine->frames == 1)
        show(screen, engine);
    if (screen->live)
        g_usleep(G_USEC_PER_SEC / ENGINE_FRAMES_PER_SECOND / screen->speed);
}

void screen_linger(const Screen *screen)
{
    if (screen->live)
        g_usleep(LINGER_SECONDS * G_USEC_PER_SEC / screen->speed);
}

EngineWatcher screen_watcher(Screen *screen)
{
    return (EngineWatcher){look, screen};
}
