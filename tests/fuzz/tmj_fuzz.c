/* The input is a map, a tileset, a template, a project and a world, in JSON. */
#include "tiled_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"map.tmj",    "set.tsj", "thing.tj", "game.tiled-project",
                                        "land.world", NULL};
    tiled_files_import(data, size, names, NULL);
    return 0;
}
