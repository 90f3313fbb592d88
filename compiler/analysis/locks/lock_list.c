/* Remembers where each class of walker has locked the player in, and words the findings. */
#include "lock_list.h"

#include "wording.h"

struct LockList {
    const Crowd *crowd;
    const WalkerGroups *groups;
    uint32_t lost;
    MapReport *report;
    GHashTable *spots; /* From a cell to the groups (uint32_t) that are on it in some lock. */
    bool *stranded;    /* By cell: part of a lock in which no walker of this map is in the way. */
};

static void remember(LockList *list, uint32_t group, uint32_t cell)
{
    GArray *groups = g_hash_table_lookup(list->spots, GUINT_TO_POINTER(cell));
    if (!groups) {
        groups = g_array_new(FALSE, FALSE, sizeof group);
        g_hash_table_insert(list->spots, GUINT_TO_POINTER(cell), groups);
    }
    for (guint i = 0; i < groups->len; i++)
        if (g_array_index(groups, uint32_t, i) == group)
            return;
    g_array_append_val(groups, group);
}

/* Whatever the player can get to from such a lock is the same lock. */
static void strand(LockList *list, uint32_t vertex)
{
    const Graph *graph = list->crowd->graph;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof vertex);
    g_array_append_val(queue, vertex);
    list->stranded[graph_cell(graph, vertex)] = true;
    for (guint i = 0; i < queue->len; i++) {
        uint32_t from = g_array_index(queue, uint32_t, i);
        for (Arcs out = graph_arcs_from(graph, from); arcs_next(&out);) {
            if (out.arc.leaves || list->stranded[graph_cell(graph, out.arc.to)])
                continue;
            list->stranded[graph_cell(graph, out.arc.to)] = true;
            g_array_append_val(queue, out.arc.to);
        }
    }
}

static void remember_finding(LockList *list, const Finding *finding)
{
    for (guint i = 0; i < finding->actors->len; i++) {
        FindingActor actor = g_array_index(finding->actors, FindingActor, i);
        remember(list, list->crowd->class_of[actor.walker], actor.cell);
    }
    uint32_t vertex = graph_first_vertex(list->crowd->graph, finding->cell);
    if (finding->is_stranding && vertex != MP_NONE)
        strand(list, vertex);
}

LockList *lock_list_new(const WalkerGroups *groups, uint32_t lost, MapReport *report)
{
    const Crowd *crowd = groups->crowd;
    LockList *list = g_new(LockList, 1);
    *list = (LockList){crowd,
                       groups,
                       lost,
                       report,
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                       g_new0(bool, crowd->map->cell_count)};
    for (guint i = 0; i < report->findings->len; i++)
        if (finding_at(report, i)->code == FINDING_SOFT_LOCK)
            remember_finding(list, finding_at(report, i));
    return list;
}

void lock_list_free(LockList *list)
{
    g_hash_table_unref(list->spots);
    g_free(list->stranded);
    g_free(list);
}

static bool has_spot_near(const LockList *list, uint32_t group, uint32_t cell)
{
    const MpMap *map = list->crowd->map;
    int x = mp_cell_x(map, cell), y = mp_cell_y(map, cell);
    for (int dy = -SOFT_LOCK_SPREAD; dy <= SOFT_LOCK_SPREAD; dy++) {
        for (int dx = -SOFT_LOCK_SPREAD; dx <= SOFT_LOCK_SPREAD; dx++) {
            const GArray *others =
                g_hash_table_lookup(list->spots, GUINT_TO_POINTER(mp_cell_at(map, x + dx, y + dy)));
            for (guint i = 0; others && i < others->len; i++)
                if (groups_overlap(list->groups, group, g_array_index(others, uint32_t, i)))
                    return true;
        }
    }
    return false;
}

bool lock_list_absorbs(LockList *list, const Joint *dead)
{
    if (dead->count == 0)
        return list->stranded[graph_cell(list->crowd->graph, dead->vertex)];
    for (uint32_t i = 0; i < dead->count; i++) {
        if (has_spot_near(list, dead->groups[i], dead->cells[i])) {
            for (uint32_t j = 0; j < dead->count; j++)
                remember(list, dead->groups[j], dead->cells[j]);
            return true;
        }
    }
    return false;
}

static char *name_actors(const MpMap *map, const Finding *finding)
{
    GString *who = g_string_new(NULL);
    for (guint i = 0; i < finding->actors->len; i++) {
        FindingActor actor = g_array_index(finding->actors, FindingActor, i);
        g_string_append_printf(who, "%s'%s' (at %s)", wording_separator(i, finding->actors->len),
                               walker_name(map, actor.walker), wording_cell(map, actor.cell).text);
    }
    return g_string_free(who, FALSE);
}

static void describe(const LockList *list, Finding *finding)
{
    const MpMap *map = list->crowd->map;
    g_autofree char *who = name_actors(map, finding);
    const char *help = "from here no moves of anyone lead out: give the walker room to step aside, "
                       "or keep it away from this spot";
    g_free(finding->message);
    if (finding->actors->len == 0) {
        finding->message = g_strdup("from here, walkers on the maps beyond bar the only way back");
        help = "they start across that way on each arrival: move their homes, or open another";
    } else if (finding->is_stranding) {
        finding->message = g_strdup_printf(
            "%s can stop a slide, and so let the player in where there is no way back", who);
        help = "keep the walker away from the end of the ice, or open a way back from here";
    } else if (list->lost != MP_NONE) {
        finding->message =
            g_strdup_printf("%s can cut the player off for good from the way out at %s", who,
                            wording_cell(map, list->lost).text);
        help = "no way out that is left leads round to it: give the walker room to step aside, or "
               "keep it away from this spot";
    } else {
        finding->message = g_strdup_printf(
            finding->witness.steps->len ? "%s can lock the player in for good"
                                        : "%s will bar every way out from the moment of arrival",
            who);
    }
    finding->help = g_strdup(help);
}

void lock_list_add(LockList *list, const Joint *lock, const uint32_t *walkers, Witness witness,
                   FindingActor stopper)
{
    const MpMap *map = list->crowd->map;
    uint32_t cell = graph_cell(list->crowd->graph, lock->vertex);
    Finding *finding = finding_add(list->report, FINDING_SOFT_LOCK, map, cell, "%s", "");
    for (uint32_t i = 0; i < lock->count; i++)
        finding_add_actor(finding, walkers[i], lock->cells[i]);
    finding->is_stranding = lock->count == 0;
    if (finding->is_stranding && stopper.walker != MP_NONE)
        finding_add_actor(finding, stopper.walker, stopper.cell);
    if (finding->actors->len > 0)
        finding->object =
            map->walkers[g_array_index(finding->actors, FindingActor, 0).walker].object;
    finding->player_cell = cell;
    finding->witness = witness;
    describe(list, finding);
    remember_finding(list, finding);
}
