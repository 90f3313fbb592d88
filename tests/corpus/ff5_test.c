/* Final Fantasy V against what the game's own code does, on made-up maps. */
#include <string.h>
#include <zlib.h>

#include "ff5_art.h"
#include "ff5_image.h"
#include "ff5_import.h"
#include "harness.h"

static unsigned hex(const char *text)
{
    return (unsigned)g_ascii_strtoull(text, NULL, 16);
}

static const char *crc_of(const void *bytes, size_t size)
{
    return format("%08lx", crc32(0, bytes, (uInt)size));
}

/* Writes game.sfc, and the rip ff5. */
static void write_sample(void)
{
    guint8 *image = keep(g_malloc0(FF5_IMAGE_BYTES), g_free);
    for (char **row = corpus_rows("expected/ff5/sample-image.tsv"); *row; row++)
        put_hex(image + hex(*row), strchr(*row, '\t') + 1);
    EXPECT_TEXT(crc_of(image, FF5_IMAGE_BYTES), "790e56a9");
    write_bytes("game.sfc", image, FF5_IMAGE_BYTES);
    write_ff5_rip("ff5", image);
}

static const char *tile_crcs(Ff5Tables *tables, int number)
{
    g_auto(Diags) diags = {0};
    Ff5Map map;
    CU_ASSERT_FATAL(ff5_map_decode(tables, number, &map, &diags));
    g_autofree SnesTileset *set = ff5_load_tileset(tables, &map, &diags);
    CU_ASSERT_PTR_NOT_NULL_FATAL(set);
    guint8 kinds[FF5_CELLS], moves[FF5_CELLS], entries[SNES_TILES][SNES_TILE_PIXELS];
    for (unsigned tile = 0; tile < SNES_TILES; tile++)
        snes_tile_entries(set, tile, entries[tile]);
    g_autofree guint8 *picture = g_malloc(1 << 20);
    for (size_t i = 0; i < FF5_CELLS; i++) {
        kinds[i] = map.kinds[map.tiles[i]].kind;
        moves[i] = map.kinds[map.tiles[i]].moves;
        for (size_t y = 0; y < 16; y++)
            memcpy(picture + (i / 64 * 16 + y) * 1024 + i % 64 * 16, entries[map.tiles[i]] + 16 * y,
                   16);
    }
    return format("%s\t%s\t%s\t%s", crc_of(map.tiles, FF5_CELLS), crc_of(kinds, FF5_CELLS),
                  crc_of(moves, FF5_CELLS), crc_of(picture, 1 << 20));
}

static const char *object_counts(const MpMap *map)
{
    int kinds[MP_OBJECT_ARRIVAL + 1] = {0}, shown = 0;
    for (const MpObject *object = map->objects; object < map->objects + map->object_count;
         object++) {
        kinds[object->kind]++;
        shown += g_strcmp0(mp_attribute(map, object, "new_game"), "shown") == 0;
    }
    return format("%d\t%d\t%d\t%d\t%u\t%d", kinds[MP_OBJECT_WARP], kinds[MP_OBJECT_CUTSCENE],
                  kinds[MP_OBJECT_TREASURE], kinds[MP_OBJECT_NPC], map->walker_count, shown);
}

static MpPack pack_of(const char *source)
{
    EXPECT_STATUS(run("mapc build %s --emit pack --fail-on never", source), 0);
    size_t size;
    const char *bytes = read_file("out/world.mappack", &size);
    MpPack pack;
    CU_ASSERT_FATAL(mp_open(&pack, bytes, size) == MP_OK);
    return pack;
}

static void check_sample_maps(const char *source, Ff5Tables *tables)
{
    CU_ASSERT_PTR_NOT_NULL_FATAL(tables);
    MpPack pack = pack_of(source);
    char **rows = corpus_rows("expected/ff5/sample-maps.tsv");
    if (!EXPECT_INT(pack.map_count, FF5_WORLDS + g_strv_length(rows)))
        return;
    for (uint32_t i = 0; rows[i]; i++) {
        MpMap map = mp_map(&pack, FF5_WORLDS + i);
        EXPECT_TEXT(format("%s\t%s\t%s", map.name, tile_crcs(tables, (int)map.header->id),
                           object_counts(&map)),
                    rows[i]);
    }
}

/* An exit shows as a return to the place that each line gives. */
static void check_sample_walks(const char *source)
{
    GString *walks = g_string_new(NULL), *ends = g_string_new(NULL);
    for (char **row = corpus_rows("expected/ff5/sample-walks.tsv"); *row; row++) {
        char **field = fields_of(*row, "\t"); /* map, x, y, level, moves, to_map, to_x, to_y */
        g_string_append_printf(walks, "%s %s %s %s level=%s last=map_002:47,112\n", field[0],
                               field[1], field[2], field[4], field[3]);
        if (g_str_equal(field[5], "exit"))
            g_string_append(ends, "map_002 47 112\n");
        else
            g_string_append_printf(ends, "%s %s %s\n", field[5], field[6], field[7]);
    }
    write_file("walks", keep_text(walks));
    EXPECT_TEXT(run("mapc walk %s < walks", source).out, keep_text(ends));
}

static void the_sample_game_is_read_from_an_image_and_a_rip(void)
{
    write_sample();
    g_auto(Diags) diags = {0};
    g_autoptr(Ff5Tables) rom = ff5_read_rom("game.sfc", &diags);
    g_autoptr(Ff5Tables) rip = ff5_read_rip("ff5", &diags);
    check_sample_maps("game.sfc", rom);
    check_sample_maps("ff5", rip);
    check_sample_walks("game.sfc");
    check_sample_walks("ff5");
}

enum {
    CASES_IN_ROW = 21,
    CASES_IN_MAP = 192
};

static uint32_t case_cell(guint index)
{
    guint place = index % CASES_IN_MAP;
    return (place / CASES_IN_ROW * 3 + 1) * FF5_SIDE + place % CASES_IN_ROW * 3 + 1;
}

static guint8 tile_with(Ff5ImageMap *map, guint *used, char **bytes)
{
    guint8 kind[] = {(guint8)hex(bytes[0]), (guint8)hex(bytes[1])};
    guint tile = 0;
    while (tile < *used && memcmp(map->kinds[tile], kind, 2) != 0)
        tile++;
    CU_ASSERT_FATAL(tile < 256);
    memcpy(map->kinds[tile], kind, 2);
    *used = MAX(*used, tile + 1);
    return (guint8)tile;
}

/* A game with a cross for each row: the cell of two fields from `first`, amid that of the next two.
 */
static MpPack pack_of_crosses(char **rows, int first)
{
    guint count = g_strv_length(rows), map_count = (count - 1) / CASES_IN_MAP + 1, used[23] = {0};
    Ff5ImageMap *maps = keep(g_new0(Ff5ImageMap, map_count), g_free);
    for (guint i = 0; i < count; i++) {
        char **field = fields_of(rows[i], "\t") + first;
        Ff5ImageMap *map = &maps[i / CASES_IN_MAP];
        map->number = FF5_WORLDS + (int)(i / CASES_IN_MAP);
        guint8 *centre = map->tiles + case_cell(i);
        centre[0] = tile_with(map, &used[i / CASES_IN_MAP], field);
        centre[-1] = centre[1] = centre[-FF5_SIDE] = centre[FF5_SIDE] =
            tile_with(map, &used[i / CASES_IN_MAP], field + 2);
    }
    write_bytes("game.sfc", ff5_image_new(maps, map_count), FF5_IMAGE_BYTES);
    return pack_of("game.sfc");
}

static void steps_follow_the_games_own_routines(void)
{
    char **rows = corpus_rows("expected/ff5/step-table.tsv");
    MpPack pack = pack_of_crosses(rows, 1);
    for (guint i = 0; rows[i]; i++) {
        char **field = fields_of(rows[i], "\t"); /* level, four bytes, move, and the results */
        MpMap map = mp_map(&pack, FF5_WORLDS + i / CASES_IN_MAP);
        MpNode from = mp_node(case_cell(i), hex(field[0]));
        MpMove move;
        bool moved = mp_read_move(&map, &(MpPlayer){0}, from, field[5], &move);
        uint32_t to = mp_node_cell(move.to);
        int goes = !moved ? '-'
                          : mp_dir_letter(mp_dir_towards(
                                mp_cell_x(&map, to) - mp_cell_x(&map, case_cell(i)),
                                mp_cell_y(&map, to) - mp_cell_y(&map, case_cell(i))));
        EXPECT_TEXT(format("%.15s\t%c\t%u\t%c", rows[i], goes, mp_node_level(move.to),
                           move.needs_free ? '-' : goes),
                    rows[i]);
    }
}

static void walkers_follow_the_games_own_routines(void)
{
    char **rows = corpus_rows("expected/ff5/npc-table.tsv");
    MpPack pack = pack_of_crosses(rows, 0);
    for (guint i = 0; rows[i]; i++) {
        char **field = fields_of(rows[i], "\t"); /* four bytes, move, moves, with the player */
        MpMap map = mp_map(&pack, FF5_WORLDS + i / CASES_IN_MAP);
        MpDir dir = mp_dir_from_letter(field[4][0]);
        bool moves = map.cells[case_cell(i)].walks >> dir & 1;
        EXPECT_TEXT(format("%.13s\t%d", rows[i], moves), format("%.15s", rows[i]));
        for (uint32_t level = 1; level <= 2; level++) {
            MpNode player = mp_node(mp_cell_ahead(&map, case_cell(i), dir), level);
            if (field[5 + level][0] != '-')
                EXPECT_INT(moves && (map.cells[mp_node_cell(player)].flags & MP_CELL_PASS_LEVEL_0
                                                                                 << level),
                           hex(field[5 + level]));
        }
    }
}

static void vehicles_follow_the_games_own_routines(void)
{
    static const char *const names[] = {"foot",      "chocobo", "black-chocobo", "dragon",
                                        "submarine", "ship",    "airship"};
    for (char **row = corpus_rows("expected/ff5/world-table.tsv"); *row; row++) {
        char **field = fields_of(*row, "\t"); /* vehicle, from_1, to_0, move, result */
        Ff5Vehicle vehicle = FF5_ON_FOOT;
        while (!g_str_equal(names[vehicle], field[0]))
            vehicle++;
        TerrainKind from = ff5_terrain_kind(0, (uint8_t)hex(field[1]));
        TerrainKind to = ff5_terrain_kind((uint8_t)hex(field[2]), 0);
        bool moves =
            from.leaves[mp_dir_from_letter(field[3][0])] & to.enters & ff5_vehicle_bit(vehicle);
        bool lands =
            (vehicle == FF5_SHIP || vehicle == FF5_SUBMARINE) && (to.enters & TERRAIN_FOOT);
        EXPECT_TEXT(moves ? "moves" : lands ? "lands" : "blocked", field[4]);
    }
}

static void streams_unpack_as_in_the_game(void)
{
    for (char **row = corpus_rows("expected/ff5/streams.tsv"); *row; row++) {
        char **field = fields_of(*row, "\t"); /* kind, stream, length, crc32 */
        guint8 stream[4096], out[4096];
        size_t size = put_hex(stream, field[1]), length = FF5_WORLD_SIDE;
        if (g_str_equal(field[0], "lzss")) {
            length = snes_word(stream);
            CU_ASSERT(ff5_unpack(stream + 2, size - 2, out, length));
        } else {
            CU_ASSERT(ff5_unpack_row(stream, size, out) > 0);
        }
        EXPECT_TEXT(format("%zu %s", length, crc_of(out, length)),
                    format("%s %s", field[2], field[3]));
    }
}

/* Only the real game's include files are to be had, so they cut records of zeros. */
static void the_real_lists_have_their_sizes(void)
{
    write_sample();
    EXPECT_STATUS(run("cp '%s'/*.inc ff5/include/field; cd ff5/src/field/trigger; "
                      "truncate -s 7698 entrance*; truncate -s 3680 event*; truncate -s 15932 npc*",
                      corpus_path("data/ff5")),
                  0);
    g_auto(Diags) diags = {0};
    g_autoptr(Ff5Tables) rip = ff5_read_rip("ff5", &diags);
    CU_ASSERT_PTR_NOT_NULL_FATAL(rip);
    char **rows = corpus_rows("expected/ff5/list-sizes.tsv");
    for (int i = 0; i < FF5_MAPS; i++)
        EXPECT_TEXT(format("map_%03x\t%zu\t%zu\t%zu", i, rip->items[FF5_ENTRANCES][i].size / 6,
                           rip->items[FF5_EVENTS][i].size / 4, rip->items[FF5_NPCS][i].size / 7),
                    rows[i]);
}

CORPUS_TEST_MAIN(TEST(the_sample_game_is_read_from_an_image_and_a_rip),
                 TEST(steps_follow_the_games_own_routines),
                 TEST(walkers_follow_the_games_own_routines),
                 TEST(vehicles_follow_the_games_own_routines), TEST(streams_unpack_as_in_the_game),
                 TEST(the_real_lists_have_their_sizes))
