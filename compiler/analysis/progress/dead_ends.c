/* A sweep finds the most that can be held, but a player may jump a ledge *without* the key. So for
 * each sink and each situation that it is reached in, this asks whether the game can be won from
 * there with no gains at all. Mostly it can, and that settles it.
 *
 * If not, it finds a smallest set of *vital* gains, without which the game is lost even with all
 * the others, and searches for a way to get there while avoiding them. If there is one, that is a
 * dead end. If there is none, whoever gets there has one of them, and it asks again with each in
 * turn. */
#include "dead_ends.h"

#include <string.h>

#include "sinks.h"

/* A search from the starts that avoids some gains. */
typedef struct Avoidance {
    uint64_t *gains;
    guint count;
    bool *forbidden;
    Search search;
} Avoidance;

typedef struct DeadEndProver {
    Solver *solver;
    const Search *whole;
    GArray *possible;      /* The gains that some play fires. */
    GPtrArray *avoidances; /* Avoidance */
    uint32_t zone, situation;
    Moves *found;
} DeadEndProver;

static bool gave_up(const DeadEndProver *prover)
{
    return work_is_spent(&prover->solver->story->budget);
}

static bool can_win(const DeadEndProver *prover, const uint64_t *gains)
{
    g_auto(Search) search = {0};
    search_init(&search, prover->solver);
    search_add(&search, prover->zone, prover->situation, gains);
    return search_can_win(&search);
}

static uint64_t *copy_gains(const DeadEndProver *prover, const uint64_t *gains)
{
    return g_memdup2(gains, prover->solver->gain_words * sizeof *gains);
}

/* Adds to `lost` as many of the possible gains from `first` to `end` as leave it lost, and the
 * others to `vital`. Halving makes that a few searches when few are vital. */
static void split_gains(const DeadEndProver *prover, guint first, guint end, uint64_t *lost,
                        uint64_t *vital)
{
    g_autofree uint64_t *more = copy_gains(prover, lost);
    for (guint i = first; i < end; i++)
        bits_add(more, indices_at(prover->possible, i));
    size_t words = prover->solver->gain_words;
    if (bits_within(more, lost, words) || !can_win(prover, more)) {
        memcpy(lost, more, words * sizeof *lost);
    } else if (end - first == 1) {
        bits_add(vital, indices_at(prover->possible, first));
    } else {
        split_gains(prover, first, first + (end - first) / 2, lost, vital);
        split_gains(prover, first + (end - first) / 2, end, lost, vital);
    }
}

static void avoidance_free(void *data)
{
    Avoidance *avoidance = data;
    search_clear(&avoidance->search);
    g_free(avoidance->gains);
    g_free(avoidance->forbidden);
    g_free(avoidance);
}

static Avoidance *avoid_vital_gains(DeadEndProver *prover, const uint64_t *held)
{
    Solver *solver = prover->solver;
    g_autofree uint64_t *lost = copy_gains(prover, held);
    g_autofree uint64_t *vital = g_new0(uint64_t, solver->gain_words);
    split_gains(prover, 0, prover->possible->len, lost, vital);
    for (guint i = 0; i < prover->avoidances->len; i++) {
        Avoidance *known = prover->avoidances->pdata[i];
        if (memcmp(known->gains, vital, solver->gain_words * sizeof *vital) == 0)
            return known;
    }

    Avoidance *avoidance = g_new0(Avoidance, 1);
    avoidance->gains = g_steal_pointer(&vital);
    avoidance->forbidden = g_new0(bool, solver->story->thing_count);
    work_spend(&solver->story->budget, solver->story->thing_count);
    for (guint i = 0; i < solver->roles.gains->len; i++) {
        if (bits_has(avoidance->gains, i)) {
            avoidance->forbidden[indices_at(solver->roles.gains, i)] = true;
            avoidance->count++;
        }
    }
    search_init(&avoidance->search, solver);
    avoidance->search.forbidden = avoidance->forbidden;
    search_add_starts(&avoidance->search);
    g_ptr_array_add(prover->avoidances, avoidance);
    return avoidance;
}

/* The search goes on only as far as each question needs. */
static uint32_t arrive_avoiding(const DeadEndProver *prover, Avoidance *avoidance)
{
    uint32_t state = search_find(&avoidance->search, prover->zone, prover->situation);
    while (state == MP_NONE && search_step(&avoidance->search, SWEEP_ALL))
        state = search_find(&avoidance->search, prover->zone, prover->situation);
    return state;
}

/* A single gain that is already known to be needed to get here, and is not among those `held`. */
static Avoidance *find_needed_gain(const DeadEndProver *prover, const uint64_t *held)
{
    for (guint i = 0; i < prover->avoidances->len; i++) {
        Avoidance *known = prover->avoidances->pdata[i];
        if (known->count == 1 && known->search.open->len == 0 &&
            !bits_within(known->gains, held, prover->solver->gain_words) &&
            search_find(&known->search, prover->zone, prover->situation) == MP_NONE)
            return known;
    }
    return NULL;
}

/* Looks for a lost state here among those that have at least the gains `held`. */
static void prove(DeadEndProver *prover, const uint64_t *held)
{
    if (can_win(prover, held) || gave_up(prover))
        return;
    Avoidance *avoidance = find_needed_gain(prover, held);
    if (!avoidance)
        avoidance = avoid_vital_gains(prover, held);
    uint32_t state = arrive_avoiding(prover, avoidance);
    if (state != MP_NONE && !gave_up(prover)) {
        prover->found = moves_to(&avoidance->search, (SearchSpot){state, {prover->zone, MP_NONE}});
        return;
    }
    for (guint i = 0; i < prover->solver->roles.gains->len && !prover->found; i++) {
        if (bits_has(avoidance->gains, i) && !gave_up(prover)) {
            g_autofree uint64_t *more = copy_gains(prover, held);
            bits_add(more, i);
            prove(prover, more);
        }
    }
}

Moves *dead_ends_find(const Search *whole)
{
    if (whole->stuck.state != MP_NONE)
        return moves_to(whole, whole->stuck);

    Solver *solver = whole->solver;
    g_autoptr(GArray) possible = indices_new();
    for (guint i = 0; i < solver->roles.gains->len; i++)
        if (bits_has(whole->seen.things, indices_at(solver->roles.gains, i)))
            indices_add(possible, i);
    g_autoptr(GPtrArray) avoidances = g_ptr_array_new_with_free_func(avoidance_free);
    DeadEndProver prover = {solver, whole, possible, avoidances, 0, 0, NULL};

    g_autoptr(GArray) sinks = sinks_find(solver->zones);
    g_autofree uint64_t *none = g_new0(uint64_t, solver->gain_words);
    /* Later situations first: what is learnt there shortens the searches from earlier ones. */
    for (uint32_t situation = solver->situations.count; situation-- > 0;) {
        for (guint i = 0; i < sinks->len && !prover.found && !gave_up(&prover); i++) {
            prover.zone = indices_at(sinks, i);
            prover.situation = situation;
            if (search_find(whole, prover.zone, situation) != MP_NONE)
                prove(&prover, none);
        }
    }
    return prover.found;
}
