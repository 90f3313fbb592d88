/* What is read from a tree, in each of its dialects, and the headers that are made from it. */
#include "isle.h"

static const char *dump(void)
{
    Run result = run("mapc dump isle");
    EXPECT_STATUS(result, 0);
    return result.out;
}

static void everything_in_the_tables_reaches_the_dump(void)
{
    isle_write("");
    EXPECT_GOLDEN(dump(), "gen1/dump.json");
    EXPECT_TEXT(run("mapc show isle --map Town --plain").out, "###..#######\n"
                                                              "#..........#\n"
                                                              "#.#+#..Y.~~~\n"
                                                              "#......#..~~\n"
                                                              "#.vv.\"\".....\n"
                                                              "#....\"\".#+##\n"
                                                              "#..+....####\n"
                                                              "############\n");
}

/* Takes out what older trees do not have, so that the dumps can be compared. */
static void write_without_names(void)
{
    isle_write("");
    run("sed -i '/const_export/d' isle/data/maps/objects/Town.asm");
    isle_edit("data/maps/toggleable_objects.asm", "TOWN_POTION", "2");
}

static void rewrite_as_in_2023(void)
{
    run("cd isle && sed -i '/\tmap_header/s/$/, NORTH | EAST/' data/maps/headers/* &&"
        "sed -i 's/PAD_/D_/' scripts/* data/tilesets/ledge_tiles.asm &&"
        "rm data/maps/toggleable_objects.asm data/events/hidden_events.asm");
    isle_edit("constants/map_constants.asm", "$ff", "-1");
    write_file("isle/data/maps/hide_show_data.asm",
               "NoHS:\n\tdb $FF, $FF, $FF\n\tdb TOWN, $02, SHOW\n\tdb CAVE, $02, HIDE\n");
    write_file("isle/data/events/hidden_objects.asm",
               "Maps:\n\tdb TOWN\n\tdb BAY\n\tdb -1\nPointers:\n\tdw None\n\tdw Shells\n"
               "None:\n\tdb -1\nShells:\n\thidden_object 3, 1, NUGGET, HiddenItems\n\tdb -1\n");
}

static void trees_of_2023_2021_and_2020_say_the_same(void)
{
    write_without_names();
    const char *today = dump();
    rewrite_as_in_2023();
    EXPECT_TEXT(dump(), today);

    run("cd isle && sed -i -E 's/^DEF //; s/^MACRO (.*)/\\1: MACRO/;"
        "  s/map_const (.*), +([0-9]), ([0-9])/mapconst \\1, \\3, \\2/' constants/* &&"
        "sed -i -E 's/warp_event (.*), (.*), ([0-9])/warp \\1, \\3 - 1, \\2/; s/\tbg_event/\tsign/;"
        "  s/object_event ([0-9]+, [0-9]+), ([A-Z_]+)/object \\2, \\1/' data/maps/objects/*");
    EXPECT_HAS(read_file("isle/data/maps/objects/Cave.asm", NULL), "object SPRITE_ROCK, 2, 2");
    write_file("isle/data/events/hidden_objects.asm",
               "Maps:\n\tdbw BAY, Shells\nShells:\n\thidden_object 3, 1, NUGGET, HiddenItems\n");
    EXPECT_TEXT(dump(), today);

    run("cd isle && sed -i -E 's/tileset (\\w+),/tileset \\1_Block, \\1_GFX, \\1_Coll,/' "
        "data/tilesets/tileset_headers.asm");
    EXPECT_HAS(read_file("isle/data/tilesets/tileset_headers.asm", NULL), "Gym_GFX");
    EXPECT_TEXT(dump(), today);
}

static void files_as_people_save_them_say_the_same(void)
{
    isle_write("");
    const char *clean = dump();
    isle_edit("maps.asm", "data/maps/objects/Town.asm", "Data\\maps\\objects\\TOWN.asm");
    isle_edit("maps.asm", "INCBIN \"maps/Bay.blk\"", "incbin\"maps/Bay.blk\" ; \"a;b\"");
    isle_edit("data/maps/objects/Town.asm", "3, 2, HOUSE, 1",
              "%11 ,\xC2\xA0 0x2, \\ ; the door\n HOUSE, /* not\n2 */ 1,");
    isle_edit("data/maps/objects/Town.asm", "\tdef_bg_events\n", "def_bg_events :: ");
    isle_edit("data/maps/objects/Cave.asm", "\tdef_object_events\n",
              "IF DEF(_DEBUG)\n\twarp_event 2, 1, BAY, 1\nENDC\n");
    run("find isle -name '*.asm' | xargs sed -i '1s/^/\xEF\xBB\xBF/; s/$/ \r/; s/^\tdb/ DB/'");
    EXPECT_TEXT(dump(), clean);
}

static void each_game_has_its_own_npc_rules(void)
{
    isle_write("");
    EXPECT_TEXT(run("mapc dump isle").err,
                "isle: note: read as Pokémon Red and Blue; walkers follow "
                "gen1-en (--npc-rules chooses others) [npc-rules]\n");
    isle_write("==> data/tilesets/water_tilesets.asm\nShoreTiles:\n\tdb -1\n");
    EXPECT_HAS(dump(), "\"npc_rules\": \"gen1-yellow\"");
    isle_write("==> maps/_Mart.blk\n");
    EXPECT_HAS(dump(), "\"npc_rules\": \"gen1-jp\"");
    Run chosen = run("cd isle && mapc dump . --npc-rules plain");
    EXPECT_HAS(chosen.out, "\"npc_rules\": \"plain\"");
    EXPECT_HAS(chosen.err, "Japanese Red and Green; walkers follow plain, as asked");
}

static const char *dump_with_walker_code(const char *after_y, const char *after_x)
{
    write_file("isle/engine/overworld/movement.asm",
               format("CanWalkOntoTile:\n\tadd d\n\tcp $80\n\tjr nc, .no\n\tadd d\n%s\n"
                      ".sideways\n\tadd a, e\n%s\n.no\n\tret\n"
                      "Next:\n\tadd e\n\tcp 5\n\tjr c, Next\n",
                      after_y, after_x));
    return dump();
}

static void the_engines_code_decides_the_npc_rules_if_it_is_there(void)
{
    const char *refuse = "\tcp $5\n\tjr c, .no", *mended = "\tcp $5\n\t; jr c, .no";
    isle_write("");
    EXPECT_HAS(dump_with_walker_code(mended, ""), "\"npc_rules\": \"gen1-yellow\"");
    EXPECT_HAS(dump_with_walker_code(refuse, refuse), "\"npc_rules\": \"gen1-jp\"");
    isle_write("==> engine/pikachu/pikachu_follow.asm\n");
    EXPECT_HAS(run("mapc dump isle").err, "Yellow; walkers follow gen1-yellow");
    EXPECT_HAS(dump_with_walker_code(refuse, mended), "\"npc_rules\": \"gen1-en\"");
}

static void a_header_that_claims_another_id_keeps_the_one_that_points_to_it(void)
{
    isle_write(isle_map("Copy", "ROOM", "......\n......\n......\n......\n", ""));
    isle_edit("data/maps/headers/Copy.asm", "COPY", "HOUSE");
    const World *world = isle_import(NULL);
    EXPECT_INT(isle_find(world, "House")->id, 3);
    EXPECT_INT(isle_find(world, "Copy")->id, 6);
}

static void a_new_map_need_not_be_in_the_table_of_wild_pokemon(void)
{
    isle_write("");
    const char *whole = dump();
    isle_edit("data/wild/grass_water.asm", "dw TownWildMons\n", "dw TownWildMons\n\tdw -1\n");
    EXPECT_TEXT(dump(), whole);
}

static void art_and_sprites_name_their_parts_of_the_pictures(void)
{
    isle_write("");
    const World *world = isle_import(NULL);
    const WorldArt *art = isle_find(world, "Town")->art;
    EXPECT_INT(art->width, 12 * 16);
    const uint32_t *squares = g_array_index(art->layers, WorldArtLayer, 0).squares;
    const WorldTile *door = &g_array_index(art->tiles, WorldTile, squares[5 * 24 + 6] - 1);
    EXPECT_TEXT(format("%s %d,%d", door->image.path, door->x, door->y),
                "isle/gfx/tilesets/out.png 88,8");

    const WorldMap *lane = isle_find(world, "Lane");
    const WorldTile *right = world_object(lane, 0)->sprite, *still = world_object(lane, 1)->sprite;
    EXPECT_TEXT(format("%s %d %d", right->image.path, right->y, right->mirrored),
                "isle/gfx/sprites/child.png 32 1");
    EXPECT_INT(still->y, 0);
}

static void cells_say_how_sprites_are_drawn_on_them(void)
{
    isle_write(isle_map("Odd", "OVERWORLD", "Xx\n\".\n", ""));
    const World *world = isle_import(NULL);
    const WorldCell *cells = isle_find(world, "Odd")->cells;
    EXPECT_INT(cells[0].flags, MP_CELL_TEXT_TILE | MP_CELL_NPC_FROZEN);
    EXPECT_INT(cells[1].flags, MP_CELL_NPC_FROZEN);
    EXPECT_INT(cells[2].flags, MP_CELL_GRASS | MP_CELL_NPC_GRASS);
    EXPECT_INT(cells[3].flags, 0);
    EXPECT_INT(world_cell(isle_find(world, "House"), 4, 1)->flags, MP_CELL_COUNTER);
    EXPECT_INT(world_cell(isle_find(world, "Cave"), 2, 1)->walls,
               1 << MP_RIGHT | 1 << (4 + MP_LEFT));
}

static const char *header_hex(const char *map)
{
    return run("od -An -v -tx1 out/headers/%s.bin | tr -d ' \\n'", map).out;
}

static void headers_hold_the_connection_arithmetic(void)
{
    isle_write("");
    EXPECT_STATUS(run("mapc build isle --emit headers --fail-on never"), 0);
    EXPECT_TEXT(header_hex("House"), "010203"
                                     "000000000000"
                                     "00"
                                     "0000");

    write_file("isle.sym", "; made by rgblink\r\n01:4000 Town_Blocks\r\n01:4100 Town_TextPointers\n"
                           "01:4200 Town_Script\n01:4300 Town_Object\n02:5000 Lane_Blocks\n"
                           "02:6000 Bay_Blocks\n00:c000 wOverworldMap\n\n2a A_CONSTANT\n");
    isle_edit("data/maps/headers/Town.asm", "LANE, -1", "LANE, -5");
    Run result = run("mapc build isle --emit headers --fail-on never --sym isle.sym");
    EXPECT_STATUS(result, 0);
    EXPECT_GOLDEN(result.err, "gen1/missing-symbol.txt");
    EXPECT_TEXT(header_hex("Town"), "000406"
                                    "004000410042"
                                    "09"
                                    "01fe4f00c00204030a15c0"
                                    "02006039c00202fe0009c0"
                                    "0043");
    EXPECT_TEXT(header_hex("Lane"), "000204"
                                    "005000000000"
                                    "04"
                                    "00004036c0060600fe0dc0"
                                    "0000");
    EXPECT_TEXT(header_hex("Bay"), "000202"
                                   "006000000000"
                                   "02"
                                   "00034010c00406020b12c0"
                                   "0000");
}

static void the_depfile_lists_tables_blocks_and_scripts(void)
{
    isle_write("");
    EXPECT_STATUS(run("mapc build isle --emit pack --fail-on never --depfile deps"), 0);
    const char *deps = read_file("deps", NULL);
    EXPECT_HAS(deps, "isle/data/tilesets/ledge_tiles.asm");
    EXPECT_HAS(deps, "isle/maps/Bay.blk");
    EXPECT_HAS(deps, "isle/scripts/Cave.asm");
}

TEST_MAIN(TEST(everything_in_the_tables_reaches_the_dump),
          TEST(trees_of_2023_2021_and_2020_say_the_same),
          TEST(files_as_people_save_them_say_the_same), TEST(each_game_has_its_own_npc_rules),
          TEST(the_engines_code_decides_the_npc_rules_if_it_is_there),
          TEST(a_header_that_claims_another_id_keeps_the_one_that_points_to_it),
          TEST(a_new_map_need_not_be_in_the_table_of_wild_pokemon),
          TEST(art_and_sprites_name_their_parts_of_the_pictures),
          TEST(cells_say_how_sprites_are_drawn_on_them),
          TEST(headers_hold_the_connection_arithmetic),
          TEST(the_depfile_lists_tables_blocks_and_scripts))
