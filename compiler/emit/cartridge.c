/* Hands out the header that the Pokémon importer encoded, where the tree's constants were at hand.
 */
#include "cartridge.h"

#include "world_gen1.h"

GBytes *emit_cartridge_header(const EmitInput *input, uint32_t map)
{
    const WorldGen1 *gen1 = input->world ? world_map(input->world, map)->gen1 : NULL;
    return gen1 ? g_bytes_ref(gen1->header) : NULL;
}
