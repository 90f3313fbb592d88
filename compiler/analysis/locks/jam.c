/* Rules a jam out by counting, or failing that by trying to build one. */
#include "jam.h"

enum {
    LARGEST_JAM = 32, /* Past either of these, a jam is assumed. */
    MOST_TRIES = 2000,
    CELLS_PER_TRY = 16 /* That can be flooded in the same time. */
};

/* Each array holds the number of the last flood that marked an item. */
struct JamFinder {
    const Crowd *crowd;
    const JamScene *scene;
    uint32_t *flooded; /* By cell. */
    uint32_t *counted; /* By class. */
    uint32_t *queue;
    uint32_t flood;
    uint32_t tries;
    uint32_t everyone; /* How many walkers there are. */
};

/* A jam in the making: the cells that it must fill, of which the first `filled` have a class. */
typedef struct PartialJam {
    uint32_t size, filled;
    uint32_t cells[LARGEST_JAM + 4];
    uint32_t classes[LARGEST_JAM + 4];
} PartialJam;

JamFinder *jam_finder_new(const Crowd *crowd)
{
    JamFinder *finder = g_new(JamFinder, 1);
    *finder = (JamFinder){.crowd = crowd,
                          .flooded = g_new0(uint32_t, crowd->map->cell_count),
                          .counted = g_new0(uint32_t, crowd->classes->len),
                          .queue = g_new(uint32_t, crowd->map->cell_count)};
    for (guint i = 0; i < crowd->classes->len; i++)
        finder->everyone += crowd_class(crowd, i)->members->len;
    return finder;
}

void jam_finder_free(JamFinder *finder)
{
    g_free(finder->flooded);
    g_free(finder->counted);
    g_free(finder->queue);
    g_free(finder);
}

static uint32_t unplaced_in(const JamFinder *finder, uint32_t walker_class)
{
    return crowd_class(finder->crowd, walker_class)->members->len -
           joint_count_of(finder->scene->state, walker_class);
}

/* Bit dir: where an unplaced walker of this class could be shuffled to from `cell`. */
static unsigned open_moves(const JamFinder *finder, uint32_t walker_class, uint32_t cell)
{
    const Crowd *crowd = finder->crowd;
    const JamScene *scene = finder->scene;
    if (crowd->shared[cell])
        return 0; /* One of two may stay behind. */
    if (crowd_class(crowd, walker_class)->patrol)
        return 0; /* Its cell does not say which way it goes next. */
    unsigned moves =
        mp_walker_moves(crowd->map, crowd_class(crowd, walker_class)->rules, cell, scene->player);
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if ((moves >> dir & 1) &&
            scene->closed[mp_cell_ahead(crowd->map, cell, dir)] == scene->mark)
            moves &= ~(1U << dir);
    return moves;
}

/* How many unplaced walkers could be on `cell` that this flood has not counted yet. */
static uint32_t count_unplaced(JamFinder *finder, uint32_t cell)
{
    const Crowd *crowd = finder->crowd;
    uint32_t count = 0;
    for (uint32_t i = crowd->first_class[cell]; i < crowd->first_class[cell + 1]; i++) {
        uint32_t walker_class = crowd->classes_by_cell[i];
        count +=
            finder->counted[walker_class] == finder->flood ? 0 : unplaced_in(finder, walker_class);
        finder->counted[walker_class] = finder->flood;
    }
    return count;
}

/* Whether the moves that any unplaced walker has, whoever it is, reach more cells than they could
 * fill. */
static bool has_room_to_spare(JamFinder *finder, uint32_t start, uint64_t *work)
{
    const Crowd *crowd = finder->crowd;
    uint32_t flood = ++finder->flood, size = 0, unplaced = count_unplaced(finder, start);
    finder->queue[size++] = start;
    finder->flooded[start] = flood;
    for (uint32_t head = 0; head < size && size <= unplaced; head++) {
        uint32_t cell = finder->queue[head];
        unsigned moves = ~0U; /* Someone can be here, since an unplaced walker's move led here. */
        for (uint32_t i = crowd->first_class[cell]; i < crowd->first_class[cell + 1]; i++)
            if (unplaced_in(finder, crowd->classes_by_cell[i]))
                moves &= open_moves(finder, crowd->classes_by_cell[i], cell);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_ahead(crowd->map, cell, dir);
            if (!(moves >> dir & 1) || finder->flooded[next] == flood)
                continue;
            finder->flooded[next] = flood;
            finder->queue[size++] = next;
            unplaced += count_unplaced(finder, next);
        }
    }
    *work += size;
    return size > unplaced;
}

/* Bit dir: the moves by which an unplaced walker on `cell` would get out of the jam. */
static unsigned escapes(const JamFinder *finder, const PartialJam *jam, uint32_t walker_class,
                        uint32_t cell)
{
    unsigned moves = open_moves(finder, walker_class, cell);
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        for (uint32_t i = 0; i < jam->size && (moves >> dir & 1); i++)
            if (jam->cells[i] == mp_cell_ahead(finder->crowd->map, cell, dir))
                moves &= ~(1U << dir);
    return moves;
}

/* Finds an unplaced walker for one of the jam's cells, if need be by finding another for the cell
 * that it is taken from: an augmenting path. `asked` has a bit for each cell that has been tried.
 */
static bool augment(const JamFinder *finder, PartialJam *jam, uint32_t index, uint64_t *asked)
{
    const Crowd *crowd = finder->crowd;
    uint32_t cell = jam->cells[index];
    *asked |= (uint64_t)1 << index;
    for (uint32_t i = crowd->first_class[cell]; i < crowd->first_class[cell + 1]; i++) {
        uint32_t walker_class = crowd->classes_by_cell[i], matched = 0;
        if (walker_class == jam->classes[index] || escapes(finder, jam, walker_class, cell))
            continue;
        for (uint32_t j = 0; j < jam->filled; j++)
            matched += jam->classes[j] == walker_class;
        bool available = matched < unplaced_in(finder, walker_class);
        for (uint32_t j = 0; j < jam->filled && !available; j++)
            available = jam->classes[j] == walker_class && !(*asked >> j & 1) &&
                        augment(finder, jam, j, asked);
        if (available) {
            jam->classes[index] = walker_class;
            return true;
        }
    }
    return false;
}

/* Fills the next cell, in each way that asks for different cells to be filled after it. */
static bool can_complete(JamFinder *finder, const PartialJam *jam)
{
    if (jam->filled == jam->size || jam->size > LARGEST_JAM || ++finder->tries > MOST_TRIES)
        return true;
    const Crowd *crowd = finder->crowd;
    uint32_t cell = jam->cells[jam->filled];
    unsigned tried = 0; /* A bit for each set of moves. */
    for (uint32_t i = crowd->first_class[cell]; i < crowd->first_class[cell + 1]; i++) {
        unsigned moves = escapes(finder, jam, crowd->classes_by_cell[i], cell);
        if (!unplaced_in(finder, crowd->classes_by_cell[i]) || (tried >> moves & 1))
            continue;
        tried |= 1U << moves;
        PartialJam larger = *jam;
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            if (moves >> dir & 1)
                larger.cells[larger.size++] = mp_cell_ahead(crowd->map, cell, dir);
        uint64_t asked = 0;
        larger.classes[larger.filled++] = MP_NONE;
        if (larger.size <= finder->everyone - finder->scene->state->count &&
            augment(finder, &larger, jam->filled, &asked) && can_complete(finder, &larger))
            return true;
    }
    return false;
}

bool jam_could_hold(JamFinder *finder, const JamScene *scene, uint32_t cell, uint64_t *work)
{
    finder->scene = scene;
    if (has_room_to_spare(finder, cell, work))
        return false;
    finder->tries = 0;
    bool possible = can_complete(finder, &(PartialJam){.size = 1, .cells = {cell}});
    *work += (uint64_t)finder->tries * CELLS_PER_TRY;
    return possible;
}
