/* Runs the searches in turn, replays what they found, and words the findings. */
#include "progress.h"

#include "dead_ends.h"
#include "explain.h"
#include "move_text.h"
#include "shortest.h"
#include "spheres.h"
#include "story_text.h"

/* In the units of WorkBudget. The default allows some seconds, and a few hundred megabytes. */
enum {
    DEFAULT_WORK = 400 * 1000 * 1000,
    WORK_PER_STATE = 200,
    /* For looking for the fewest moves, which is worth having but decides nothing. */
    SHORTEST_WITNESS_WORK = 6 * 1000 * 1000,
    SHORTEST_SOLUTION_WORK = 1000 * 1000
};

const char *progress_verdict_name(ProgressVerdict verdict)
{
    static const char *const names[] = {[PROGRESS_UNDECIDED] = "undecided",
                                        [PROGRESS_SAFE] = "safe",
                                        [PROGRESS_DEAD_END] = "dead-end",
                                        [PROGRESS_UNWINNABLE] = "unwinnable"};
    return names[verdict];
}

const char *progress_verdict_sentence(ProgressVerdict verdict)
{
    static const char *const sentences[] = {
        [PROGRESS_UNDECIDED] = "the game's progress is undecided",
        [PROGRESS_SAFE] = "the game can be won, and has no dead end",
        [PROGRESS_DEAD_END] = "the game can be won, but has a dead end",
        [PROGRESS_UNWINNABLE] = "the game cannot be won"};
    return sentences[verdict];
}

static uint32_t first_goal(const MpPack *pack)
{
    const MpThing *things = pack->sections[MP_SECTION_THINGS].records;
    for (uint32_t i = 0; i < pack->sections[MP_SECTION_THINGS].count; i++)
        if (things[i].kind == MP_THING_GOAL)
            return i;
    return MP_NONE;
}

bool progress_has_goal(const MpPack *pack)
{
    return first_goal(pack) != MP_NONE;
}

bool progress_has_start(const MpPack *pack)
{
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        for (const MpObject *start = map.objects; start < map.objects + map.object_count; start++)
            if (start->kind == MP_OBJECT_START && mp_cell_at(&map, start->x, start->y) != MP_NONE)
                return true;
    }
    return false;
}

/* ---- Paths ---- */

static void clear_step(void *step)
{
    g_free(((ProgressStep *)step)->deed);
}

static void add_step(ProgressPath *path, const Play *play, PlayMark before, const char *presses,
                     GString *deed)
{
    ProgressStep step = {presses,
                         {play->at.map, play->at.node},
                         {path->changes->len, play->change_count - before.change_count},
                         deed ? g_string_free(deed, FALSE) : NULL};
    for (uint32_t i = before.change_count; i < play->change_count; i++) {
        uint32_t variable = play->changes[i].variable;
        g_array_append_vals(path->changes, &(ProgressChange){variable, play->variables[variable]},
                            1);
    }
    g_array_append_val(path->steps, step);
}

static const char *presses_of(const MpMap *map, Press press)
{
    const MpEdge *link = press.dir == MP_NO_DIR ? &map->edges[press.choice] : NULL;
    return mp_move_presses(map, &(MpMove){.dir = press.dir, .edge = link});
}

/* Plays the moves from a new game, and leaves `play` at their end. Gives the mark before the last.
 */
static PlayMark replay(ProgressPath *path, const Moves *moves, const Zones *zones, Play *play)
{
    path->steps = g_array_new(FALSE, FALSE, sizeof(ProgressStep));
    g_array_set_clear_func(path->steps, clear_step);
    path->changes = g_array_new(FALSE, FALSE, sizeof(ProgressChange));
    guint count = moves_replay(moves, moves->presses->len, zones, play);

    PlayMark before = {0};
    moves_replay(moves, 0, zones, play);
    for (uint32_t name = 0; name < zones->story->name_count; name++)
        if (zones->story->by_name[name].initial > 0)
            g_array_append_vals(path->changes, &(ProgressChange){name, play->variables[name]}, 1);
    add_step(path, play, before, "", NULL);
    g_array_index(path->steps, ProgressStep, 0).changes = (MpRange){0, path->changes->len};
    for (guint i = 0; i < count; i++) {
        Press press = g_array_index(moves->presses, Press, i);
        before = play_mark(play);
        play_move(play, press);
        GString *deed = play->event_count > before.event_count ? g_string_new(NULL) : NULL;
        if (deed)
            move_text_append(deed, play, before, press);
        add_step(path, play, before, presses_of(&zones->story->maps[before.at.map], press), deed);
    }
    return before;
}

/* Searches with a budget of its own. What a search past its budget leaves in the solver is not to
 * be trusted, so it has a solver of its own too. */
static Moves *find_shortest(Zones *zones, ShortestTarget target, int64_t work)
{
    WorkBudget budget = zones->story->budget;
    zones->story->budget.left = work;
    Solver solver;
    solver_init(&solver, zones);
    Moves *moves = shortest_find(&solver, target);
    solver_clear(&solver);
    zones->story->budget = budget;
    return moves;
}

/* ---- Findings ---- */

static void clear_finding(void *finding)
{
    g_free(((ProgressFinding *)finding)->message);
}

static void add_finding(Progress *progress, FindingCode code, const Story *story, uint32_t thing,
                        GString *message, const char *help)
{
    ProgressFinding finding = {code,  story->things[thing].map,      story_cell(story, thing),
                               thing, g_string_free(message, FALSE), help};
    g_array_append_val(progress->findings, finding);
}

static void report_unreached(Progress *progress, const Search *whole)
{
    const Story *story = whole->solver->story;
    g_autoptr(Explainer) explainer = explainer_new(whole, NULL);
    if (whole->won.state == MP_NONE) {
        uint32_t goal = explain_nearest_goal(explainer);
        GString *message = g_string_new("the game cannot be won: the goal ");
        explain_thing(message, explainer, goal);
        add_finding(progress, FINDING_UNWINNABLE, story, goal, message,
                    "move what is needed to where the player can get it first");
    }
    for (uint32_t thing = 0; thing < story->thing_count; thing++) {
        if (!story_is_trigger(story, thing) || (story->things[thing].flags & MP_THING_REPEATS) ||
            bits_has(whole->seen.things, thing))
            continue;
        GString *message = g_string_new(NULL);
        story_text_the_thing(message, story->pack, &story->things[thing]);
        g_string_append(message, story_has_effect(story, thing, MP_TERM_GIVES)
                                     ? " can never be had: it "
                                     : " never fires: it ");
        explain_thing(message, explainer, thing);
        add_finding(progress, FINDING_UNOBTAINABLE, story, thing, message,
                    "open a way to it, or remove it");
    }
}

static void report_solution(Progress *progress, const Search *whole)
{
    Zones *zones = whole->solver->zones;
    g_autoptr(Moves) moves = find_shortest(zones, SHORTEST_TO_WON, SHORTEST_SOLUTION_WORK);
    progress->solution.shortest = moves != NULL;
    if (!moves)
        moves = moves_to(whole, whole->won);
    g_auto(Play) play = {0};
    play_init(&play, zones->story);
    replay(&progress->solution, moves, zones, &play);
    g_assert(play_is_won(&play));
}

/* The thing that the last move set off, or MP_NONE. */
static uint32_t last_thing(const Play *play, PlayMark before)
{
    for (uint32_t i = before.event_count; i < play->event_count; i++)
        if (play->events[i].kind != EVENT_PUSHED)
            return play->events[i].id;
    return MP_NONE;
}

static void report_dead_end(Progress *progress, Solver *solver, Moves *found)
{
    Story *story = solver->story;
    g_autoptr(Moves) shortest =
        find_shortest(solver->zones, SHORTEST_TO_LOST, SHORTEST_WITNESS_WORK);
    progress->witness.shortest = shortest != NULL;
    if (!shortest)
        shortest_cut_witness(solver, found);
    const Moves *moves = shortest ? shortest : found;
    g_auto(Play) play = {0};
    play_init(&play, story);
    PlayMark before = replay(&progress->witness, moves, solver->zones, &play);

    g_auto(Search) rest = {0};
    search_init(&rest, solver);
    search_add_play(&rest, &play);
    search_finish(&rest);
    g_assert(rest.won.state == MP_NONE || work_is_spent(&story->budget));

    guint count = moves->presses->len;
    GString *message = g_string_new(count > 0 ? "after " : "from this start");
    if (count > 0)
        move_text_append(message, &play, before, g_array_index(moves->presses, Press, count - 1));
    g_string_append(message, ", ");
    g_autoptr(Explainer) explainer = explainer_new(&rest, &play);
    explain_loss(message, explainer);
    ProgressFinding finding = {
        FINDING_DEAD_END,
        play.at.map,
        mp_node_cell(play.at.node),
        last_thing(&play, before),
        g_string_free(message, FALSE),
        "give the player a way back, or ask before that move for what is needed after it"};
    g_array_append_val(progress->findings, finding);
}

/* ---- The proof ---- */

static void decide(Progress *progress, Zones *zones)
{
    const WorkBudget *budget = &zones->story->budget;
    Solver solver;
    solver_init(&solver, zones);
    Search whole;
    search_init(&whole, &solver);
    search_add_starts(&whole);
    search_finish(&whole);
    if (!work_is_spent(budget)) {
        report_unreached(progress, &whole);
        if (whole.won.state == MP_NONE) {
            progress->verdict = PROGRESS_UNWINNABLE;
        } else {
            report_solution(progress, &whole);
            g_autoptr(Moves) lost = dead_ends_find(&whole);
            if (lost)
                report_dead_end(progress, &solver, lost);
            if (lost || !work_is_spent(budget))
                progress->verdict = lost ? PROGRESS_DEAD_END : PROGRESS_SAFE;
        }
        spheres_find(&whole, progress);
    }
    search_clear(&whole);
    solver_clear(&solver);
}

static void clear_sphere(void *data)
{
    Sphere *sphere = data;
    g_array_unref(sphere->maps);
    g_array_unref(sphere->triggers);
}

Progress *progress_prove(const MpPack *pack, const ProgressOptions *options)
{
    Progress *progress = g_new0(Progress, 1);
    progress->goal_sphere = progress->goal_key = MP_NONE;
    progress->cell_spheres = g_new0(uint32_t, mp_cell_total(pack));
    progress->spheres = g_array_new(FALSE, FALSE, sizeof(Sphere));
    g_array_set_clear_func(progress->spheres, clear_sphere);
    progress->findings = g_array_new(FALSE, FALSE, sizeof(ProgressFinding));
    g_array_set_clear_func(progress->findings, clear_finding);

    Story story;
    story_init(&story, pack, options->with, options->without);
    story.budget.left =
        options->budget ? (int64_t)MIN(options->budget, INT32_MAX) * WORK_PER_STATE : DEFAULT_WORK;
    Zones zones;
    zones_init(&zones, &story);
    if (!work_is_spent(&story.budget))
        decide(progress, &zones);
    if (work_is_spent(&story.budget)) {
        /* Spheres that are cut short would pass for the whole game. */
        if (progress->verdict == PROGRESS_SAFE)
            progress->verdict = PROGRESS_UNDECIDED;
        add_finding(
            progress, FINDING_UNDECIDED, &story, first_goal(pack),
            g_string_new("the search of the game's progress ran out of its budget"),
            "raise --budget; or use fewer switches, locks or boulders that depend on each other");
    }
    zones_clear(&zones);
    story_clear(&story);
    return progress;
}

static void clear_path(ProgressPath *path)
{
    g_clear_pointer(&path->steps, g_array_unref);
    g_clear_pointer(&path->changes, g_array_unref);
}

void progress_free(Progress *progress)
{
    g_free(progress->cell_spheres);
    g_array_unref(progress->spheres);
    g_array_unref(progress->findings);
    clear_path(&progress->solution);
    clear_path(&progress->witness);
    g_free(progress);
}
