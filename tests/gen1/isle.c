/* Edits and imports the tiny tree. */
#include "isle.h"

#include <string.h>

#include "gen1_import.h"

const char *isle_map(const char *label, const char *tileset, const char *drawing,
                     const char *events)
{
    g_autofree char *constant = g_ascii_strup(label, -1);
    size_t width = strcspn(drawing, "\n"), height = strlen(drawing) / (width + 1);
    return format("==> constants/map_constants.asm\n\tmap_const %s, %zu, %zu\n"
                  "==> data/maps/map_header_pointers.asm\n\tdw %s_h\n"
                  "==> maps.asm\n%s_Blocks: INCBIN \"maps/%s.blk\"\n"
                  "==> maps/%s.blk\n%s"
                  "==> data/maps/headers/%s.asm\n\tmap_header %s, %s, %s\n"
                  "==> data/maps/objects/%s.asm\n%s_Object:\n\tdb 0\n%s",
                  constant, width / 2, height / 2, label, label, label, label, drawing, label,
                  label, constant, tileset, label, label, events);
}

void isle_edit(const char *path, const char *old, const char *replacement)
{
    const char *whole = format("isle/%s", path);
    g_autoptr(GString) text = g_string_new(read_file(whole, NULL));
    EXPECT_HAS(text->str, old);
    g_string_replace(text, old, replacement, 1);
    write_file(whole, text->str);
}

const World *isle_import(const char **messages)
{
    g_auto(Diags) diags = {0};
    World *world = keep(world_new(), (GDestroyNotify)world_free);
    import_gen1(&(Source){.path = "isle"}, &(Settings){0}, world, &diags);
    const char *printed = format_diags(&diags);
    if (messages)
        *messages = printed;
    else
        EXPECT_LACKS(printed, "error:");
    return world;
}

const WorldMap *isle_find(const World *world, const char *name)
{
    for (guint i = 0; i < world->maps->len; i++)
        if (strcmp(world_map(world, i)->name, name) == 0)
            return world_map(world, i);
    CU_FAIL_FATAL("no such map");
    return NULL;
}
