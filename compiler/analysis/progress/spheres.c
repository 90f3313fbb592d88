/* Searches the game once a round, with only the triggers of the earlier spheres working.
 *
 * In "#k.@.A.$#", with a key for the gate A, sphere 0 has the map and the key, and sphere 1 the
 * goal. */
#include "spheres.h"

#include <string.h>

typedef struct Rounds {
    Solver *solver;
    const Story *story;
    const Search *whole;
    bool *working;      /* By thing. */
    GArray *unlisted;   /* The places that some play stands on, and no sphere has yet. */
    bool *listed;       /* By map. */
    bool *fresh;        /* By name: the latest sphere has an effect on it. */
    uint64_t *explored; /* The zones of earlier rounds. */
    uint32_t *keys;     /* By zone that is new in this round: see SphereEntry. */
} Rounds;

/* ---- What opened the way ---- */

static uint32_t fresh_in(const Rounds *rounds, MpRange terms);

static uint32_t fresh_name(const Rounds *rounds, uint32_t name)
{
    return rounds->fresh[name] ? name : fresh_in(rounds, rounds->story->names[name].derived);
}

static uint32_t fresh_in(const Rounds *rounds, MpRange terms)
{
    uint32_t key = MP_NONE;
    for (uint32_t i = 0; i < terms.count && key == MP_NONE; i++) {
        const MpTerm *term = story_term(rounds->story, terms, i);
        if (term->kind == MP_TERM_HAS || term->kind == MP_TERM_LACKS || term->kind == MP_TERM_TAKES)
            key = fresh_name(rounds, term->name);
    }
    return key;
}

static uint32_t key_of_thing(const Rounds *rounds, uint32_t thing)
{
    uint32_t key = fresh_in(rounds, rounds->story->things[thing].when);
    return key != MP_NONE ? key : fresh_in(rounds, rounds->story->things[thing].effects);
}

static uint32_t key_of_exit(const Rounds *rounds, const ZoneExit *exit)
{
    const Zones *zones = rounds->solver->zones;
    MpRange events = zones_detail(zones, exit)->events;
    uint32_t key = MP_NONE;
    for (uint32_t i = events.first; i < events.first + events.count && key == MP_NONE; i++)
        key = zones->events[i].kind == EVENT_MEETS ? key_of_thing(rounds, zones->events[i].id)
                                                   : fresh_name(rounds, zones->events[i].id);
    return key != MP_NONE ? key : rounds->keys[exit->from];
}

/* Spreads from the earlier zones into the new ones: first only where a key explains it. */
static void spread_keys(Rounds *rounds, const uint64_t *seen)
{
    const Zones *zones = rounds->solver->zones;
    g_autoptr(GArray) queue = indices_new();
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        rounds->keys[zone] = MP_NONE;
        if (bits_has(rounds->explored, zone))
            indices_add(queue, zone);
    }
    for (guint head = 0; head < queue->len; head++) {
        MpRange exits = zones->zones[indices_at(queue, head)].exits;
        for (uint32_t i = exits.first; i < exits.first + exits.count; i++) {
            const ZoneExit *exit = &zones->exits[i];
            for (uint32_t end = 0; end <= zones_detail(zones, exit)->detours.count; end++) {
                uint32_t to = zones_exit_end(zones, exit, end);
                if (to == MP_NONE || !bits_has(seen, to) || bits_has(rounds->explored, to) ||
                    rounds->keys[to] != MP_NONE)
                    continue;
                rounds->keys[to] = key_of_exit(rounds, exit);
                if (rounds->keys[to] != MP_NONE)
                    indices_add(queue, to);
            }
        }
    }
}

static uint32_t key_of_goal(const Rounds *rounds, uint32_t zone)
{
    const Zones *zones = rounds->solver->zones;
    Position at = zones->places[zones->zones[zone].place].at;
    uint32_t goal = story_find(rounds->story, at.map, mp_node_cell(at.node), MP_THING_GOAL);
    uint32_t key = goal == MP_NONE ? MP_NONE : key_of_thing(rounds, goal);
    return key != MP_NONE ? key : rounds->keys[zone];
}

/* By thing, for those that are met from a new zone. */
static uint32_t *find_trigger_keys(const Rounds *rounds)
{
    const Zones *zones = rounds->solver->zones;
    uint32_t *keys = g_new(uint32_t, rounds->story->thing_count);
    memset(keys, 0xFF, rounds->story->thing_count * sizeof *keys);
    for (guint i = 0; i < zones->loot->len; i++) {
        ZoneLoot loot = g_array_index(zones->loot, ZoneLoot, i);
        keys[loot.thing] = MIN(keys[loot.thing], rounds->keys[loot.zone]);
    }
    for (uint32_t i = 0; i < zones->exit_count; i++) {
        MpRange events = zones_detail(zones, &zones->exits[i])->events;
        for (uint32_t j = events.first; j < events.first + events.count; j++)
            if (zones->events[j].kind == EVENT_MEETS && !rounds->working[zones->events[j].id])
                keys[zones->events[j].id] =
                    MIN(keys[zones->events[j].id], key_of_exit(rounds, &zones->exits[i]));
    }
    return keys;
}

/* ---- Rounds ---- */

static int compare_entries(const void *a, const void *b)
{
    const SphereEntry *left = a, *right = b;
    return left->index < right->index ? -1 : left->index > right->index ? 1 : 0;
}

static void list_maps(Rounds *rounds, const uint64_t *seen, Progress *progress, GArray *maps)
{
    const Zones *zones = rounds->solver->zones;
    guint kept = 0;
    for (guint i = 0; i < rounds->unlisted->len; i++) {
        const Place *place = &zones->places[indices_at(rounds->unlisted, i)];
        if (!bits_has(seen, place->zone)) {
            g_array_index(rounds->unlisted, uint32_t, kept++) = indices_at(rounds->unlisted, i);
            continue;
        }
        uint32_t map = place->at.map;
        uint32_t *number =
            &progress
                 ->cell_spheres[mp_cell_index(rounds->story->pack, (MpPlace){map, place->at.node})];
        *number = *number ? *number : progress->spheres->len + 1;
        if (!rounds->listed[map])
            g_array_append_vals(maps, &(SphereEntry){map, rounds->keys[place->zone], true}, 1);
        rounds->listed[map] = true;
    }
    g_array_set_size(rounds->unlisted, kept);
    g_array_sort(maps, compare_entries);
}

static void list_triggers(const Rounds *rounds, const uint64_t *met, GArray *triggers)
{
    const Story *story = rounds->story;
    g_autofree uint32_t *keys = find_trigger_keys(rounds);
    for (uint32_t thing = 0; thing < story->thing_count; thing++) {
        if (rounds->working[thing] || !bits_has(met, thing) ||
            !bits_has(rounds->whole->seen.things, thing) || !story_is_trigger(story, thing))
            continue;
        uint32_t key = key_of_thing(rounds, thing);
        SphereEntry entry = {thing, key != MP_NONE ? key : keys[thing],
                             !story_is_idle(story, thing)};
        g_array_append_val(triggers, entry);
    }
}

/* Sets a sphere's triggers working. False if that changes nothing for the next round. */
static bool put_to_work(Rounds *rounds, const GArray *triggers)
{
    bool matters = false;
    memset(rounds->fresh, 0, rounds->story->name_count * sizeof(bool));
    for (guint i = 0; i < triggers->len; i++) {
        SphereEntry entry = g_array_index(triggers, SphereEntry, i);
        MpRange effects = rounds->story->things[entry.index].effects;
        rounds->working[entry.index] = true;
        if (entry.matters)
            matters = true;
        for (uint32_t j = 0; j < effects.count; j++)
            if (story_term(rounds->story, effects, j)->kind != MP_TERM_TAKES)
                rounds->fresh[story_term(rounds->story, effects, j)->name] = true;
    }
    return matters;
}

/* False if it was the last. */
static bool play_round(Rounds *rounds, Progress *progress)
{
    Solver *solver = rounds->solver;
    g_auto(Search) search = {0};
    search_init(&search, solver);
    search.working = rounds->working;
    search_add_starts(&search);
    search_finish(&search);
    work_spend(&solver->story->budget, solver->zones->place_count + solver->zones->exit_count);
    if (work_is_spent(&solver->story->budget))
        return false;

    Sphere sphere = {g_array_new(FALSE, FALSE, sizeof(SphereEntry)),
                     g_array_new(FALSE, FALSE, sizeof(SphereEntry))};
    spread_keys(rounds, search.seen.zones);
    list_maps(rounds, search.seen.zones, progress, sphere.maps);
    list_triggers(rounds, search.seen.things, sphere.triggers);
    for (size_t i = 0; i < solver->zone_words; i++)
        rounds->explored[i] |= search.seen.zones[i];
    bool wins_first = search.won.state != MP_NONE && rounds->whole->won.state != MP_NONE &&
                      progress->goal_sphere == MP_NONE;
    if (wins_first) {
        progress->goal_sphere = progress->spheres->len;
        progress->goal_key = key_of_goal(rounds, search.won.spot.zone);
    }
    g_array_append_val(progress->spheres, sphere);
    if (sphere.maps->len == 0 && sphere.triggers->len == 0 && !wins_first) {
        g_array_set_size(progress->spheres, progress->spheres->len - 1);
        return false;
    }
    return put_to_work(rounds, sphere.triggers);
}

GArray *progress_sphere_keys(const Progress *progress, guint number)
{
    const Sphere *sphere = progress_sphere(progress, number);
    GArray *keys = indices_new();
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    if (number == progress->goal_sphere &&
        g_hash_table_add(listed, GUINT_TO_POINTER(progress->goal_key)))
        indices_add(keys, progress->goal_key);
    const GArray *lists[] = {sphere->triggers, sphere->maps, sphere->triggers};
    for (size_t pass = 0; pass < G_N_ELEMENTS(lists); pass++) {
        for (guint i = 0; i < lists[pass]->len; i++) {
            SphereEntry entry = g_array_index(lists[pass], SphereEntry, i);
            if ((entry.matters || pass > 0) &&
                g_hash_table_add(listed, GUINT_TO_POINTER(entry.key)))
                indices_add(keys, entry.key);
        }
    }
    return keys;
}

void spheres_find(const Search *whole, Progress *progress)
{
    Solver *solver = whole->solver;
    const Story *story = solver->story;
    const Zones *zones = solver->zones;
    g_autofree bool *working = g_new0(bool, story->thing_count);
    g_autoptr(GArray) unlisted = indices_new();
    g_autofree bool *listed = g_new0(bool, story->pack->map_count);
    g_autofree bool *fresh = g_new0(bool, story->name_count + 1);
    g_autofree uint64_t *explored = g_new0(uint64_t, solver->zone_words);
    g_autofree uint32_t *keys = g_new(uint32_t, zones->count);
    for (uint32_t place = 0; place < zones->place_count; place++)
        if (bits_has(whole->seen.zones, zones->places[place].zone))
            indices_add(unlisted, place);

    Rounds rounds = {solver, story, whole, working, unlisted, listed, fresh, explored, keys};
    while (play_round(&rounds, progress))
        continue;
    solver->play.working = NULL;
}
