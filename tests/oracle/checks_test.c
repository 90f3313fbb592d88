/* Verdicts, traps, pins, witnesses and fixes of random maps, against a search of every joint state.
 */
#include <stdio.h>
#include <string.h>

#include "batches.h"
#include "naive.h"

typedef struct Tally {
    GPtrArray *mapc, *naive;
    int subtle; /* Locks that show only across maps, or with an ability. */
    int locked, crowds, trapped, pinned, witnesses, fixes;
    size_t states;
} Tally;

static char *cell_word(int x, int y)
{
    return g_strdup_printf("%d,%d", x, y);
}

static int cell_of(const json_t *place)
{
    return (int)(json_integer_value(json_object_get(place, "y")) * MAX_SIDE +
                 json_integer_value(json_object_get(place, "x")));
}

static bool is_finding(const json_t *finding, const Scene *scene, const char *code)
{
    return g_strcmp0(JSON_TEXT(finding, "map"), scene->name) == 0 &&
           g_strcmp0(JSON_TEXT(finding, "code"), code) == 0;
}

/* Compares the cells of all a scene's findings of one code with those marked. */
static bool same_cells(const Scene *scene, const json_t *findings, const char *code,
                       const bool marks[MAX_CELLS], Tally *tally, int *count)
{
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        const json_t *cells = json_object_get(finding, "cells");
        for (size_t j = 0; is_finding(finding, scene, code) && j < json_array_size(cells); j++) {
            const json_t *cell = json_array_get(cells, j);
            g_ptr_array_add(tally->mapc, cell_word(JSON_INT(cell, 0), JSON_INT(cell, 1)));
        }
    }
    for (int cell = 0; cell < MAX_CELLS; cell++)
        if (marks[cell])
            g_ptr_array_add(tally->naive, cell_word(X(cell), Y(cell)));
    *count += tally->naive->len > 0;
    return expect_same_words(scene, code, tally->mapc, tally->naive);
}

/* A group of scenes with each set of abilities, by the bits of those that it adds. */
typedef struct Worlds {
    NaiveWorld *by_set[(SURF | CUT | KEY) + 1]; /* NULL for a set that makes no difference. */
    int asked_for;
} Worlds;

static Worlds worlds_new(const Scene *group)
{
    Worlds worlds = {0};
    for (int i = 0; i < GROUP_SIZE; i++)
        for (int cell = 0; cell < MAX_CELLS; cell++)
            worlds.asked_for |= group[i].squares[cell].needs & ~group->abilities;
    for (int set = 0; set < (int)G_N_ELEMENTS(worlds.by_set); set++)
        if (!(set & ~worlds.asked_for))
            worlds.by_set[set] = naive_world_new(group, set);
    return worlds;
}

static bool same_traps(const Worlds *worlds, int index, const json_t *findings, Tally *tally)
{
    bool cells[MAX_CELLS] = {0};
    for (int set = 0; set <= worlds->asked_for; set++)
        if (worlds->by_set[set])
            naive_world_traps(worlds->by_set[set], index, cells);
    return same_cells(naive_world_scene(worlds->by_set[0], index), findings, "trap", cells, tally,
                      &tally->trapped);
}

/* Whether one of a pin's walkers leaves no way round on one of its cells. */
static bool cuts_off(const Scene *scene, const json_t *pin)
{
    const json_t *npcs = json_object_get(pin, "npcs"), *cells = json_object_get(pin, "cells");
    bool marks[MAX_CELLS] = {0}, found = false;
    for (size_t i = 0; i < json_array_size(npcs); i++)
        naive_pins(scene, json_string_value(json_array_get(npcs, i))[1] - '0', true, marks);
    for (size_t i = 0; i < json_array_size(cells); i++)
        found |= marks[JSON_INT(json_array_get(cells, i), 1) * MAX_SIDE +
                       JSON_INT(json_array_get(cells, i), 0)];
    return found;
}

static bool same_pins(const Scene *scene, const json_t *findings, Tally *tally)
{
    bool cells[MAX_CELLS] = {0};
    for (int walker = 0; walker < scene->walker_count; walker++)
        naive_pins(scene, walker, false, cells);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *pin = json_array_get(findings, i);
        if (is_finding(pin, scene, "pin") &&
            !g_str_equal(JSON_TEXT(pin, "severity"), cuts_off(scene, pin) ? "warning" : "note"))
            g_ptr_array_add(tally->mapc, g_strdup("the wrong severity"));
    }
    return same_cells(scene, findings, "pin", cells, tally, &tally->pinned);
}

static int abilities_of(const json_t *finding)
{
    const json_t *names = json_object_get(finding, "with");
    int set = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        set |= g_str_equal(name, "surf") ? SURF : g_str_equal(name, "cut") ? CUT : KEY;
    }
    return set;
}

/* What is wrong with a finding's witness, or NULL. */
static const char *replay(const Worlds *worlds, int index, const json_t *finding)
{
    const NaiveWorld *world = worlds->by_set[abilities_of(finding) & worlds->asked_for];
    const StateSpace *space = naive_world_space(world, index);
    const json_t *witness = json_object_get(finding, "witness");
    State state;
    if (!witness || !state_space_enter(space, cell_of(witness), &state))
        return "does not begin at an entry";
    const json_t *steps = json_object_get(witness, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *actor = JSON_TEXT(json_array_get(steps, i), "actor");
        const char *presses = JSON_TEXT(json_array_get(steps, i), "move");
        int move = strcmp(presses, LINK_PRESSES) == 0 ? LINK : (int)strcspn(DIR_LETTERS, presses);
        if (!state_space_move(space, &state, actor[0] == 'n' ? actor[1] - '0' : NONE, move))
            return "has a move that cannot be made";
    }
    guint64 origin = (guint64)1 << naive_port(naive_world_scene(world, index), cell_of(witness));
    return naive_world_is_locked(world, index, state_space_find(space, &state), origin)
               ? NULL
               : "ends in a state that is not locked";
}

static const char *naive_verdict(const Worlds *worlds, int index, Tally *tally)
{
    bool has_way_out = false, locked = false;
    for (int set = 0; set <= worlds->asked_for; set++) {
        const NaiveWorld *world = worlds->by_set[set];
        if (!world || !naive_has_way_out(naive_world_scene(world, index)))
            continue;
        const StateSpace *space = naive_world_space(world, index);
        has_way_out = true;
        tally->states += state_space_size(space);
        for (size_t i = 0; i < state_space_size(space) && !locked; i++) {
            const StateFacts *facts = state_space_at(space, i);
            locked = naive_world_is_locked(world, index, facts, facts->origins);
        }
    }
    tally->locked += locked;
    tally->subtle += locked && !state_space_has_lock(naive_world_space(worlds->by_set[0], index));
    return locked ? "soft-lock" : has_way_out ? "safe" : "unchecked";
}

static bool same_verdict(const Worlds *worlds, int index, const json_t *report, Tally *tally)
{
    const Scene *scene = naive_world_scene(worlds->by_set[0], index);
    const char *verdict = naive_verdict(worlds, index, tally);
    tally->crowds += scene->walker_count > 3;
    g_ptr_array_add(tally->naive, g_strdup(verdict));
    g_ptr_array_add(
        tally->mapc,
        g_strconcat("", JSON_TEXT(json_of_scene(report, "maps", scene), "verdict"), NULL));
    if (g_str_equal(verdict, "soft-lock"))
        g_ptr_array_add(tally->naive, g_strdup("a witness"));

    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        if (!is_finding(json_array_get(findings, i), scene, "soft-lock"))
            continue;
        const char *fault = replay(worlds, index, json_array_get(findings, i));
        g_ptr_array_add(tally->mapc,
                        g_strconcat("a witness", fault ? " that " : NULL, fault, NULL));
        tally->witnesses++;
    }
    return expect_same_words(scene, "verdict", tally->mapc, tally->naive);
}

static void apply_fix(Scene *scene, const json_t *fix)
{
    const char *kind = JSON_TEXT(fix, "kind"), *name = JSON_TEXT(fix, "npc");
    int cell = cell_of(fix);
    if (!name)
        scene->squares[cell].layer = g_str_equal(kind, "block") ? 0 : 3;
    else if (g_str_equal(kind, "home"))
        scene->npcs[name[1] - '0'].home = cell;
    else
        scene->npcs[name[1] - '0'].movement =
            g_str_equal(JSON_TEXT(fix, "movement"), "up-down") ? UP_DOWN : LEFT_RIGHT;
}

/* What is wrong with a finding's fix, or NULL. `locks` counts the scene's soft-lock findings. */
static const char *try_fix(const Scene *scene, const json_t *finding, int locks)
{
    g_autofree Scene *fixed = g_memdup2(scene, sizeof *scene);
    apply_fix(fixed, json_object_get(finding, "fix"));
    bool reached[2][MAX_NODES], traps[2][MAX_NODES], pins[2][MAX_CELLS] = {0};
    for (int i = 0; i < 2; i++) {
        naive_reach(i ? fixed : scene, reached[i]);
        naive_traps(i ? fixed : scene, traps[i]);
        for (int walker = 0; walker < scene->walker_count; walker++)
            naive_pins(i ? fixed : scene, walker, false, pins[i]);
    }
    for (int node = 0; node < MAX_NODES; node++) {
        if (fixed->squares[CELL(node)].layer == scene->squares[CELL(node)].layer &&
            (reached[0][node] != reached[1][node] || traps[1][node] > traps[0][node]))
            return "changes where the player can go";
        if (pins[1][CELL(node)] > pins[0][CELL(node)])
            return "makes a new pin";
    }
    bool is_lock = g_str_equal(JSON_TEXT(finding, "code"), "soft-lock");
    if (!is_lock && scene->walker_count == 1 && pins[1][cell_of(finding)])
        return "leaves the pin";
    if (locks > is_lock || naive_state_bound(fixed) > naive_state_bound(scene))
        return NULL;
    g_autoptr(StateSpace) space = state_space_new(fixed);
    return state_space_has_lock(space) ? "leaves a soft-lock" : NULL;
}

static bool fixes_hold(const Scene *scene, const json_t *findings, Tally *tally)
{
    int locks = 0;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        locks += is_finding(finding, scene, "soft-lock");
    }
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (!json_object_get(finding, "fix") ||
            !g_str_equal(JSON_TEXT(finding, "map"), scene->name))
            continue;
        const char *fault = try_fix(scene, finding, locks);
        if (fault)
            g_ptr_array_add(tally->mapc, g_strconcat("a fix that ", fault, NULL));
        tally->fixes++;
    }
    return expect_same_words(scene, "fix", tally->mapc, tally->naive);
}

static int compare_checks(const Scene *scenes, void *context)
{
    json_auto_t *report = json_from("mapc check maps --format json --fail-on never");
    const json_t *findings = json_object_get(report, "findings");
    int wrong = 0;
    for (const Scene *group = scenes; group < scenes + BATCH_SIZE; group += GROUP_SIZE) {
        Worlds worlds = worlds_new(group);
        for (int i = 0; i < GROUP_SIZE; i++) {
            bool same = same_verdict(&worlds, i, report, context);
            same &= same_traps(&worlds, i, findings, context);
            same &= same_pins(&group[i], findings, context);
            same &= fixes_hold(&group[i], findings, context);
            wrong += !same;
        }
        for (int set = 0; set <= worlds.asked_for; set++)
            g_clear_pointer(&worlds.by_set[set], naive_world_free);
    }
    return wrong;
}

static void checks_agree_with_brute_force(void)
{
    g_autoptr(GPtrArray) mapc = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) naive = g_ptr_array_new_with_free_func(g_free);
    Tally tally = {.mapc = mapc, .naive = naive};
    int maps = for_each_batch(compare_checks, &tally);
    printf("\n%d maps (%d with over 3 walkers), %zu joint states: %d lock (%d only across maps or "
           "with an ability), %d have traps, %d have "
           "pins; %d witnesses replayed, %d fixes tried\n",
           maps, tally.crowds, tally.states, tally.locked, tally.subtle, tally.trapped,
           tally.pinned, tally.witnesses, tally.fixes);

    /* Agreement means little unless both answers are common. */
    const int counts[] = {tally.locked, tally.trapped, tally.pinned, tally.fixes / 2};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        CU_ASSERT_TRUE(counts[i] > maps / 20 && counts[i] < maps - maps / 20);
    CU_ASSERT_TRUE(tally.subtle > maps / 100);
}

TEST_MAIN(TEST(checks_agree_with_brute_force))
