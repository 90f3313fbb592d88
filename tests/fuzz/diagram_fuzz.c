/* The input is a diagram, both named and met in a folder. */
#include "diagram_import.h"
#include "scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = scratch_write("room.txt", data, size);
    for (int found = 0; found < 2; found++) {
        g_auto(Diags) diags = {0};
        g_autoptr(WorldMap) map = import_diagram(&(Source){.path = path, .found = found}, &diags);
        g_assert(found || !map == (diags.errors > 0));
    }
    return 0;
}
