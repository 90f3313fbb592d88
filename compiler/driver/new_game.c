#include "new_game.h"

#include <string.h>

#include "text.h"

/* NPCs that one switch shows are named "npc_02d", "npc_02d#2" and so on, and go together. */
static const char *switch_of(const MpMap *map, const MpObject *npc)
{
    if (npc->kind != MP_OBJECT_NPC || !mp_attribute(map, npc, "new_game"))
        return NULL;
    const char *name = map->strings + npc->name;
    g_autofree char *base = g_strndup(name, strcspn(name, "#"));
    return g_intern_string(base);
}

/* The switch of each such NPC, and then NULL. */
static GPtrArray *list_switches(const MpPack *pack)
{
    GPtrArray *switches = g_ptr_array_new();
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        for (uint32_t j = 0; j < map.object_count; j++)
            if (switch_of(&map, &map.objects[j]))
                g_ptr_array_add(switches, (void *)switch_of(&map, &map.objects[j]));
    }
    g_ptr_array_add(switches, NULL);
    return switches;
}

/* Fills `gone` with interned switches. */
static bool read_gone(Setting setting, const GPtrArray *switches, GHashTable *gone, Diags *diags)
{
    const char *const *known = (const char *const *)switches->pdata;
    g_auto(GStrv) names = g_strsplit(setting.value ? setting.value : "", ",", -1);
    for (char **name = names; *name; name++) {
        (*name)[strcspn(*name, "#")] = '\0';
        int index = text_lookup(*name, known);
        if (index >= 0) {
            g_hash_table_add(gone, (void *)known[index]);
        } else if (text_same(g_strstrip(*name), "all")) {
            for (const char *const *each = known; *each; each++)
                g_hash_table_add(gone, (void *)*each);
        } else if (**name) {
            diag_error(diags, setting.loc, "bad-setting",
                       "no NPC whom the story can remove is called '%s'", *name);
            return diag_help(diags, "'mapc show --view npcs' lists a map's; 'all' means every one");
        }
    }
    return true;
}

/* Stands an NPC on a cell, as lowering does with one that is always there. */
static void block_cell(const MpMap *map, uint32_t cell)
{
    MpCell *cells = (MpCell *)map->cells;
    uint8_t *masks = (uint8_t *)map->masks;
    cells[cell].flags |= MP_CELL_NPC;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t from = mp_cell_beside(map, cell, mp_opposite(dir));
        if (from == MP_NONE)
            continue;
        cells[from].open = 0;
        for (const MpTerritory *box = map->territories;
             box < map->territories + map->territory_count; box++)
            if (mp_territory_mask(map, box, from))
                masks[box->first_mask + (from / map->width - box->y) * box->width +
                      from % map->width - box->x] &= (uint8_t) ~(1U << dir);
    }
}

bool new_game_place_npcs(Game *game, Diags *diags)
{
    g_autoptr(GPtrArray) switches = list_switches(&game->pack);
    g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
    if (!read_gone(settings_get(&game->project->settings, "gone"), switches, gone, diags))
        return false;
    for (uint32_t i = 0; i < game->pack.map_count; i++) {
        MpMap map = mp_map(&game->pack, i);
        for (uint32_t j = 0; j < map.object_count; j++) {
            MpObject *npc = (MpObject *)&map.objects[j];
            const char *name = switch_of(&map, npc);
            uint32_t cell = mp_cell_at(&map, npc->x, npc->y);
            if (!name || cell == MP_NONE)
                continue;
            if (g_hash_table_contains(gone, name) ||
                !g_str_equal(mp_attribute(&map, npc, "new_game"), "shown"))
                npc->flags |= MP_OBJECT_REMOVABLE | MP_OBJECT_HIDDEN;
            else if (!npc->dirs)
                block_cell(&map, cell);
        }
    }
    return true;
}
