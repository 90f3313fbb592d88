/* Where the tables that movement within a map does not need are kept, in a rip and in a ROM. */
#include "ff4.h"

const Ff4ExtraPlace ff4_extra_places[FF4_EXTRA_COUNT] = {
    [FF4_WORLD_TILES] = {FF4_PART_WORLDS, ".", "world_tile_prop", false, 0xA0A80, 0x300},
    [FF4_TITLES] = {FF4_PART_TITLES, "../text", "map_title", true, 0xA9620, 0},

    [FF4_SPRITES] = {FF4_PART_SPRITES, "../gfx", "map_sprite_gfx", true, 0xD8000, 0x7FE0},
    [FF4_SPRITE_PALETTES] = {FF4_PART_SPRITES, "../gfx", "map_sprite_pal", false, 0x68000, 0x240},
    [FF4_NPC_SPRITES] = {FF4_PART_SPRITES, ".", "npc_gfx_id", true, 0x97000, 0x200},

    [FF4_WORLD_CORNERS] = {FF4_PART_WORLD_ART, ".", "world_tileset", false, 0xA0000, 0x600},
    [FF4_WORLD_PALETTE_ROWS] = {FF4_PART_WORLD_ART, ".", "world_tile_pal", false, 0xA0600, 0x300},
    [FF4_WORLD_PALETTES] = {FF4_PART_WORLD_ART, "../gfx", "world_pal", false, 0xA0900, 0x180},
    [FF4_WORLD_PIECES] = {FF4_PART_WORLD_ART, "../gfx", "world_bg_gfx", false, 0xE8000, 0x53C0},

    [FF4_CORNERS] = {FF4_PART_ART, ".", "map_tileset", true, 0xA1E00, 0x4000},
    [FF4_PALETTES] = {FF4_PART_ART, "../gfx", "map_pal", true, 0xA5E00, 0x1000},
    [FF4_CAVE_1] = {FF4_PART_ART, "../gfx", "cave1_gfx", true, 0xF0020, 0x1548},
    [FF4_TOWN] = {FF4_PART_ART, "../gfx", "town_ex_gfx", true, 0xF1568, 0x1758},
    [FF4_HOUSE] = {FF4_PART_ART, "../gfx", "town_in_gfx", true, 0xF2CC0, 0xC00},
    [FF4_CASTLE_INSIDE] = {FF4_PART_ART, "../gfx", "castle_in_gfx", true, 0xF38C0, 0x1728},
    [FF4_CRYSTAL] = {FF4_PART_ART, "../gfx", "crystal_gfx", true, 0xF4FE8, 0xFC0},
    [FF4_LUNAR] = {FF4_PART_ART, "../gfx", "lunar_gfx", true, 0xF5FA8, 0x1C80},
    [FF4_UNDERGROUND] = {FF4_PART_ART, "../gfx", "underground_gfx", true, 0xF8000, 0x1500},
    [FF4_TOWER] = {FF4_PART_ART, "../gfx", "tower_gfx", true, 0xF9500, 0x24C0},
    [FF4_ANIMATED] = {FF4_PART_ART, "../gfx", "map_anim_gfx", false, 0xFB9C0, 0x1848},
    [FF4_MOUNTAIN] = {FF4_PART_ART, "../gfx", "mountain_gfx", true, 0xFD208, 0x1680},
    [FF4_CAVE_2] = {FF4_PART_ART, "../gfx", "cave2_gfx", true, 0xFE888, 0x1770},
    [FF4_CASTLE] = {FF4_PART_ART, "../gfx", "castle_ex_gfx", true, 0xEED40, 0x12C0},
    [FF4_SHIP] = {FF4_PART_ART, "../gfx", "ship_gfx", true, 0xADC00, 0x2400},
};
