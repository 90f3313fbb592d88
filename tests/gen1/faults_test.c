/* Every message about a broken tree, and every limit of the engine. */
#include <glib/gstdio.h>
#include <string.h>

#include "isle.h"

/* One change to one file. With no `old`, the file is removed. */
typedef struct Fault {
    const char *path, *old, *replacement;
} Fault;

#define TOWN_HEADER "data/maps/headers/Town.asm"
#define TOWN_OBJECTS "data/maps/objects/Town.asm"
#define MAP_CONSTANTS "constants/map_constants.asm"
#define POINTERS "data/maps/map_header_pointers.asm"
#define TILESETS "data/tilesets/tileset_headers.asm"

/* The messages, without the note that every good import ends with. */
static const char *import_messages(void)
{
    const char *messages;
    isle_import(&messages);
    const char *note = strstr(messages, "isle: note:");
    return format("%.*s%s", note ? (int)(note - messages) : INT_MAX, messages,
                  note ? "(imported)\n" : "");
}

static void expect_faults(const Fault *faults, size_t count, const char *golden)
{
    g_autoptr(GString) all = g_string_new(NULL);
    isle_write("");
    for (const Fault *fault = faults; fault < faults + count; fault++) {
        size_t size;
        const char *path = format("isle/%s", fault->path), *sound = read_file(path, &size);
        if (fault->old)
            isle_edit(fault->path, fault->old, fault->replacement);
        else
            g_remove(path);
        g_autofree char *change = g_strescape(fault->old ? fault->replacement : "removed", "\"");
        g_string_append_printf(all, "# %s: %s\n%s\n", fault->path, change, import_messages());
        write_bytes(path, sound, size);
    }
    EXPECT_GOLDEN(all->str, golden);
}

static void missing_files_are_named_with_the_line_that_needs_them(void)
{
    static const Fault faults[] = {
        {.path = TOWN_OBJECTS},
        {.path = TOWN_HEADER},
        {.path = "data/maps/headers/Bay.asm"},
        {.path = "maps/Bay.blk"},
        {.path = "maps.asm"},
        {.path = "gfx/blocksets/all.bst"},
        {.path = "gfx/tilesets.asm"},
        {.path = "constants/sprite_constants.asm"},
        {.path = "data/tilesets/ledge_tiles.asm"},
        {.path = "data/maps/songs.asm"},
        {.path = "data/maps/sprite_sets.asm"},
        {.path = "data/maps/special_warps.asm"},
        {.path = "data/maps/toggleable_objects.asm"},
        {.path = "data/events/hidden_item_coords.asm"},
        {.path = "gfx/sprites.asm"},
        {"data/wild/grass_water.asm", "TownWildMons:", "INCLUDE \"data/wild/maps/Town.asm\""},
    };
    expect_faults(faults, G_N_ELEMENTS(faults), "gen1/missing.txt");
}

static void a_tree_of_another_kind_gets_one_message(void)
{
    write_file("crystal/constants/map_constants.asm", "");
    write_file("crystal/data/maps/attributes.asm", "");
    write_file("old/constants/map_constants.asm", "");
    write_file("old/data/mapHeaders/Town.asm", "");
    Run crystal = run("mapc build crystal");
    EXPECT_STATUS(crystal, 2);
    EXPECT_GOLDEN(format("%s%s", crystal.err, run("mapc build old").err), "gen1/strangers.txt");
}

static void bad_assembly_is_explained(void)
{
    static const Fault faults[] = {
        {TOWN_OBJECTS, "SPRITE_CHILD", "SPRITE_CHLID"},
        {TOWN_OBJECTS, "3, 2, HOUSE", "3, 2, ZZZZZZZZ"},
        {TOWN_OBJECTS, "3, 2, HOUSE", "3.5, 300, HOUSE"},
        {TOWN_OBJECTS, "3, 2, HOUSE", "3 2, HOUSE"},
        {TOWN_OBJECTS, ", LEFT_RIGHT, TEXT_TOWN_CHILD", ""},
        {TOWN_OBJECTS, "bg_event 2, 2,", "bg_event 2,"},
        {TOWN_OBJECTS, "warp_event 9", "warp_evnet 9"},
        {TOWN_OBJECTS, "\tdb 0\n", ""},
        {TOWN_OBJECTS, "\tdef_bg_events", "\tdef_bg_events\nIF HARD_MODE\nENDC"},
        {TOWN_OBJECTS, "\tdef_bg_events", "\tdef_bg_events\nIF DEF(POTION)\nENDC"},
        {TOWN_OBJECTS, "\tdef_bg_events", "\tdef_bg_events\n\tdb 1, 1, 0, CAVE"},
        {TOWN_OBJECTS, "CAVE, 1", "CAVE, 1, 2"},
        {"data/tilesets/ledge_tiles.asm", "db SPRITE_FACING_DOWN", "ledge DOWN"},
        {"data/wild/grass_water.asm", "db 3, WEEDLE", "wild 3, WEEDLE"},
        {"scripts/Cave.asm", "db PAD_UP, 1", "spin_up 1"},
        {TOWN_OBJECTS, "\tdef_bg_events",
         "\tdef_bg_events\nREPT NUM_SIGNS\n\tbg_event 0, 0, 1\nENDR"},
        {TOWN_OBJECTS, "\tdef_bg_events", "\tdef_bg_events\nENDC"},
        {TOWN_OBJECTS, "\tdef_bg_events", "\tdef_bg_events\nIF 1\nENDR"},
        {TOWN_OBJECTS, "\tdef_bg_events", "\tdef_bg_events\n<<<<<<< HEAD"},
        {"data/tilesets/water_tilesets.asm", "WaterTilesets:\n\tdb OVERWORLD, CAVERN, GYM\n\tdb -1",
         "; to do"},
        {MAP_CONSTANTS, "ENDM", ""},
        {MAP_CONSTANTS, "UNUSED", "HOUSE"},
    };
    expect_faults(faults, G_N_ELEMENTS(faults), "gen1/assembly.txt");
}

static void tables_that_disagree_are_explained(void)
{
    static const Fault faults[] = {
        {MAP_CONSTANTS, "BAY,    2, 2", "BAY, 3, 2"},
        {MAP_CONSTANTS, "BAY,    2, 2", "BAY, 2, 1"},
        {MAP_CONSTANTS, "HOUSE,  3, 2", "HOUSE, 3, 3"},
        {MAP_CONSTANTS, "CAVE,   4, 3", "CAVE, 4, 4"},
        {POINTERS, "\tdw Cave_h\n", ""},
        {"data/events/hidden_item_coords.asm", "hidden_item ", "hidden_item TOWN ;"},
        {POINTERS, "Cave_h", "Town_Object"},
        {"maps.asm", "Bay_Blocks:", "Bya_Blocks:"},
        {"maps.asm", "INCBIN \"maps/Bay.blk\"", "db 1, 2, 3, 4"},
        {"maps.asm", "Bay.blk\"", "Bay.blk\", 2, 4"},
        {"maps.asm", "Bay.blk\"", "Bay.blk\", START"},
        {TOWN_HEADER, "north", "nroth"},
        {TOWN_HEADER, "east", "north"},
        {TOWN_HEADER, "\tconnection north", "\tconnection west, Bay, BAY, 0\n\tconnection north"},
        {POINTERS, "Lane_h\n\tdw Bay_h", "Bay_h\n\tdw Lane_h"},
        {TOWN_HEADER, "Lane, LANE", "Bay, LANE"},
        {TOWN_HEADER, "LANE, -1", "LANE"},
        {TOWN_HEADER, ", OVERWORLD", ""},
        {TOWN_HEADER, "OVERWORLD", "9"},
        {TILESETS, "$52, ", ""},
        {"data/tilesets/warp_tile_ids.asm", "\tdw .None\n", ""},
        {"data/tilesets/door_tile_ids.asm", ".Outside:", ".Outdoors:"},
        {"data/tilesets/ledge_tiles.asm", "PAD_DOWN", "PAD_A"},
        {"data/tilesets/ledge_tiles.asm", "$37, PAD_DOWN", "$37"},
        {"data/maps/sprite_sets.asm", "SET_SEA", "3"},
        {"data/maps/sprite_sets.asm", "SPLIT_LANE", "$f2"},
        {"scripts/Cave.asm", "4, CaveSpin", "4"},
    };
    expect_faults(faults, G_N_ELEMENTS(faults), "gen1/tables.txt");
}

static void blocks_must_be_in_the_blockset(void)
{
    isle_write("");
    write_file("isle/maps/Bay.blk", "\x01\x01\x01\xF0");
    const char *block = import_messages();
    write_file("isle/gfx/blocksets/all.bst", "seventeen bytes..");
    const char *blockset = import_messages();
    isle_write("");
    write_file("isle.sym", "00:c000 wOverworldMap\nROM0 bank #0:\n");
    Run symbols = run("mapc build isle --sym isle.sym");
    EXPECT_STATUS(symbols, 2);
    EXPECT_GOLDEN(format("%s%s%s", block, blockset, symbols.err), "gen1/binary.txt");
}

static void a_map_of_no_size_is_refused(void)
{
    isle_write("");
    isle_edit(MAP_CONSTANTS, "BAY,    2, 2", "BAY, 0, 0");
    write_file("isle/maps/Bay.blk", "");
    Run result = run("mapc check isle --npc-rules gen1-jp");
    EXPECT_STATUS(result, 2);
    EXPECT_GOLDEN(result.err, "gen1/no-size.txt");
}

static void a_short_map_runs_on_into_the_next(void)
{
    isle_write(format("%s%s", isle_map("Tunnel", "ROOM", "..\n##\n", ""),
                      isle_map("Next", "ROOM", ".#\n#.\n", "")));
    isle_edit(MAP_CONSTANTS, "TUNNEL, 1, 1", "TUNNEL, 1, 2");
    EXPECT_TEXT(run("mapc show isle --map Tunnel --plain").out, "..\n##\n.#\n#.\n");
}

static void an_incbin_may_take_a_part_of_its_file(void)
{
    isle_write(isle_map("Pair", "ROOM", ".#\n##\n#.\n..\n", ""));
    isle_edit(MAP_CONSTANTS, "PAIR, 1, 2", "PAIR, 1, 1");
    isle_edit("maps.asm", "Pair.blk\"", "Pair.blk\", 1");
    EXPECT_TEXT(run("mapc show isle --map Pair --plain").out, "#.\n..\n");
    isle_edit("maps.asm", "Pair.blk\", 1", "Pair.blk\", 0, 1");
    EXPECT_TEXT(run("mapc show isle --map Pair --plain").out, ".#\n##\n");
}

static void a_warp_within_a_tileset_keeps_the_position_unless_the_engine_was_mended(void)
{
    const char *attic = isle_map("Attic", "ROOM", ".S\n..\n", "\twarp_event 1, 0, HOUSE, 1\n");
    const char *walk = "echo Attic 0 0 R | mapc walk isle";
    isle_write(format("%s==> data/tilesets/dungeon_tilesets.asm\n\tdb CAVERN\n\tdb -1\n", attic));
    EXPECT_GOLDEN(import_messages(), "gen1/same-tileset.txt");
    EXPECT_TEXT(run("%s", walk).out, "House 1 0\n");
    write_file("isle/engine/overworld/tilesets.asm",
               "LoadTilesetHeader:\n\tldh a, [hPreviousTileset]\n");
    EXPECT_TEXT(run("%s", walk).out, "House 1 0\n");
    isle_edit("engine/overworld/tilesets.asm", "ldh", "; ldh");
    EXPECT_TEXT(run("%s", walk).out, "House 2 3\n");
}

static void input_past_a_limit_is_refused(void)
{
    static const Fault faults[] = {
        {TOWN_OBJECTS, "\tdef_bg_events", "INCLUDE \"" TOWN_OBJECTS "\""},
        {TOWN_OBJECTS, "\tdef_bg_events", "REPT 2000000\n\tdb 0\nENDR"},
        {TOWN_OBJECTS, "\tdef_bg_events", "REPT 300\n\twarp_event 1, 1, CAVE, 1\nENDR"},
        {"scripts/Cave.asm", "\tdb PAD_UP, 1", "REPT 20\n\tdb PAD_UP, 250\nENDR"},
    };
    expect_faults(faults, G_N_ELEMENTS(faults), "gen1/limits.txt");

    write_file("isle/engine/overworld/movement.asm", "REPT 2000000\n\tnop\nENDR\n");
    EXPECT_HAS(import_messages(), "movement.asm:2: error: this is past the limit of 2000000 words");
    isle_write("");
    run("yes 'IF 1' | head -100 >> isle/maps.asm");
    EXPECT_HAS(import_messages(), "maps.asm:73: error: this is past the limit of 64 nested blocks");
    isle_write("==> empty.asm\n");
    run("yes 'INCLUDE \"empty.asm\"' | head -20001 >> isle/maps.asm");
    EXPECT_HAS(import_messages(), "error: this is past the limit of 20000 includes [limit]");
    isle_write("");
    run("cd isle && for n in $(seq 70); do echo INCLUDE \\\"$((n + 1)).asm\\\" > $n.asm; done &&"
        "echo 'INCLUDE \"1.asm\"' >> maps.asm");
    EXPECT_HAS(import_messages(), "63.asm:1: error: this is past the limit of 64 nested includes");
    isle_write("");
    run("yes '<<<<<<<' | head -5000 >> isle/maps.asm");
    EXPECT_HAS(import_messages(), "maps.asm:1009: error: this is past the limit of 1000 messages");
    isle_write(format("==> maps.asm\n\tconst %s\n", (char *)keep(g_strnfill(3000, 'A'), g_free)));
    EXPECT_HAS(import_messages(), "maps.asm:9: error: this is past the limit of 2048 bytes");
    run("truncate -s 200M isle/maps.asm");
    EXPECT_HAS(import_messages(), "past the size limit of 32 MiB [limit]");
}

static const char *lints(void)
{
    const World *world = isle_import(NULL);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < world->maps->len; i++) {
        const GArray *found = world_map(world, i)->lints;
        for (guint j = 0; j < found->len; j++) {
            const WorldLint *lint = &g_array_index(found, WorldLint, j);
            g_string_append_printf(text, "%s:%d: %d,%d: %s [%s]\n  %s\n", lint->loc.file,
                                   lint->loc.line, lint->x, lint->y, lint->message, lint->code,
                                   lint->help);
        }
    }
    return keep_text(text);
}

/* A map with just what the engine holds, and `extra` more of each thing. */
static const char *crowded_map(int extra)
{
    g_autoptr(GString) events = g_string_new(NULL);
    for (int i = 0; i < 32 + extra; i++)
        g_string_append(events, "\twarp_event 0, 0, CAVE, 1\n");
    for (int i = 0; i < 16 + extra; i++)
        g_string_append(events, "\tbg_event 1, 0, 1\n");
    for (int i = 0; i < 15 + extra; i++)
        g_string_append_printf(events, "\tobject_event 1, 1, $%x, STAY, LEFT, 1\n",
                               i < 12 ? 1 + i % (9 + extra) : 0x20 + i % (2 + extra));
    g_autoptr(GString) drawing = g_string_new(NULL);
    for (int y = 0; y < 2 * (124 + extra); y++)
        g_string_append(drawing, "........\n");
    return isle_map("Crowd", "ROOM", drawing->str, events->str);
}

static void maps_that_the_engine_cannot_hold_are_pointed_out(void)
{
    isle_write(crowded_map(0));
    EXPECT_TEXT(lints(), "");
    isle_write(format("%s==> data/tilesets/water_tilesets.asm\nShoreTiles:\n", crowded_map(0)));
    const char *yellow = lints();

    isle_write(crowded_map(1));
    isle_edit("data/maps/objects/Lane.asm", "6, 1, SPRITE_SAILOR", "5, 1, SPRITE_SAILOR");
    isle_edit(TOWN_OBJECTS, "CAVE, 1", "CAVE, 3");
    isle_edit(TOWN_OBJECTS, "HOUSE, 2", "LAST_MAP, 2");
    EXPECT_GOLDEN(format("%s%s", lints(), yellow), "gen1/lints.txt");
}

static void a_hack_can_raise_the_limits(void)
{
    isle_write(format("%s==> ram/wram.asm\nwOverworldMap:: ds 1310\n"
                      "==> constants/map_data_constants.asm\nDEF MAX_WARP_EVENTS EQU 33\n",
                      crowded_map(1)));
    EXPECT_LACKS(lints(), "wOverworldMap");
    EXPECT_LACKS(lints(), "33 warps");
    EXPECT_HAS(lints(), "17 signs");
}

TEST_MAIN(TEST(missing_files_are_named_with_the_line_that_needs_them),
          TEST(a_tree_of_another_kind_gets_one_message), TEST(bad_assembly_is_explained),
          TEST(tables_that_disagree_are_explained), TEST(blocks_must_be_in_the_blockset),
          TEST(a_map_of_no_size_is_refused), TEST(a_short_map_runs_on_into_the_next),
          TEST(an_incbin_may_take_a_part_of_its_file),
          TEST(a_warp_within_a_tileset_keeps_the_position_unless_the_engine_was_mended),
          TEST(input_past_a_limit_is_refused),
          TEST(maps_that_the_engine_cannot_hold_are_pointed_out), TEST(a_hack_can_raise_the_limits))
