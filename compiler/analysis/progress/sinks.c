/* Works out what is certain in each zone, and from that which moves are sure.
 *
 * A *fact* is a gate's condition or an ability that lasts once it holds. It is certain in a zone if
 * every way there needs it. Behind a door that needs the red key, the way back through it is sure.
 */
#include "sinks.h"

#include <string.h>

enum {
    MOST_FACTS = 2048 /* Further ones are never certain, which only makes for more sinks. */
};

typedef struct Facts {
    const Zones *zones;
    uint32_t *of_thing; /* A fact, or MP_NONE. The abilities are the first, by their names. */
    size_t words;
    uint64_t *certain; /* By zone. */
} Facts;

static void number_facts(Facts *facts)
{
    Story *story = facts->zones->story;
    g_auto(RecordSet) known = record_set_of(3);
    for (uint32_t i = 0; i < story->thing_count; i++) {
        const MpThing *gate = &story->things[i];
        facts->of_thing[i] = MP_NONE;
        if (gate->kind != MP_THING_GATE || !story_is_lasting(story, gate->when) ||
            known.count == MOST_FACTS)
            continue;
        /* Gates with one condition open together, but each lock is paid for alone. */
        uint32_t key[] = {gate->when.first, gate->when.count, gate->effects.count ? i : MP_NONE};
        facts->of_thing[i] =
            story->pack->ability_count + record_set_add(&known, key, &story->budget);
    }
    facts->words = bits_words(story->pack->ability_count + known.count);
}

static bool is_guard(const Story *story, PlayEvent event)
{
    return event.kind != EVENT_MEETS || story->things[event.id].kind == MP_THING_GATE;
}

static uint32_t fact_of(const Facts *facts, PlayEvent event)
{
    if (event.kind == EVENT_MEETS)
        return facts->of_thing[event.id];
    return event.kind == EVENT_NEEDS && !facts->zones->story->by_name[event.id].falls ? event.id
                                                                                      : MP_NONE;
}

static uint64_t *certain_in(const Facts *facts, uint32_t zone)
{
    return facts->certain + zone * facts->words;
}

/* Leaves a zone only the facts that are also in `brought`. True if that changes it. */
static bool narrow(const Facts *facts, uint32_t zone, const uint64_t *brought)
{
    uint64_t *certain = certain_in(facts, zone);
    bool changes = !bits_within(certain, brought, facts->words);
    for (size_t i = 0; i < facts->words; i++)
        certain[i] &= brought[i];
    return changes;
}

static bool follow_exit(const Facts *facts, const ZoneExit *exit, uint64_t *brought)
{
    const Zones *zones = facts->zones;
    const WayDetail *detail = zones_detail(zones, exit);
    memcpy(brought, certain_in(facts, exit->from), facts->words * sizeof *brought);
    /* A move with detours may end before any of its guards. */
    for (uint32_t i = 0; i < detail->events.count && detail->detours.count == 0; i++) {
        uint32_t fact = fact_of(facts, zones->events[detail->events.first + i]);
        if (fact != MP_NONE)
            bits_add(brought, fact);
    }
    bool changes = false;
    for (uint32_t end = 0; end <= detail->detours.count; end++) {
        uint32_t to = zones_exit_end(zones, exit, end);
        if (to != MP_NONE && narrow(facts, to, brought))
            changes = true;
    }
    return changes;
}

static void find_certain_facts(const Facts *facts)
{
    const Zones *zones = facts->zones;
    WorkBudget *budget = &zones->story->budget;
    g_autofree uint64_t *brought = g_new0(uint64_t, facts->words);
    memset(facts->certain, 0xFF, zones->count * facts->words * sizeof *brought);
    for (guint i = 0; i < zones->starts->len; i++)
        narrow(facts, zones->places[indices_at(zones->starts, i)].zone, brought);
    for (bool changed = true; changed && !work_is_spent(budget);) {
        changed = false;
        for (uint32_t i = 0; i < zones->exit_count; i++)
            if (follow_exit(facts, &zones->exits[i], brought))
                changed = true;
        work_spend(budget, zones->exit_count * facts->words);
    }
}

static bool is_sure(const Facts *facts, const ZoneExit *exit)
{
    const Zones *zones = facts->zones;
    const WayDetail *detail = zones_detail(zones, exit);
    if (zones->zones[exit->from].has_puzzle || detail->detours.count > 0)
        return false;
    for (uint32_t i = 0; i < detail->events.count; i++) {
        PlayEvent event = zones->events[detail->events.first + i];
        uint32_t fact = fact_of(facts, event);
        if (is_guard(zones->story, event) &&
            (fact == MP_NONE || !bits_has(certain_in(facts, exit->from), fact)))
            return false;
    }
    return true;
}

GArray *sinks_find(const Zones *zones)
{
    GArray *sinks = indices_new();
    g_autofree uint32_t *of_thing = g_new(uint32_t, zones->story->thing_count);
    Facts facts = {zones, of_thing, 0, NULL};
    number_facts(&facts);
    work_spend(&zones->story->budget, zones->count * facts.words * sizeof(uint64_t));
    if (work_is_spent(&zones->story->budget))
        return sinks;
    g_autofree uint64_t *certain = g_new(uint64_t, zones->count * facts.words);
    facts.certain = certain;
    find_certain_facts(&facts);

    g_autofree uint32_t *first = g_new0(uint32_t, zones->count + 1);
    g_autofree uint32_t *targets = g_new0(uint32_t, zones->exit_count + 1);
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        MpRange exits = zones->zones[zone].exits;
        first[zone + 1] = first[zone];
        for (uint32_t i = exits.first; i < exits.first + exits.count; i++)
            if (is_sure(&facts, &zones->exits[i]))
                targets[first[zone + 1]++] = zones->exits[i].to;
    }
    g_autofree uint32_t *parts = zones_connected_parts(zones->count, first, targets);
    g_autofree bool *settled = g_new0(bool, zones->count);
    for (uint32_t zone = 0; zone < zones->count; zone++)
        for (uint32_t i = first[zone]; i < first[zone + 1]; i++)
            if (parts[targets[i]] != parts[zone])
                settled[parts[zone]] = true;
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        if (!settled[parts[zone]])
            indices_add(sinks, zone);
        settled[parts[zone]] = true;
    }
    return sinks;
}
