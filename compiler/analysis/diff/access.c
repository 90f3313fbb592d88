/* Floods the world with every ability, with none, and with all but each one in turn. */
#include "access.h"

#include "abilities.h"
#include "reach.h"

typedef struct AccessSearch {
    const MpPack *pack;
    MpPlayer player;
    MpMap *maps;
    MpAbilities *asked_for; /* By map. */
    Regions **with_all;     /* By map. */
    MapAccess *access;
} AccessSearch;

static Regions *regions_with(const AccessSearch *search, uint32_t map, MpAbilities abilities)
{
    MpPlayer player = {search->player.abilities | abilities, search->player.flags};
    g_auto(Graph) graph = {0};
    graph_build(&graph, &search->maps[map], &player, &(GraphOptions){0});
    g_auto(Crowd) crowd = {0};
    crowd_init(&crowd, &graph);
    return regions_new(&crowd);
}

/* `lacking` is none for the first flood, then single abilities, and last all of them. */
static void record(const AccessSearch *search, const Reach *reach, uint32_t map,
                   MpAbilities lacking)
{
    MapAccess *own = &search->access[map];
    if (!lacking)
        own->is_reached = reach_has_map(reach, map);
    g_autofree uint8_t *visits =
        own->is_reached ? reach_cells(reach, map) : reach_cells_in_play(reach, map);
    for (uint32_t cell = 0; cell < search->maps[map].cell_count; cell++) {
        Access *access = &own->cells[cell];
        if (!lacking)
            access->reached = access->is_free = visits[cell] != VISIT_NONE;
        else if (access->reached && visits[cell] == VISIT_NONE)
            *access =
                (Access){true, false, access->needs | (lacking == MP_ALL_ABILITIES ? 0 : lacking)};
    }
}

static void flood(const AccessSearch *search, MpAbilities lacking)
{
    uint32_t count = search->pack->map_count;
    g_autofree Regions **regions = g_new(Regions *, count);
    for (uint32_t i = 0; i < count; i++)
        regions[i] = search->asked_for[i] & lacking
                         ? regions_with(search, i, search->asked_for[i] & ~lacking)
                         : search->with_all[i];
    g_auto(WorldGraph) world;
    world_graph_init(&world, search->pack, search->maps, regions);
    g_auto(Reach) reach;
    reach_init(&reach, &world);
    for (uint32_t i = 0; i < count; i++)
        record(search, &reach, i, lacking);
    for (uint32_t i = 0; i < count; i++)
        if (regions[i] != search->with_all[i])
            regions_free(regions[i]);
}

MapAccess *access_find(const MpPack *pack, MpPlayer player, MpAbilities without)
{
    uint32_t count = pack->map_count;
    g_autofree MpMap *maps = g_new(MpMap, count);
    g_autofree MpAbilities *asked_for = g_new(MpAbilities, count);
    g_autofree Regions **with_all = g_new(Regions *, count);
    AccessSearch search = {pack, player, maps, asked_for, with_all, g_new(MapAccess, count)};
    MpAbilities all = 0;
    for (uint32_t i = 0; i < count; i++) {
        maps[i] = mp_map(pack, i);
        asked_for[i] = map_abilities(&maps[i]) & ~player.abilities & ~without;
        all |= asked_for[i];
        with_all[i] = regions_with(&search, i, asked_for[i]);
        search.access[i].cells = g_new0(Access, maps[i].cell_count);
    }
    flood(&search, 0);
    for (uint32_t number = 1; number <= MP_MAX_ABILITIES; number++)
        if (all & ability_bit(number))
            flood(&search, ability_bit(number));
    if (all)
        flood(&search, MP_ALL_ABILITIES);
    for (uint32_t i = 0; i < count; i++)
        regions_free(with_all[i]);
    return search.access;
}

void access_free(MapAccess *maps, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        g_free(maps[i].cells);
    g_free(maps);
}
