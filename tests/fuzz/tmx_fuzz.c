/* The input is a map, a tileset and a template, in XML. */
#include "tiled_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"map.tmx", "set.tsx", "thing.tx", NULL};
    tiled_files_import(data, size, names, NULL);
    return 0;
}
