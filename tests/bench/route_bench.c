/* mp_route beside a plain breadth-first search of a byte grid, on the same maps in the same run.
 * Status 1 if it takes more than twice as long, or if the two disagree. */
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "game.h"

enum {
    ROUNDS = 15,
    CELLS_PER_ROUND = 1 << 21,
    TARGET = 2
};

/* Walls all round, so the search tests no bounds. */
typedef struct Grid {
    uint32_t side;
    uint8_t *open, *seen;
    uint32_t *queue, *parents;
} Grid;

/* The number of steps, or 0. Like mp_route, it clears its marks and traces its path. */
static uint32_t plain_search(const Grid *grid, uint32_t from, uint32_t to)
{
    const uint32_t steps[] = {-grid->side, grid->side, -1U, 1};
    memset(grid->seen, 0, (size_t)grid->side * grid->side);
    uint32_t tail = 0, length = 0;
    grid->queue[tail++] = from;
    grid->seen[from] = 1;
    for (uint32_t head = 0; head < tail && grid->queue[head] != to; head++) {
        uint32_t cell = grid->queue[head];
        for (int dir = 0; dir < 4; dir++) {
            uint32_t next = cell + steps[dir];
            if (!grid->seen[next] && grid->open[next]) {
                grid->seen[next] = 1;
                grid->parents[next] = cell;
                grid->queue[tail++] = next;
            }
        }
    }
    for (uint32_t cell = to; grid->seen[to] && cell != from; cell = grid->parents[cell])
        length++;
    return length;
}

/* Scatters walls, but not near the two corners that the route joins. Returns the diagram. */
static char *scatter(const Grid *grid, int percent)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GString *diagram = g_string_new(NULL);
    for (uint32_t y = 0, last = grid->side - 1; y <= last; y++) {
        for (uint32_t x = 0; x <= last; x++) {
            bool corner = x + y < 8 || x + y > 2 * last - 8;
            bool open =
                x % last && y % last && (corner || g_rand_int_range(random, 0, 100) >= percent);
            grid->open[y * grid->side + x] = open;
            g_string_append_c(diagram, open ? '.' : '#');
        }
        g_string_append_c(diagram, '\n');
    }
    return g_string_free(diagram, FALSE);
}

static void compile(Game *game, const char *diagram)
{
    g_autofree char *folder = g_dir_make_tmp("mapc-route-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "field.txt", NULL);
    g_auto(Diags) diags = {0};
    if (!g_file_set_contents(path, diagram, -1, NULL) ||
        !game_load(game, &(GameRequest){.project.sources = (char *[]){path, NULL}}, &diags))
        g_error("cannot compile %s", path);
    g_remove(path);
    g_rmdir(folder);
}

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static bool compare(uint32_t side, int percent)
{
    uint32_t cells = side * side, from = side + 1, to = cells - side - 2;
    g_autofree uint8_t *bytes = g_new(uint8_t, 2 * cells);
    g_autofree uint32_t *words = g_new(uint32_t, 2 * cells);
    Grid grid = {side, bytes, bytes + cells, words, words + cells};
    g_autofree char *diagram = scatter(&grid, percent);
    g_auto(Game) game = {0};
    compile(&game, diagram);
    size_t size = mp_scratch_size(&game.pack, 0);
    g_autofree void *scratch = g_malloc(size);
    MpQuery query = {.from = {0, mp_node(from, 1)}, .to = {0, mp_node(to, 1)}};

    uint32_t repeats = CELLS_PER_ROUND / cells;
    uint64_t our_steps = 0, plain_steps = 0;
    double ours = G_MAXDOUBLE, plain = G_MAXDOUBLE;
    for (int round = 0; round < ROUNDS; round++) {
        MpRoute route;
        double began = microseconds();
        for (uint32_t i = 0; i < repeats; i++)
            if (mp_route(&game.pack, &query, scratch, size, &route) == MP_OK)
                our_steps += route.move_count;
        double between = microseconds();
        for (uint32_t i = 0; i < repeats; i++)
            plain_steps += plain_search(&grid, from, to);
        double ended = microseconds();
        ours = MIN(ours, (between - began) / repeats);
        plain = MIN(plain, (ended - between) / repeats);
    }
    bool agree = our_steps == plain_steps && our_steps > 0;
    printf("%4u x %-4u %4d%% %10.1f %10.1f %6.2f%s\n", side, side, percent, ours, plain,
           ours / plain, agree ? "" : "  the routes differ");
    return agree && ours <= TARGET * plain;
}

int main(void)
{
    printf("Corner to corner, best of %d. The target is a ratio of at most %d.\n"
           "Cells       Walls   mp_route      plain  Ratio\n"
           "                          us         us\n",
           ROUNDS, TARGET);
    bool met = true;
    for (uint32_t side = 64; side <= 1024; side *= 4)
        for (int percent = 0; percent <= 25; percent += 25)
            met &= compare(side, percent);
    return !met;
}
