/* The real Final Fantasy IV, and two of its rooms as they were once drawn by hand. */
#include <string.h>
#include <zlib.h>

#include "ff4_image.h"
#include "ff4_rip.h"
#include "harness.h"
#include "mappack.h"

static const char *dump_of(const char *source)
{
    Run result = run("mapc dump '%s'", source);
    EXPECT_STATUS(result, 0);
    return result.out;
}

static const char *summary(const json_t *map)
{
    const json_t *layers = json_object_get(map, "layers"), *npcs = json_object_get(map, "npcs");
    unsigned long crc = 0;
    for (size_t i = 0; i < 1024; i++) {
        guint8 layer = json_integer_value(json_array_get(json_array_get(layers, i / 32), i % 32));
        crc = crc32(crc, &layer, 1);
    }
    int walkers = 0;
    for (size_t i = 0; i < json_array_size(npcs); i++)
        walkers += g_str_equal(
            json_string_value(json_object_get(json_array_get(npcs, i), "movement")), "wander");
    return format("%s\t%08lx\t%zu\t%zu\t%d", json_string_value(json_object_get(map, "name")), crc,
                  json_array_size(json_object_get(map, "treasures")), json_array_size(npcs),
                  walkers);
}

static void every_map_has_its_layers_treasures_and_npcs(void)
{
    const json_t *maps = json_object_get(parse_json(dump_of(corpus_path("data/ff4"))), "maps");
    char **rows = corpus_rows("expected/ff4/maps.tsv");
    if (EXPECT_INT(json_array_size(maps), g_strv_length(rows)))
        for (size_t i = 0; rows[i]; i++)
            EXPECT_TEXT(summary(json_array_get(maps, i)), rows[i]);
}

static void an_image_gives_the_same_dump(void)
{
    const char *dump = dump_of(corpus_path("data/ff4"));
    for (int header = 0; header < 2; header++) {
        write_ff4_image("ff2.smc", corpus_path("data/ff4"), "en", header);
        CU_ASSERT_STRING_EQUAL(dump_of("ff2.smc"), dump);
    }
}

static char tile_of(const char *layer)
{
    static const char *const layers[] = {"0", "1", "2", "3", "5", "11", "17", "19", "7"};
    size_t i = 0;
    while (strcmp(layers[i], layer) != 0)
        i++;
    return "#.,_=S+>7"[i];
}

/* Each row of the table is a map. The player walks from a floor of that level onto `from`, then
 * tries `to`. Where `to` is a bridge, the floors above and below it tell the level. */
static void steps_follow_the_games_own_routines(void)
{
    char **rows = corpus_rows("expected/ff4/step-table.tsv");
    guint count = g_strv_length(rows);
    g_autofree RipMap *maps = g_new0(RipMap, count);
    const char *walks = "", *expected = "";
    for (guint i = 0; i < count; i++) {
        char **field = fields_of(rows[i], "\t"); /* level, from, to, allowed, level_after */
        int allowed = field[3][0] == '1', after = field[4][0] - '0';
        maps[i].number = (int)i;
        maps[i].rows =
            format("##.\n%c%c%c\n##,\n", tile_of(field[0]), tile_of(field[1]), tile_of(field[2]));
        for (int level = 1; level <= 2; level++) {
            int y = allowed && (after & level) ? 2 * level - 2 : 1;
            walks = format("%smap_%03x 0 1 RR%c\n", walks, i, "UD"[level - 1]);
            expected = format("%smap_%03x %d %d\n", expected, i, 1 + allowed, y);
        }
    }
    write_ff4_rip("rip", "en", maps, count);
    write_file("walks", walks);
    EXPECT_INT(count, 81);
    EXPECT_TEXT(run("mapc walk rip < walks").out, expected);
}

/* A rip's NPCs are all removable, so these rows are Tiled maps: `from`, then an NPC on `to`. */
static void npcs_block_as_in_the_games_own_routines(void)
{
    static const char cell[] = "<object x='%d' y='0' width='16' height='16'><properties>"
                               "<property name='layer' value='%s'/></properties></object>";
    const char *walks = "", *expected = "";
    int count = 0;
    for (char **row = corpus_rows("expected/ff4/step-table.tsv"); *row; row++) {
        /* level, from, to, allowed, level_after, with an NPC */
        char **field = fields_of(*row, "\t");
        if (strcmp(field[2], "7") == 0)
            continue; /* Nobody stands beyond the edge. */
        write_file(format("maps/m%d.tmx", ++count),
                   format("<map orientation='orthogonal' width='2' height='1' tilewidth='16' "
                          "tileheight='16'><objectgroup>%s%s"
                          "<object type='npc' x='16' y='0' width='16' height='16'/>"
                          "</objectgroup></map>",
                          format(cell, 0, field[1]), format(cell, 16, field[2])));
        walks = format("%sm%d 0 0 R level=%s\n", walks, count, field[0]);
        expected = format("%sm%d %s 0\n", expected, count, field[5]);
    }
    write_file("walks", walks);
    EXPECT_INT(count, 72);
    EXPECT_TEXT(run("mapc walk maps --rules ff4 --npcs < walks").out, expected);
}

#define TRIMMED "sed 's/\u00A0/ /g; s/ *$//'"

static void the_rooms_come_back_glyph_for_glyph(void)
{
    for (char **row = corpus_rows("cases/rooms/expected.tsv"); *row; row++) {
        char **field = fields_of(*row, "\t");
        const char *path = corpus_path(format("cases/rooms/%s.txt", field[0]));
        EXPECT_TEXT(run("mapc show --plain '%s' | " TRIMMED, path).out,
                    run(TRIMMED " '%s'", path).out);
        EXPECT_STATUS(run("mapc build '%s' --emit graphs", path), 0);
        const json_t *graph = parse_json(read_file(format("out/graphs/%s.json", field[0]), NULL));
        const json_t *nodes = json_object_get(json_object_get(graph, "player"), "nodes");
        EXPECT_TEXT(format("%zu", json_array_size(nodes)), field[1]);
    }
}

static void the_antlion_room_is_recognisable(void)
{
    const char *shown = run("mapc show --plain --map map_07a '%s'", corpus_path("data/ff4")).out;
    EXPECT_HAS(shown, "T,,__,_#");
    EXPECT_HAS(shown, "#..S..#");
}

/* Only a script leads out of these. */
static void the_game_has_no_error_and_five_maps_with_traps(void)
{
    Run result = run("mapc check '%s' --all > report", corpus_path("data/ff4"));
    EXPECT_STATUS(result, 0);
    EXPECT_LACKS(read_file("report", NULL), "[undecided]");
    EXPECT_TEXT(run("grep -F '[trap]' report | grep -o ' map_[0-9a-f]*' | uniq").out,
                " map_024\n map_02c\n map_0ac\n map_12d\n map_12e\n");
}

static void the_whole_game_has_titles_and_worlds_in_a_rip_and_an_image(void)
{
    const char *rip = corpus_path("data/ff4-field");
    write_ff4_image("ff2.sfc", format("%s/data", rip), "en", false);
    const char *dump = dump_of(rip);
    CU_ASSERT_STRING_EQUAL(dump_of("ff2.sfc"), dump);
    const json_t *maps = json_object_get(parse_json(dump), "maps");
    EXPECT_INT(json_array_size(maps), 364);
    EXPECT_TEXT(json_compact(json_object_get(json_array_get(maps, 0), "title")),
                "\"Town of Baron\"");

    const char *build = "mapc build --emit png --fail-on never --map map_000,map_06c,map_0a3,moon";
    EXPECT_STATUS(run("%s '%s' && %s ff2.sfc -o rom && diff -r out/png rom/png", build, rip, build),
                  0);
}

static void the_way_from_baron_leads_to_the_misty_cave_but_not_to_toroia(void)
{
    EXPECT_STATUS(run("mapc build '%s' --emit pack --fail-on never", corpus_path("data/ff4-field")),
                  0);
    const char *trip = "out/world.mappack map_000:16,29";
    EXPECT_HAS(run("mapc route %s map_06c", trip).out,
               "map_000 (Town of Baron) > overworld > map_06c (Misty Cave)");
    const json_t *runs = parse_json(run("mapc sim %s map_06c --runs 5 --format json", trip).out);
    EXPECT_INT(json_integer_value(json_object_get(runs, "arrived")), 5);
    EXPECT_STATUS(run("mapc route %s map_005", trip), 1);
    EXPECT_STATUS(run("mapc route %s map_005 --with airship", trip), 0);

    size_t size;
    const char *bytes = read_file("out/world.mappack", &size);
    MpPack pack;
    CU_ASSERT_FATAL(mp_open(&pack, bytes, size) == MP_OK);
    MpMap waterway = mp_map(&pack, mp_find_map(&pack, "map_075"));
    for (uint32_t i = 0; i < waterway.cell_count; i++)
        CU_ASSERT_FALSE(waterway.cells[i].flags & MP_CELL_COUNTER);
}

CORPUS_TEST_MAIN(TEST(the_whole_game_has_titles_and_worlds_in_a_rip_and_an_image),
                 TEST(the_way_from_baron_leads_to_the_misty_cave_but_not_to_toroia),
                 TEST(the_game_has_no_error_and_five_maps_with_traps),
                 TEST(every_map_has_its_layers_treasures_and_npcs),
                 TEST(an_image_gives_the_same_dump), TEST(steps_follow_the_games_own_routines),
                 TEST(npcs_block_as_in_the_games_own_routines),
                 TEST(the_rooms_come_back_glyph_for_glyph), TEST(the_antlion_room_is_recognisable))
