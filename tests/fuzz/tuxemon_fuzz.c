/* The input is a map under the Tuxemon preset, and two files of events. */
#include "tiled_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"start_tuxemon.tmx", "start_tuxemon.yaml", "more.yaml",
                                        NULL};
    tiled_files_import(data, size, names, "tuxemon");
    return 0;
}
