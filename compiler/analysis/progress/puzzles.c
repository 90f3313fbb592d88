/* Builds, as it is asked for, the graph of each map's regions.
 *
 * A *layout* is a value for each of the map's variables, the boulders' cells among them. A region
 * is the places of one layout that steps join both ways. Pushes, hops and the like join the
 * regions. */
#include "puzzles.h"

#include <string.h>

/* A map, as it is entered with one stack of return places. */
typedef struct Puzzle {
    const GArray *variables;
    GArray *triggers;  /* Whether each is working is part of a layout. */
    GArray *places;    /* By local number. */
    uint32_t *steps;   /* By local number, then dir: where a step that can be undone leads. */
    uint64_t *special; /* The places that have other moves too. */
    uint32_t *by_node; /* 1 + a local number, or 0. */
    uint64_t *covered, *frontier; /* Scratch: two sets of places. */
    size_t words;                 /* In a region's set of places. */
    RecordSet layouts;            /* The variables, then the triggers. */
    GArray *latest;               /* By layout: its latest region. */
    RecordSet outcomes;           /* The variables, then the place that it leads to. */
    uint32_t *record;             /* Room for one of either. */
} Puzzle;

typedef struct Region {
    Puzzle *puzzle;
    uint32_t layout, earlier; /* The next region of that layout, or MP_NONE. */
    uint32_t bits;            /* Where its places are in `bits`. */
    MpRange moves, met;
    bool expanded, won;
    bool finishes;        /* The player is known to be able to leave or win. */
    uint32_t mark, entry; /* For `explore`: when it was reached, and by which move. */
    PuzzleSummary *summary;
} Region;

struct Puzzles {
    Zones *zones;
    const Roles *roles;
    GPtrArray *by_visit; /* Puzzle */
    uint32_t *local;     /* By place. */
    GArray *regions, *moves, *met, *bits;
    uint32_t *queue, *tried; /* Scratch: lists of local numbers. */
    uint32_t mark;
};

static Region *region_at(const Puzzles *puzzles, uint32_t region)
{
    return &g_array_index(puzzles->regions, Region, region);
}

static const PuzzleMove *move_at(const Puzzles *puzzles, uint32_t move)
{
    return &g_array_index(puzzles->moves, PuzzleMove, move);
}

static uint64_t *bits_of(const Puzzles *puzzles, uint32_t region)
{
    return &g_array_index(puzzles->bits, uint64_t, region_at(puzzles, region)->bits);
}

static Puzzle *puzzle_of(Puzzles *puzzles, uint32_t place)
{
    return puzzles->by_visit->pdata[zones_visit(puzzles->zones, puzzles->zones->places[place].at)];
}

bool puzzles_region_has(const Puzzles *puzzles, uint32_t region, uint32_t place)
{
    return bits_has(bits_of(puzzles, region), puzzles->local[place]);
}

/* ---- Setting up ---- */

/* Where a bare step leads, or MP_NONE. */
static uint32_t step_from(const Zones *zones, uint32_t place, MpDir dir)
{
    Position at = zones->places[place].at;
    if (story_find(zones->story, at.map, mp_node_cell(at.node), MP_THING_HOLE) != MP_NONE)
        return MP_NONE;
    for (uint32_t i = zones->places[place].first_way; i < zones->places[place + 1].first_way; i++)
        if (zones->ways[i].press.dir == dir && zones->ways[i].detail == 0)
            return zones->ways[i].to;
    return MP_NONE;
}

static void join_steps(const Puzzles *puzzles, Puzzle *puzzle)
{
    const Zones *zones = puzzles->zones;
    uint32_t count = puzzle->places->len;
    puzzle->words = bits_words(count);
    puzzle->steps = g_new(uint32_t, (size_t)count * 4);
    puzzle->special = g_new0(uint64_t, puzzle->words);
    puzzle->covered = g_new(uint64_t, puzzle->words);
    puzzle->frontier = g_new(uint64_t, puzzle->words);
    for (uint32_t local = 0; local < count; local++) {
        uint32_t place = indices_at(puzzle->places, local);
        uint32_t others = zones->places[place + 1].first_way - zones->places[place].first_way;
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t to = step_from(zones, place, dir);
            bool both_ways = to != MP_NONE && step_from(zones, to, mp_opposite(dir)) == place;
            puzzle->steps[local * 4 + dir] = both_ways ? puzzles->local[to] : MP_NONE;
            if (both_ways)
                others--;
        }
        if (others > 0)
            bits_add(puzzle->special, local);
        puzzle->by_node[zones->places[place].at.node] = local + 1;
    }
}

static Puzzle *puzzle_new(const Puzzles *puzzles, uint32_t map)
{
    const Story *story = puzzles->zones->story;
    Puzzle *puzzle = g_new0(Puzzle, 1);
    puzzle->variables = puzzles->roles->puzzle_variables->pdata[map];
    puzzle->triggers = indices_new();
    MpRange things = story->by_map[map].things;
    for (uint32_t thing = things.first; thing < things.first + things.count; thing++)
        if (story_is_trigger(story, thing) && !story_is_idle(story, thing))
            indices_add(puzzle->triggers, thing);
    puzzle->places = indices_new();
    puzzle->by_node = g_new0(uint32_t, (size_t)story->maps[map].cell_count * (MP_LAYER_LEVELS + 1));
    puzzle->layouts = record_set_of(puzzle->variables->len + puzzle->triggers->len);
    puzzle->latest = indices_new();
    puzzle->outcomes = record_set_of(puzzle->variables->len + 1);
    puzzle->record = g_new(uint32_t, puzzle->layouts.words + 1);
    return puzzle;
}

static void puzzle_free(void *data)
{
    Puzzle *puzzle = data;
    if (!puzzle)
        return;
    g_array_unref(puzzle->triggers);
    g_array_unref(puzzle->places);
    g_array_unref(puzzle->latest);
    record_set_clear(&puzzle->layouts);
    record_set_clear(&puzzle->outcomes);
    void *arrays[] = {puzzle->steps,    puzzle->special, puzzle->by_node, puzzle->covered,
                      puzzle->frontier, puzzle->record,  puzzle};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
}

Puzzles *puzzles_new(Zones *zones, const Roles *roles)
{
    Puzzles *puzzles = g_new(Puzzles, 1);
    *puzzles = (Puzzles){.zones = zones,
                         .roles = roles,
                         .by_visit = g_ptr_array_new_with_free_func(puzzle_free),
                         .local = g_new(uint32_t, zones->place_count),
                         .regions = g_array_new(FALSE, FALSE, sizeof(Region)),
                         .moves = g_array_new(FALSE, FALSE, sizeof(PuzzleMove)),
                         .met = indices_new(),
                         .bits = g_array_new(FALSE, TRUE, sizeof(uint64_t)),
                         .queue = g_new(uint32_t, zones->place_count),
                         .tried = g_new(uint32_t, zones->place_count)};
    g_ptr_array_set_size(puzzles->by_visit, (int)zones->visits.count);
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        uint32_t place = zones->zones[zone].place;
        Position at = zones->places[place].at;
        if (!zones->zones[zone].has_puzzle)
            continue;
        if (!puzzle_of(puzzles, place))
            puzzles->by_visit->pdata[zones_visit(zones, at)] = puzzle_new(puzzles, at.map);
        puzzles->local[place] = puzzle_of(puzzles, place)->places->len;
        indices_add(puzzle_of(puzzles, place)->places, place);
    }
    for (guint i = 0; i < puzzles->by_visit->len; i++)
        if (puzzles->by_visit->pdata[i])
            join_steps(puzzles, puzzles->by_visit->pdata[i]);
    return puzzles;
}

void puzzles_free(Puzzles *puzzles)
{
    for (guint i = 0; i < puzzles->regions->len; i++) {
        PuzzleSummary *summary = region_at(puzzles, i)->summary;
        if (summary) {
            g_array_unref(summary->outcomes);
            g_array_unref(summary->met);
            g_array_unref(summary->places);
            g_free(summary);
        }
    }
    g_ptr_array_unref(puzzles->by_visit);
    g_array_unref(puzzles->regions);
    g_array_unref(puzzles->moves);
    g_array_unref(puzzles->met);
    g_array_unref(puzzles->bits);
    g_free(puzzles->local);
    g_free(puzzles->queue);
    g_free(puzzles->tried);
    g_free(puzzles);
}

/* ---- Regions ---- */

/* Sets `covered` to the places under boulders, and `frontier` to those from which a move might do
 * more than stay in its region. */
static void find_boulders(const Puzzle *puzzle, const Play *play, uint32_t map)
{
    const GArray *movables = play->story->by_map[map].movables;
    memset(puzzle->covered, 0, puzzle->words * sizeof(uint64_t));
    memcpy(puzzle->frontier, puzzle->special, puzzle->words * sizeof(uint64_t));
    for (guint i = 0; i < movables->len; i++) {
        uint32_t thing = indices_at(movables, i);
        int32_t value = play->variables[story_variable(play->story, thing)];
        if (play->story->things[thing].kind != MP_THING_BOULDER || !value)
            continue;
        for (uint32_t level = 0; level <= MP_LAYER_LEVELS; level++) {
            uint32_t local = puzzle->by_node[mp_node((uint32_t)value - 1, level)] - 1;
            if (local == MP_NONE)
                continue;
            bits_add(puzzle->covered, local);
            bits_add(puzzle->frontier, local);
            for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
                if (puzzle->steps[local * 4 + dir] != MP_NONE)
                    bits_add(puzzle->frontier, puzzle->steps[local * 4 + dir]);
        }
    }
}

static void flood(Puzzles *puzzles, const Puzzle *puzzle, uint32_t start, uint64_t *bits)
{
    if (bits_has(puzzle->covered,
                 start)) { /* Who arrives on a boulder can step off, but not on again. */
        bits_add(bits, start);
        return;
    }
    uint32_t *queue = puzzles->queue, count = 1;
    queue[0] = start;
    memcpy(bits, puzzle->covered, puzzle->words * sizeof *bits);
    bits_add(bits, start);
    for (uint32_t head = 0; head < count; head++) {
        const uint32_t *steps = &puzzle->steps[(size_t)queue[head] * 4];
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            if (steps[dir] != MP_NONE && !bits_has(bits, steps[dir])) {
                bits_add(bits, steps[dir]);
                queue[count++] = steps[dir];
            }
        }
    }
    for (size_t i = 0; i < puzzle->words; i++)
        bits[i] &= ~puzzle->covered[i];
    work_spend(&puzzles->zones->story->budget, count);
}

static void record_variables(Puzzle *puzzle, const Play *play)
{
    for (guint i = 0; i < puzzle->variables->len; i++)
        puzzle->record[i] = (uint32_t)play->variables[indices_at(puzzle->variables, i)];
}

uint32_t puzzles_region(Puzzles *puzzles, const Play *play)
{
    WorkBudget *budget = &play->story->budget;
    uint32_t place = zones_place(puzzles->zones, play->at);
    Puzzle *puzzle = puzzle_of(puzzles, place);
    record_variables(puzzle, play);
    for (guint i = 0; i < puzzle->triggers->len; i++)
        puzzle->record[puzzle->variables->len + i] =
            !play->working || play->working[indices_at(puzzle->triggers, i)] ? 1 : 0;
    uint32_t layout = record_set_add(&puzzle->layouts, puzzle->record, budget);
    if (layout == puzzle->latest->len)
        indices_add(puzzle->latest, MP_NONE);

    uint32_t *latest = &g_array_index(puzzle->latest, uint32_t, layout);
    for (uint32_t region = *latest; region != MP_NONE; region = region_at(puzzles, region)->earlier)
        if (bits_has(bits_of(puzzles, region), puzzles->local[place]))
            return region;

    Region region = {puzzle, layout, *latest, puzzles->bits->len, .won = play_is_won(play)};
    *latest = puzzles->regions->len;
    g_array_append_val(puzzles->regions, region);
    g_array_set_size(puzzles->bits, puzzles->bits->len + (guint)puzzle->words);
    work_spend(budget, sizeof region + puzzle->words * sizeof(uint64_t));
    find_boulders(puzzle, play, play->at.map);
    flood(puzzles, puzzle, puzzles->local[place], bits_of(puzzles, *latest));
    return *latest;
}

static void try_press(Puzzles *puzzles, PuzzleMove move, Play *play)
{
    Puzzle *puzzle = region_at(puzzles, move.region)->puzzle;
    play->at = puzzles->zones->places[move.place].at;
    play->left = false;
    PlayMark before = play_mark(play);
    if (!play_move(play, move.press))
        return;
    for (uint32_t i = before.event_count; i < play->event_count; i++)
        if (play->events[i].kind != EVENT_PUSHED)
            indices_add(puzzles->met, play->events[i].id);
    if (play->left) {
        play_put_away(play);
        record_variables(puzzle, play);
        puzzle->record[puzzle->variables->len] = zones_place(puzzles->zones, play->at);
        move.outcome = record_set_add(&puzzle->outcomes, puzzle->record, &play->story->budget);
    } else {
        move.to = puzzles_region(puzzles, play);
    }
    if (move.to != move.region)
        g_array_append_val(puzzles->moves, move);
    work_spend(&play->story->budget, sizeof move);
    play_undo(play, before);
}

/* Tries each move from a place but for the steps that stay in its region. */
static void try_place(Puzzles *puzzles, uint32_t region, uint32_t local, Play *play)
{
    const Puzzle *puzzle = region_at(puzzles, region)->puzzle;
    const uint64_t *bits = bits_of(puzzles, region);
    unsigned inside = 0;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if (puzzle->steps[local * 4 + dir] != MP_NONE &&
            bits_has(bits, puzzle->steps[local * 4 + dir]))
            inside |= 1U << dir;
    const Zones *zones = puzzles->zones;
    uint32_t place = indices_at(puzzle->places, local);
    for (uint32_t i = zones->places[place].first_way; i < zones->places[place + 1].first_way; i++) {
        Press press = zones->ways[i].press;
        if (press.dir > MP_RIGHT || !(inside >> press.dir & 1))
            try_press(puzzles, (PuzzleMove){region, place, press, MP_NONE, MP_NONE}, play);
    }
}

static void expand(Puzzles *puzzles, uint32_t region, Play *play)
{
    const Puzzle *puzzle = region_at(puzzles, region)->puzzle;
    const uint32_t *layout = record_set_at(&puzzle->layouts, region_at(puzzles, region)->layout);
    PlayMark before = play_mark(play);
    for (guint i = 0; i < puzzle->variables->len; i++)
        play_set(play, indices_at(puzzle->variables, i), (int32_t)layout[i]);

    uint32_t first_move = puzzles->moves->len, first_met = puzzles->met->len;
    find_boulders(puzzle, play, puzzles->zones->places[indices_at(puzzle->places, 0)].at.map);
    /* Trying a move may flood another region, which uses the scratch again. */
    uint32_t *tried = puzzles->tried, count = 0;
    for (size_t i = 0; i < puzzle->words; i++)
        for (uint64_t word = puzzle->frontier[i] & bits_of(puzzles, region)[i]; word;
             word &= word - 1)
            tried[count++] = (uint32_t)i * 64 + (uint32_t)__builtin_ctzll(word);
    for (uint32_t i = 0; i < count; i++)
        try_place(puzzles, region, tried[i], play);
    work_spend(&play->story->budget, puzzle->words + count * 8);
    play_undo(play, before);

    Region *own = region_at(puzzles, region);
    own->moves = (MpRange){first_move, puzzles->moves->len - first_move};
    own->met = (MpRange){first_met, puzzles->met->len - first_met};
    own->expanded = true;
}

/* The regions that can be reached, nearest first. With no `play` they must all be expanded. */
static GArray *explore(Puzzles *puzzles, uint32_t start, Play *play)
{
    WorkBudget *budget = &puzzles->zones->story->budget;
    GArray *reached = indices_new();
    indices_add(reached, start);
    region_at(puzzles, start)->mark = ++puzzles->mark;
    for (guint head = 0; head < reached->len && !(play && work_is_spent(budget)); head++) {
        uint32_t region = indices_at(reached, head);
        if (play && !region_at(puzzles, region)->expanded && !region_at(puzzles, region)->won)
            expand(puzzles, region, play);
        MpRange moves = region_at(puzzles, region)->moves;
        work_spend(budget, moves.count);
        for (uint32_t move = moves.first; move < moves.first + moves.count; move++) {
            uint32_t to = move_at(puzzles, move)->to;
            if (to == MP_NONE || region_at(puzzles, to)->mark == puzzles->mark)
                continue;
            region_at(puzzles, to)->mark = puzzles->mark;
            region_at(puzzles, to)->entry = move;
            indices_add(reached, to);
        }
    }
    return reached;
}

/* ---- Summaries ---- */

static bool can_finish(const Puzzles *puzzles, const Region *region)
{
    for (uint32_t i = 0; i < region->moves.count; i++) {
        uint32_t to = move_at(puzzles, region->moves.first + i)->to;
        if (to == MP_NONE || region_at(puzzles, to)->finishes)
            return true;
    }
    return region->won;
}

static uint32_t find_stuck(Puzzles *puzzles, const GArray *reached)
{
    WorkBudget *budget = &puzzles->zones->story->budget;
    uint32_t stuck = MP_NONE;
    for (bool changed = true; changed && !work_is_spent(budget);) {
        changed = false;
        stuck = MP_NONE;
        work_spend(budget, reached->len);
        for (guint i = reached->len; i-- > 0;) {
            Region *region = region_at(puzzles, indices_at(reached, i));
            if (!region->finishes && can_finish(puzzles, region))
                changed = region->finishes = true;
            if (!region->finishes)
                stuck = indices_at(reached, i);
        }
    }
    return work_is_spent(budget) ? MP_NONE : stuck;
}

static void add_new(GArray *list, uint64_t *listed, uint32_t index)
{
    if (!bits_has(listed, index))
        indices_add(list, index);
    bits_add(listed, index);
}

static void summarise(Puzzles *puzzles, PuzzleSummary *summary, const GArray *reached)
{
    const Puzzle *puzzle = region_at(puzzles, summary->region)->puzzle;
    g_autofree uint64_t *outcomes = g_new0(uint64_t, bits_words(puzzle->outcomes.count));
    g_autofree uint64_t *met = g_new0(uint64_t, bits_words(puzzles->zones->story->thing_count));
    g_autofree uint64_t *places = g_new0(uint64_t, puzzle->words);
    for (guint i = 0; i < reached->len; i++) {
        const Region *region = region_at(puzzles, indices_at(reached, i));
        if (region->won && summary->won == MP_NONE)
            summary->won = indices_at(reached, i);
        for (uint32_t j = 0; j < region->moves.count; j++)
            if (move_at(puzzles, region->moves.first + j)->to == MP_NONE)
                add_new(summary->outcomes, outcomes,
                        move_at(puzzles, region->moves.first + j)->outcome);
        for (uint32_t j = 0; j < region->met.count; j++)
            add_new(summary->met, met, indices_at(puzzles->met, region->met.first + j));
        const uint64_t *bits = bits_of(puzzles, indices_at(reached, i));
        for (size_t word = 0; word < puzzle->words; word++)
            places[word] |= bits[word];
    }
    for (uint32_t local = 0; local < puzzle->places->len; local++)
        if (bits_has(places, local))
            indices_add(summary->places, indices_at(puzzle->places, local));
    work_spend(&puzzles->zones->story->budget,
               reached->len * 8 + summary->places->len * sizeof(uint32_t) + 256);
}

PuzzleSummary *puzzles_solve(Puzzles *puzzles, uint32_t region, Play *play)
{
    if (region_at(puzzles, region)->summary)
        return region_at(puzzles, region)->summary;
    g_autoptr(GArray) reached = explore(puzzles, region, play);
    PuzzleSummary *summary = g_new(PuzzleSummary, 1);
    *summary = (PuzzleSummary){
        region, indices_new(), indices_new(), indices_new(), MP_NONE, find_stuck(puzzles, reached),
        0};
    summarise(puzzles, summary, reached);
    return region_at(puzzles, region)->summary = summary;
}

uint32_t puzzles_leave(Puzzles *puzzles, uint32_t place, uint32_t outcome, Play *play)
{
    const Puzzle *puzzle = puzzle_of(puzzles, place);
    const uint32_t *record = record_set_at(&puzzle->outcomes, outcome);
    for (guint i = 0; i < puzzle->variables->len; i++)
        play_set(play, indices_at(puzzle->variables, i), (int32_t)record[i]);
    return record[puzzle->variables->len];
}

GArray *puzzles_path(Puzzles *puzzles, uint32_t region, uint32_t to, uint32_t outcome)
{
    g_autoptr(GArray) reached = explore(puzzles, region, NULL);
    GArray *path = g_array_new(FALSE, FALSE, sizeof(PuzzleMove));
    for (guint i = 0; to == MP_NONE; i++) {
        MpRange moves = region_at(puzzles, indices_at(reached, i))->moves;
        for (uint32_t j = 0; j < moves.count && to == MP_NONE; j++) {
            const PuzzleMove *move = move_at(puzzles, moves.first + j);
            if (move->outcome == outcome) {
                g_array_append_vals(path, move, 1);
                to = move->region;
            }
        }
    }
    while (to != region) {
        const PuzzleMove *move = move_at(puzzles, region_at(puzzles, to)->entry);
        g_array_prepend_vals(path, move, 1);
        to = move->region;
    }
    return path;
}
