/* No importer makes a map with the cartridge's tile tables yet. */
#include "lowering.h"

void rules_lower_gen1(Lowering *lowering G_GNUC_UNUSED)
{
    g_assert_not_reached();
}
