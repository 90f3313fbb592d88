/* Groups walkers into classes, and indexes their territories by cell. */
#include "crowd.h"

static void clear_class(void *item)
{
    WalkerClass *walker_class = item;
    g_array_unref(walker_class->members);
    g_array_unref(walker_class->cells);
    g_clear_pointer(&walker_class->patrol, g_array_unref);
}

/* NULL if it has no patrol. */
static GArray *patrol_steps_new(const MpMap *map, const MpWalker *walker)
{
    const char *letters = mp_patrol(map, walker);
    if (!letters)
        return NULL;
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(PatrolStep));
    uint32_t cell = walker->home, round_start = 0;
    for (const char *letter = letters; *letter; letter++) {
        if (*letter == ' ') {
            round_start = steps->len;
            continue;
        }
        MpDir dir = mp_dir_from_letter(*letter);
        bool allowed =
            mp_territory_mask(map, &map->territories[walker->territory], cell) >> dir & 1;
        PatrolStep step = {cell,
                           !allowed    ? MP_NONE
                           : letter[1] ? steps->len + 1
                                       : round_start,
                           dir};
        g_array_append_val(steps, step);
        if (!allowed)
            break;
        cell = mp_cell_ahead(map, cell, dir);
    }
    return steps;
}

static WalkerClass new_class(const MpMap *map, const MpWalker *walker)
{
    WalkerClass walker_class = {walker, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                patrol_steps_new(map, walker), false};
    const MpTerritory *box = &map->territories[walker->territory];
    const uint8_t *mask = map->masks + box->first_mask;
    size_t area = (size_t)box->width * box->height, count = 0;
    for (size_t i = 0; i < area; i++)
        count += mask[i] != 0;
    uint32_t *cell = (uint32_t *)g_array_set_size(walker_class.cells, count)->data;
    for (uint32_t y = box->y; y < box->y + box->height; y++)
        for (uint32_t x = box->x; x < box->x + box->width; x++)
            if (*mask++)
                *cell++ = y * map->width + x;
    return walker_class;
}

static void gather_classes(Crowd *crowd)
{
    const MpMap *map = crowd->map;
    g_autofree guint *numbers = g_new0(guint, (size_t)map->territory_count * 2);
    for (uint32_t i = 0; i < map->walker_count; i++) {
        const MpWalker *walker = &map->walkers[i];
        if (map->objects[walker->object].flags & MP_OBJECT_REMOVABLE)
            continue;
        guint alone = 0;
        guint *number =
            walker->flags & MP_WALKER_PATROLS
                ? &alone
                : &numbers[walker->territory * 2 + !!(walker->flags & MP_WALKER_SCREEN)];
        if (!*number) {
            WalkerClass walker_class = new_class(map, walker);
            *number = g_array_append_val(crowd->classes, walker_class)->len;
        }
        crowd->class_of[i] = *number - 1;
        g_array_append_val(crowd_class(crowd, *number - 1)->members, i);
    }
}

static void index_classes(Crowd *crowd)
{
    size_t total = 0;
    for (guint walker_class = 0; walker_class < crowd->classes->len; walker_class++) {
        const GArray *cells = crowd_class(crowd, walker_class)->cells;
        for (guint i = 0; i < cells->len; i++)
            crowd->classes_on[g_array_index(cells, uint32_t, i)].first++; /* A count, for now. */
        total += cells->len;
    }
    crowd->classes_by_cell = g_new(uint32_t, total);
    uint32_t used = 0;
    for (guint walker_class = 0; walker_class < crowd->classes->len; walker_class++) {
        const GArray *cells = crowd_class(crowd, walker_class)->cells;
        for (guint i = 0; i < cells->len; i++) {
            ClassRange *range = &crowd->classes_on[g_array_index(cells, uint32_t, i)];
            if (range->end == 0) {
                range->end = used;
                used += range->first;
                range->first = range->end;
            }
            crowd->classes_by_cell[range->end++] = walker_class;
        }
    }
}

static void share(Crowd *crowd, uint32_t cell)
{
    if (crowd_can_be_on(crowd, cell))
        crowd->any_shared = crowd->shared[cell] = true;
}

static void add_home(Crowd *crowd, uint32_t home)
{
    if (crowd->homes[home])
        share(crowd, home);
    crowd->homes[home] = crowd->near_home[home] = true;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if (mp_cell_beside(crowd->map, home, dir) != MP_NONE)
            crowd->near_home[mp_cell_beside(crowd->map, home, dir)] = true;
}

/* Actors overlap where they start together, and where a move does not test its landing. */
static void find_shared_cells(Crowd *crowd)
{
    const Graph *graph = crowd->graph;
    for (guint i = 0; i < crowd->classes->len; i++)
        for (guint j = 0; j < crowd_class(crowd, i)->members->len; j++)
            add_home(crowd, crowd_home(crowd, class_member(crowd_class(crowd, i), j)));
    for (uint32_t i = 0; i < graph->entry_count; i++)
        if (crowd->homes[graph_cell(graph, graph->order[i])])
            share(crowd, graph_cell(graph, graph->order[i]));
    for (uint32_t i = 0; i < graph->listed_count; i++) {
        Arc arc = graph->listed[i].arc;
        if (!arc.leaves && !graph_arc_needs(graph, arc, graph_cell(graph, arc.to)))
            share(crowd, graph_cell(graph, arc.to));
    }
}

static void find_stoppers(Crowd *crowd)
{
    const Graph *graph = crowd->graph;
    for (uint32_t i = 0; i < graph->listed_count; i++) {
        if (!graph->listed[i].arc.stopped)
            continue;
        ClassRange range = crowd->classes_on[graph_stopper_cell(graph, graph->listed[i].arc)];
        for (uint32_t at = range.first; at < range.end; at++)
            g_array_index(crowd->classes, WalkerClass, crowd->classes_by_cell[at]).stops_slides =
                true;
    }
}

void crowd_init(Crowd *crowd, const Graph *graph)
{
    *crowd = (Crowd){.graph = graph,
                     .map = graph->map,
                     .classes = g_array_new(FALSE, FALSE, sizeof(WalkerClass)),
                     .class_of = g_new0(uint32_t, graph->map->walker_count),
                     .classes_on = g_new0(ClassRange, graph->map->cell_count),
                     .near_home = g_new0(bool, graph->map->cell_count),
                     .homes = g_new0(bool, graph->map->cell_count),
                     .shared = g_new0(bool, graph->map->cell_count)};
    g_array_set_clear_func(crowd->classes, clear_class);
    gather_classes(crowd);
    index_classes(crowd);
    if (crowd->classes->len > 0)
        find_shared_cells(crowd);
    if (graph->has_stops)
        find_stoppers(crowd);
}

void crowd_clear(Crowd *crowd)
{
    g_clear_pointer(&crowd->classes, g_array_unref);
    g_free(crowd->classes_on);
    g_free(crowd->near_home);
    g_free(crowd->classes_by_cell);
    g_free(crowd->shared);
    g_free(crowd->homes);
    g_free(crowd->class_of);
}

uint32_t crowd_count_homes_on(const Crowd *crowd, uint32_t index, uint32_t cell)
{
    const WalkerClass *walker_class = crowd_class(crowd, index);
    uint32_t count = 0;
    for (guint i = 0; i < walker_class->members->len && crowd->homes[cell]; i++)
        count += crowd_home(crowd, class_member(walker_class, i)) == cell;
    return count;
}

static unsigned class_moves(const MpMap *map, const WalkerClass *walker_class, uint32_t cell)
{
    return mp_territory_mask(map, &map->territories[walker_class->rules->territory], cell) &
           MP_MASK_MOVES;
}

static bool class_can_undo(const MpMap *map, const WalkerClass *walker_class)
{
    for (guint i = 0; i < walker_class->cells->len; i++) {
        uint32_t cell = g_array_index(walker_class->cells, uint32_t, i);
        unsigned moves = class_moves(map, walker_class, cell);
        if (moves && (walker_class->rules->flags & (MP_WALKER_SCREEN | MP_WALKER_PATROLS)))
            return false;
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            if ((moves >> dir & 1) &&
                !(class_moves(map, walker_class, mp_cell_ahead(map, cell, dir)) >>
                      mp_opposite(dir) &
                  1))
                return false;
    }
    return true;
}

/* Stepping back onto a transition is as good as undoing the step off it: it leads out. */
static bool player_can_undo(const Graph *graph, Arc arc)
{
    for (Arcs back = graph_arcs_from(graph, arc.to); arc.plain && arcs_next(&back);) {
        if (back.arc.dir != mp_opposite((MpDir)arc.dir))
            continue;
        if (back.arc.leaves)
            return graph_move(graph, back.arc).needs_free <= 1;
        return back.arc.plain && back.arc.to == arc.from;
    }
    return false;
}

bool crowd_can_undo_everything(const Crowd *crowd)
{
    const Graph *graph = crowd->graph;
    if (crowd->any_shared)
        return false;
    for (guint i = 0; i < crowd->classes->len; i++)
        if (!class_can_undo(crowd->map, crowd_class(crowd, i)))
            return false;
    for (uint32_t i = 0; i < graph->listed_count; i++)
        if (!graph->listed[i].arc.leaves && !player_can_undo(graph, graph->listed[i].arc))
            return false;
    for (uint32_t vertex = 0; vertex < graph->limit; vertex++) {
        unsigned shape = graph_reaches(graph, vertex) ? graph->shapes[vertex] : 0;
        for (unsigned rest = shape & ~(shape >> SHAPE_SOURCES_SHIFT) & SHAPE_STEPS; rest;
             rest &= rest - 1)
            if (!player_can_undo(graph, graph_step(graph, vertex, (MpDir)__builtin_ctz(rest))))
                return false;
    }
    return true;
}

void crowd_distances(const Crowd *crowd, uint32_t index, const uint32_t *cells, size_t count,
                     bool towards, uint32_t *distances)
{
    const MpMap *map = crowd->map;
    const WalkerClass *walker_class = crowd_class(crowd, index);
    for (guint i = 0; i < walker_class->cells->len; i++)
        distances[g_array_index(walker_class->cells, uint32_t, i)] = MP_NONE;

    g_autofree uint32_t *queue = g_new(uint32_t, walker_class->cells->len + count);
    size_t tail = 0;
    for (; tail < count; tail++)
        distances[queue[tail] = cells[tail]] = 0;
    for (size_t head = 0; head < tail; head++) {
        uint32_t cell = queue[head];
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_ahead(map, cell, towards ? mp_opposite(dir) : dir);
            if (next < map->cell_count &&
                (class_moves(map, walker_class, towards ? next : cell) >> dir & 1) &&
                distances[next] == MP_NONE) {
                distances[next] = distances[cell] + 1;
                queue[tail++] = next;
            }
        }
    }
}
