/* The lifetime of a map's Gen 1 data. */
#include "world_gen1.h"

void world_gen1_free(WorldGen1 *gen1)
{
    if (!gen1)
        return;
    g_free(gen1->spots);
    g_array_unref(gen1->pairs);
    g_array_unref(gen1->spinners);
    g_bytes_unref(gen1->header);
    g_free(gen1);
}

WorldGen1 *world_gen1_attach(WorldMap *map)
{
    WorldGen1 *gen1 = map->gen1 = g_new0(WorldGen1, 1);
    gen1->spots = g_new0(WorldGen1Spot, (size_t)(map->width + 2) * (map->height + 2));
    gen1->pairs = g_array_new(FALSE, FALSE, sizeof(WorldGen1Pair));
    gen1->spinners = g_array_new(FALSE, FALSE, sizeof(WorldGen1Spinner));
    return gen1;
}
