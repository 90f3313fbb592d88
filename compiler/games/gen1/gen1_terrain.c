/* The lifetime of a map's Gen 1 data. */
#include "gen1_terrain.h"

static void free_terrain(void *data)
{
    Gen1Terrain *gen1 = data;
    g_free(gen1->spots);
    g_array_unref(gen1->pairs);
    g_array_unref(gen1->spinners);
    g_bytes_unref(gen1->header);
    g_free(gen1);
}

Gen1Terrain *gen1_terrain_attach(WorldMap *map)
{
    Gen1Terrain *gen1 = g_new0(Gen1Terrain, 1);
    map->game = &gen1_module;
    map->game_data = gen1;
    map->free_game_data = free_terrain;
    gen1->spots = g_new0(Gen1Cell, (size_t)(map->width + 2) * (map->height + 2));
    gen1->pairs = g_array_new(FALSE, FALSE, sizeof(Gen1StepRule));
    gen1->spinners = g_array_new(FALSE, FALSE, sizeof(Gen1SpinnerPath));
    return gen1;
}
