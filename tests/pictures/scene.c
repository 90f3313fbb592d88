/* Worlds by hand. */
#include "scene.h"

#include "glyph.h"
#include "harness.h"
#include "layers.h"
#include "pack_writer.h"

static void scene_free(void *data)
{
    Scene *scene = data;
    renderer_free(scene->renderer);
    report_clear(&scene->report);
    g_clear_pointer(&scene->memory, g_ptr_array_unref);
    world_free(scene->world);
    diags_clear(&scene->diags);
    g_free(scene);
}

Scene *scene_new(void)
{
    Scene *scene = g_new0(Scene, 1);
    scene->world = world_new();
    return keep(scene, scene_free);
}

WorldMap *scene_add_floor(Scene *scene, const char *name, int width, int height)
{
    WorldMap *map = world_map_new(name, loc_at("map.tmx", 2), width, height, &scene->diags);
    for (int i = 0; i < width * height; i++)
        map->cells[i].layer = LAYER_FLOOR_1;
    map->rules = &layers_rules;
    map->npc_rules = &plain_npc_rules;
    g_ptr_array_add(scene->world->maps, map);
    return map;
}

WorldMap *scene_add_diagram(Scene *scene, const char *name, const char *rows)
{
    int width = (int)strcspn(rows, "/"), height = (int)(strlen(rows) + 1) / (width + 1);
    WorldMap *map = scene_add_floor(scene, name, width, height);
    world_map_ability(map, "key");
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *world_cell(map, x, y) = glyph_for_letter(rows[y * (width + 1) + x])->cell;
    return map;
}

WorldArt *scene_add_art(WorldMap *map, int cell_size)
{
    WorldArt *art = map->art = world_art_new();
    art->cell_width = art->cell_height = art->square_width = art->square_height = cell_size;
    art->columns = map->width;
    art->rows = map->height;
    art->width = map->width * cell_size;
    art->height = map->height * cell_size;
    return art;
}

WorldTile *scene_add_tile(WorldArt *art, WorldImage image, int x, int y, int width, int height)
{
    WorldTile tile = {image, x, y, width, height, width, height, 0, 0, false};
    g_array_append_val(art->tiles, tile);
    return &g_array_index(art->tiles, WorldTile, art->tiles->len - 1);
}

WorldArtLayer *scene_add_layer(WorldArt *art, const uint32_t *squares)
{
    WorldArtLayer layer = {.squares =
                               g_memdup2(squares, sizeof *squares * art->columns * art->rows),
                           .opacity = 1,
                           .tint = 0xFFFFFFFF};
    g_array_append_val(art->layers, layer);
    return &g_array_index(art->layers, WorldArtLayer, art->layers->len - 1);
}

Renderer *scene_compile(Scene *scene)
{
    for (guint i = 0; i < scene->world->maps->len; i++)
        world_map_settle(world_map(scene->world, i));
    Linker *linker = linker_new(scene->world, &(LinkOptions){0}, &scene->diags);
    scene->memory = pack_compile(linker, 1, &scene->pack, &scene->diags);
    linker_free(linker);

    report_init(&scene->report, scene->pack.map_count);
    for (uint32_t i = 0; i < scene->pack.map_count; i++)
        scene->report.maps[i].checked = true;
    scene->input = (EmitInput){.pack = &scene->pack,
                               .world = scene->world,
                               .report = &scene->report,
                               .title = "Game",
                               .jobs = 2};
    return scene->renderer = renderer_new(&scene->input, 1U << EMIT_PNG | 1U << EMIT_HTML);
}
