/* Surveys every move from the starts on, and joins the places that plain moves connect.
 *
 * In "#@..A..$#", with a gate on A, the zones are "@..", "A", ".." and "$". */
#include "zones.h"

#include <string.h>

typedef struct Surveyor {
    Zones *zones;
    Play play;
    PlaySurvey survey;
    GArray *places, *ways, *details, *events, *detours;
    MpAbilities constant; /* Held from the start, and for ever. */
    bool **unasked;       /* By map, then cell: the player can be put there without its ability. */
} Surveyor;

uint32_t zones_visit(Zones *zones, Position at)
{
    Story *story = zones->story;
    if (at.returns == MP_NONE)
        return at.map;
    return record_set_add(&zones->visits, (uint32_t[]){at.map, at.returns}, &story->budget);
}

static uint32_t *place_slot(Zones *zones, Position at)
{
    uint32_t visit = zones_visit(zones, at);
    if (visit >= zones->by_visit->len)
        g_ptr_array_set_size(zones->by_visit, (int)visit + 1);
    if (!zones->by_visit->pdata[visit]) {
        size_t nodes = (size_t)zones->story->maps[at.map].cell_count * (MP_LAYER_LEVELS + 1);
        zones->by_visit->pdata[visit] = g_new0(uint32_t, nodes);
        work_spend(&zones->story->budget, nodes * sizeof(uint32_t));
    }
    return (uint32_t *)zones->by_visit->pdata[visit] + at.node;
}

uint32_t zones_place(Zones *zones, Position at)
{
    uint32_t number = *place_slot(zones, at);
    g_assert(number > 0); /* The survey allows for everything that play can do. */
    return number - 1;
}

/* ---- The survey ---- */

static uint32_t add_place(Surveyor *surveyor, Position at)
{
    uint32_t *slot = place_slot(surveyor->zones, at);
    if (!*slot) {
        g_array_append_vals(surveyor->places, &(Place){.at = at}, 1);
        *slot = surveyor->places->len;
        work_spend(&surveyor->zones->story->budget, sizeof(Place) + 4 * sizeof(Way));
    }
    return *slot - 1;
}

static bool *find_unasked_cells(const MpMap *map)
{
    bool *unasked = g_new0(bool, map->cell_count);
    for (uint32_t i = 0; i < map->entry_count; i++)
        unasked[mp_node_cell(map->entries[i].node)] = true;
    for (uint32_t i = 0; i < map->edge_count; i++) {
        uint32_t cell = mp_node_cell(map->edges[i].via);
        if (map->edges[i].needs != map->cells[cell].needs)
            unasked[cell] = true;
    }
    return unasked;
}

/* Who has stepped onto water can surf, unless that can be lost. So a lake is one zone. */
static MpAbilities abilities_at(Surveyor *surveyor, Position at)
{
    const Story *story = surveyor->zones->story;
    const MpMap *map = &story->maps[at.map];
    uint32_t cell = mp_node_cell(at.node), needs = map->cells[cell].needs;
    if (needs == 0 || story->by_name[needs - 1].falls || mp_node_level(at.node) == MP_AFLOAT)
        return surveyor->constant;
    if (!surveyor->unasked[at.map])
        surveyor->unasked[at.map] = find_unasked_cells(map);
    return surveyor->constant |
           (surveyor->unasked[at.map][cell] ? 0 : (MpAbilities)1 << (needs - 1));
}

static bool meets_only_loot(const Play *play)
{
    for (uint32_t i = 0; i < play->event_count; i++) {
        PlayEvent event = play->events[i];
        if (event.kind != EVENT_MEETS || play->story->things[event.id].when.count > 0 ||
            !story_is_idle(play->story, event.id))
            return false;
    }
    return true;
}

static bool is_one_step(const Play *play, Position from, Press press)
{
    const MpMap *map = &play->story->maps[from.map];
    return play->event_count == 0 && !play->left && !play->survey->slid && press.dir <= MP_RIGHT &&
           mp_node_cell(play->at.node) == mp_cell_beside(map, mp_node_cell(from.node), press.dir);
}

static uint32_t add_detail(Surveyor *surveyor, bool plain)
{
    const Play *play = &surveyor->play;
    const GArray *detours = surveyor->survey.detours;
    WayDetail detail = {{surveyor->events->len, play->event_count},
                        {surveyor->detours->len, plain ? 0 : detours->len},
                        plain,
                        surveyor->survey.slid};
    g_array_append_vals(surveyor->events, play->events, play->event_count);
    for (uint32_t i = 0; i < detail.detours.count; i++)
        indices_add(surveyor->detours, add_place(surveyor, g_array_index(detours, Position, i)));
    g_array_append_val(surveyor->details, detail);
    work_spend(&play->story->budget, sizeof detail + play->event_count * sizeof(PlayEvent) +
                                         detours->len * sizeof(uint32_t));
    return surveyor->details->len - 1;
}

static void survey_press(Surveyor *surveyor, Position from, Press press, bool on_goal)
{
    Play *play = &surveyor->play;
    play_undo(play, (PlayMark){.at = from});
    play->left = surveyor->survey.slid = false;
    surveyor->survey.choices = 0;
    if (surveyor->survey.detours->len > 0)
        g_array_set_size(surveyor->survey.detours, 0);

    bool moves = play_move(play, press);
    /* Where there are boulders, any press may push one, and any but a step is looked at anew. */
    bool puzzle = play->story->by_map[from.map].movables != NULL;
    if (!moves && surveyor->survey.detours->len == 0 && !puzzle)
        return;
    bool plain =
        moves && !on_goal && (puzzle ? is_one_step(play, from, press) : meets_only_loot(play));
    Way way = {press, moves ? add_place(surveyor, play->at) : MP_NONE, 0};
    if (!plain || play->event_count > 0)
        way.detail = add_detail(surveyor, plain);
    g_array_append_val(surveyor->ways, way);
}

static void survey_place(Surveyor *surveyor, Position at)
{
    const Story *story = surveyor->zones->story;
    const MpMap *map = &story->maps[at.map];
    uint32_t cell = mp_node_cell(at.node), level = mp_node_level(at.node);
    uint32_t goal = story_find(story, at.map, cell, MP_THING_GOAL);
    if (goal != MP_NONE && story->things[goal].when.count == 0)
        return;

    surveyor->survey.assumed = abilities_at(surveyor, at);
    const MpCell *own = &map->cells[cell];
    unsigned dirs = (unsigned)(own->steps | own->edges) >> 4 * level & MP_MASK_MOVES;
    if (own->diagonals || (own->flags & MP_CELL_DIAGONAL_EDGES))
        dirs |= ~(unsigned)MP_MASK_MOVES;
    for (MpDir dir = MP_UP; dir <= MP_DOWN_LEFT; dir++) {
        uint32_t ahead = dir <= MP_RIGHT ? mp_cell_beside(map, cell, dir) : MP_NONE;
        if (!(dirs >> dir & 1) &&
            (ahead == MP_NONE || *story_things_at(story, at.map, ahead) == MP_NONE))
            continue;
        Press press = {.dir = (uint8_t)dir};
        surveyor->survey.fallback = 0;
        do
            survey_press(surveyor, at, press, goal != MP_NONE);
        while (++press.choice < surveyor->survey.choices);
        if (surveyor->survey.fallback)
            survey_press(surveyor, at, (Press){0, press.dir, surveyor->survey.fallback},
                         goal != MP_NONE);
    }
    if (!(map->cells[cell].flags & MP_CELL_LINK))
        return;
    for (MpMoves moves = {0}; mp_next_move(map, &(MpPlayer){MP_ALL_ABILITIES, 0}, at.node, &moves);)
        if (moves.move.dir == MP_NO_DIR)
            survey_press(surveyor, at,
                         (Press){(uint32_t)(moves.move.edge - map->edges), MP_NO_DIR, 0},
                         goal != MP_NONE);
}

static void survey_world(Zones *zones)
{
    Story *story = zones->story;
    g_autoptr(GArray) detours = g_array_new(FALSE, FALSE, sizeof(Position));
    Surveyor surveyor = {
        .zones = zones,
        .survey.detours = detours,
        .places = g_array_new(FALSE, FALSE, sizeof(Place)),
        .ways = g_array_new(FALSE, FALSE, sizeof(Way)),
        .details = g_array_new(FALSE, FALSE, sizeof(WayDetail)),
        .events = g_array_new(FALSE, FALSE, sizeof(PlayEvent)),
        .detours = indices_new(),
        .unasked = g_new0(bool *, story->pack->map_count),
    };
    play_init(&surveyor.play, story);
    surveyor.play.survey = &surveyor.survey;
    g_array_append_vals(surveyor.details, &(WayDetail){.plain = true}, 1);
    for (uint32_t name = 0; name < story->pack->ability_count; name++)
        if (play_count(&surveyor.play, name) > 0 && !story->by_name[name].falls)
            surveyor.constant |= (MpAbilities)1 << name;

    for (guint i = 0; i < story->starts->len; i++) {
        MpPlace start = g_array_index(story->starts, MpPlace, i);
        indices_add(zones->starts,
                    add_place(&surveyor, (Position){start.map, start.node, MP_NONE}));
    }
    for (guint i = 0; i < surveyor.places->len && !work_is_spent(&story->budget); i++) {
        Place *place = &g_array_index(surveyor.places, Place, i);
        place->first_way = surveyor.ways->len;
        survey_place(&surveyor, place->at);
    }
    zones->place_count = surveyor.places->len;
    g_array_append_vals(surveyor.places, &(Place){.first_way = surveyor.ways->len}, 1);

    zones->places = (Place *)g_array_free(surveyor.places, FALSE);
    zones->ways = (Way *)g_array_free(surveyor.ways, FALSE);
    zones->details = (WayDetail *)g_array_free(surveyor.details, FALSE);
    zones->events = (PlayEvent *)g_array_free(surveyor.events, FALSE);
    zones->detours = (uint32_t *)g_array_free(surveyor.detours, FALSE);
    for (uint32_t i = 0; i < story->pack->map_count; i++)
        g_free(surveyor.unasked[i]);
    g_free(surveyor.unasked);
    play_clear(&surveyor.play);
}

/* ---- Zones ---- */

/* Tarjan's algorithm, with a stack of its own. A vertex whose part is known has no `low` any more.
 */
uint32_t *zones_connected_parts(uint32_t count, const uint32_t *first, const uint32_t *targets)
{
    g_autofree uint32_t *order = g_new0(uint32_t, count), *low = g_new(uint32_t, count);
    g_autofree uint32_t *next = g_memdup2(first, count * sizeof *first);
    g_autofree uint32_t *path = g_new(uint32_t, count), *open = g_new(uint32_t, count);
    uint32_t *parts = g_new0(uint32_t, count), seen = 0, depth = 0, open_count = 0;
    for (uint32_t root = 0; root < count; root++) {
        if (!order[root])
            path[depth++] = root;
        while (depth > 0) {
            uint32_t vertex = path[depth - 1];
            if (!order[vertex]) {
                order[vertex] = low[vertex] = ++seen;
                open[open_count++] = vertex;
            }
            if (next[vertex] < first[vertex + 1]) {
                uint32_t target = targets[next[vertex]];
                if (!order[target]) {
                    path[depth++] = target;
                } else {
                    low[vertex] = MIN(low[vertex], low[target]);
                    next[vertex]++;
                }
                continue;
            }
            depth--;
            while (low[vertex] == order[vertex] && open_count > 0) {
                uint32_t member = open[--open_count];
                parts[member] = vertex;
                low[member] = MP_NONE;
            }
        }
    }

    uint32_t *numbers = order, part_count = 0;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        numbers[vertex] = MP_NONE;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (numbers[parts[vertex]] == MP_NONE)
            numbers[parts[vertex]] = part_count++;
        parts[vertex] = numbers[parts[vertex]];
    }
    return parts;
}

static void join_places(Zones *zones)
{
    const Story *story = zones->story;
    Place *places = zones->places;
    g_autofree uint32_t *first = g_new0(uint32_t, zones->place_count + 1);
    g_autofree uint32_t *targets = g_new0(uint32_t, places[zones->place_count].first_way + 1);
    for (uint32_t i = 0; i < zones->place_count; i++) {
        first[i + 1] = first[i];
        for (uint32_t way = places[i].first_way; way < places[i + 1].first_way; way++)
            if (zones->details[zones->ways[way].detail].plain &&
                !story->by_map[places[i].at.map].movables)
                targets[first[i + 1]++] = zones->ways[way].to;
    }

    g_autofree uint32_t *parts = zones_connected_parts(zones->place_count, first, targets);
    GArray *joined = g_array_new(FALSE, FALSE, sizeof(Zone));
    for (uint32_t i = 0; i < zones->place_count; i++) {
        Position at = places[i].at;
        places[i].zone = parts[i];
        if (parts[i] < joined->len)
            continue;
        Zone zone = {.place = i,
                     .has_goal =
                         story_find(story, at.map, mp_node_cell(at.node), MP_THING_GOAL) != MP_NONE,
                     .has_puzzle = story->by_map[at.map].movables != NULL};
        g_array_append_val(joined, zone);
    }
    zones->count = joined->len;
    zones->zones = (Zone *)g_array_free(joined, FALSE);
}

/* A shore has many steps into the water, and one will do. */
static bool is_repeat(Zones *zones, RecordSet *known, const ZoneExit *exit)
{
    const WayDetail *detail = zones_detail(zones, exit);
    if (detail->detours.count > 0 || detail->events.count > 1)
        return false;
    uint32_t key[] = {exit->from, exit->to, MP_NONE, MP_NONE};
    if (detail->events.count == 1) {
        key[2] = zones->events[detail->events.first].kind;
        key[3] = zones->events[detail->events.first].id;
    }
    uint32_t count = known->count;
    return record_set_add(known, key, &zones->story->budget) < count;
}

static int compare_exits(const void *a, const void *b)
{
    const ZoneExit *left = a, *right = b;
    return left->from < right->from ? -1 : left->from > right->from ? 1 : 0;
}

static void find_exits(Zones *zones)
{
    g_auto(RecordSet) known = record_set_of(4);
    GArray *exits = g_array_new(FALSE, FALSE, sizeof(ZoneExit));
    for (uint32_t place = 0; place < zones->place_count; place++) {
        uint32_t zone = zones->places[place].zone;
        for (uint32_t i = zones->places[place].first_way; i < zones->places[place + 1].first_way;
             i++) {
            const Way *way = &zones->ways[i];
            const WayDetail *detail = &zones->details[way->detail];
            ZoneExit exit = {place, i, zone,
                             way->to == MP_NONE ? MP_NONE : zones->places[way->to].zone};
            for (uint32_t j = 0; detail->plain && j < detail->events.count; j++) {
                ZoneLoot loot = {zone, zones->events[detail->events.first + j].id};
                g_array_append_val(zones->loot, loot);
            }
            if (!(detail->plain && exit.to == zone) && !is_repeat(zones, &known, &exit))
                g_array_append_val(exits, exit);
        }
    }
    g_array_sort(exits, compare_exits);
    zones->exit_count = exits->len;
    zones->exits = (ZoneExit *)g_array_free(exits, FALSE);
    for (uint32_t i = zones->exit_count; i-- > 0;) {
        MpRange *own = &zones->zones[zones->exits[i].from].exits;
        *own = (MpRange){i, own->count + 1};
    }
}

void zones_init(Zones *zones, Story *story)
{
    *zones = (Zones){.story = story,
                     .loot = g_array_new(FALSE, FALSE, sizeof(ZoneLoot)),
                     .starts = indices_new(),
                     .visits = record_set_of(2),
                     .by_visit = g_ptr_array_new_with_free_func(g_free)};
    for (uint32_t map = 0; map < story->pack->map_count; map++)
        record_set_add(&zones->visits, (uint32_t[]){map, MP_NONE}, &story->budget);
    survey_world(zones);
    if (work_is_spent(&story->budget))
        return;
    join_places(zones);
    find_exits(zones);
}

void zones_clear(Zones *zones)
{
    void *arrays[] = {zones->places,  zones->ways,  zones->details, zones->events,
                      zones->detours, zones->zones, zones->exits};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
    g_array_unref(zones->loot);
    g_array_unref(zones->starts);
    record_set_clear(&zones->visits);
    g_ptr_array_unref(zones->by_visit);
}
