/* Opening a pack, looking things up in it, writing it, and damaging it in every way. */
#include <string.h>

#include "isle_tree.h"
#include "pack_tour.h"
#include "stage.h"

/* A little of everything that Tiled can say. */
static const MpPack *small_pack(void)
{
    stage_map("cave", ">*.~/.v.G/..._",
              "map music=drip npc_rules=gen1-en; npc 1,2 name=bat movement=wander; start 0,1;"
              "warp 3,2 to_map=hut to_x=0 to_y=0; link 2,0 to_x=0 to_y=2 moves=DLA");
    stage_map("hut", ".r./D=,",
              "cutscene 2,0 repeatable=true facing=right to_map=cave to_x=0 to_y=1");
    return stage_build("stage --with surf");
}

static uint8_t *built_bytes(size_t *size)
{
    const char *bytes = read_file("out/world.mappack", size);
    return keep(g_memdup2(bytes, *size), g_free);
}

static void maps_places_and_abilities_are_found_by_name(void)
{
    const MpPack *pack = small_pack();
    MpMap cave = mp_map(pack, mp_find_map(pack, "cave"));
    EXPECT_TEXT(format("%s %ux%u %s", cave.name, cave.width, cave.height,
                       cave.strings + cave.header->music),
                "cave 4x3 drip");
    EXPECT_INT(cave.cells[mp_cell_at(&cave, 0, 0)].layer, 19);
    CU_ASSERT_TRUE(cave.cells[mp_cell_at(&cave, 3, 0)].flags & MP_CELL_WATER);
    EXPECT_TEXT(cave.strings + cave.objects[cave.walkers[0].object].name, "bat");
    EXPECT_INT(mp_find_map(pack, "Cave"), MP_NONE);
    CU_ASSERT_PTR_NULL(mp_map(pack, 2).header);

    EXPECT_TEXT(stage_where(pack, mp_find_place(pack, "hut", 2, 1)), "hut:2,1");
    EXPECT_INT(mp_node_level(mp_find_place(pack, "hut", 2, 1).node), 2);
    EXPECT_INT(mp_node_level(mp_find_place(pack, "hut", 1, 1).node), 1);
    EXPECT_TEXT(stage_where(pack, mp_find_place(pack, "hut", 3, 0)), "nowhere");
    EXPECT_TEXT(stage_where(pack, mp_find_place(pack, "inn", 0, 0)), "nowhere");
    EXPECT_INT(mp_cell_total(pack), 18);
    EXPECT_INT(mp_cell_index(pack, mp_find_place(pack, "hut", 2, 1)), 17);

    EXPECT_TEXT(mp_ability_name(pack, 3), "key");
    EXPECT_TEXT(mp_ability_name(pack, 0), "");
    CU_ASSERT_TRUE(mp_has(mp_ability(pack, "cut"), MP_CUT));
    CU_ASSERT_FALSE(mp_has(mp_ability(pack, "cut"), MP_SURF));
    EXPECT_INT(mp_ability(pack, "fly"), 0);
    EXPECT_INT(mp_assumed_abilities(pack), mp_ability(pack, "surf"));
}

static void a_games_own_facts_are_attributes(void)
{
    isle_write("");
    const MpPack *pack = stage_build("isle");
    MpMap town = mp_map(pack, mp_find_map(pack, "Town"));
    EXPECT_TEXT(mp_attribute(&town, NULL, "tileset"), "OVERWORLD");
    EXPECT_TEXT(mp_attribute(&town, &town.objects[town.walkers[0].object], "sprite"),
                "SPRITE_CHILD");
    CU_ASSERT_PTR_NULL(mp_attribute(&town, NULL, "sprite"));
}

static void a_checked_pack_has_its_pins(void)
{
    stage_map("a", "..", "");
    stage_map("b", ">.._>/#.###", "npc 1,1 movement=wander");
    stage_map("c", "..", "");
    const MpPack *pack = stage_build("stage --emit pack,report");
    uint32_t count;
    const MpPin *pins = mp_pins(pack, 1, &count);
    CU_ASSERT_FATAL(count > 0);
    CU_ASSERT_TRUE(pins[count - 1].map == 1 && pins[count - 1].cell == 2);
    for (uint32_t map = 0; map < 6; map += 2) {
        mp_pins(pack, map, &count);
        EXPECT_INT(count, 0);
    }
}

static void writing_an_open_pack_gives_its_bytes(void)
{
    const MpPack *pack = small_pack();
    size_t size;
    const uint8_t *bytes = built_bytes(&size);
    EXPECT_INT(mp_write(pack->sections, NULL, 0), size);
    uint8_t *copy = keep(g_malloc(size), g_free);
    EXPECT_INT(mp_write(pack->sections, copy, size), size);
    EXPECT_INT(memcmp(copy, bytes, size), 0);

    MpSection huge[MP_SECTION_SLOTS] = {[MP_SECTION_CELLS] = {NULL, 1U << 30}};
    EXPECT_INT(mp_write(huge, NULL, 0), 0);
}

static const char *opening(const uint8_t *bytes, size_t size)
{
    MpPack pack;
    return mp_status_text(mp_open(&pack, bytes, size));
}

static void each_refusal_has_its_reason(void)
{
    small_pack();
    size_t size;
    const uint8_t *bytes = built_bytes(&size);
    uint8_t *copy = keep(g_malloc0(size + 8), g_free);
    MpFileHeader *header = (MpFileHeader *)copy;
    EXPECT_TEXT(opening(copy, size), "this is not a pack");
    memcpy(copy + 1, bytes, size);
    EXPECT_HAS(opening(copy + 1, size), "multiple of 4");
    memcpy(copy, bytes, size);
    EXPECT_TEXT(opening(copy, size + 8), "no error");
    EXPECT_TEXT(opening(copy, size - 1), "the pack is cut short");

    MpSectionHeader *sections = (MpSectionHeader *)(header + 1);
    sections[MP_SECTION_PINS].tag = MP_TAG('N', 'E', 'W', '!');
    EXPECT_HAS(opening(copy, size), "checksum");
    pack_seal(copy, size);
    EXPECT_TEXT(opening(copy, size), "no error");
    sections[MP_SECTION_CELLS].size -= sizeof(MpCell);
    pack_seal(copy, size);
    EXPECT_HAS(opening(copy, size), "out of range");
    header->version = MP_FORMAT_VERSION + 1;
    EXPECT_HAS(opening(copy, size), "newer format");
    EXPECT_TEXT(mp_status_text((MpStatus)99), "unknown status");
}

static void a_pack_cut_short_anywhere_is_refused(void)
{
    small_pack();
    size_t size, opened = 0;
    const uint8_t *bytes = built_bytes(&size);
    for (size_t length = 0; length < size; length++) {
        g_autofree uint8_t *copy = g_memdup2(bytes, length); /* So that ASan knows its end. */
        MpPack pack;
        opened += mp_open(&pack, copy, length) == MP_OK;
        if (length >= sizeof(MpFileHeader))
            ((MpFileHeader *)copy)->size = (uint32_t)length;
        pack_seal(copy, length);
        opened += mp_open(&pack, copy, length) == MP_OK;
    }
    EXPECT_INT(opened, 0);
}

/* Flips those bits of every byte in turn. */
static void change_every_byte(const uint8_t *flips, size_t flip_count)
{
    size_t size, unnoticed = 0, refused = 0, misread = 0;
    uint8_t *bytes = built_bytes(&size);
    MpPack pack;
    mp_open(&pack, bytes, size);
    uint32_t intact = pack_tour(&pack);
    for (size_t i = 0; i < size * flip_count; i++) {
        g_autofree uint8_t *copy = g_memdup2(bytes, size);
        copy[i % size] ^= flips[i / size];
        unnoticed += mp_open(&pack, copy, size) == MP_OK;
        pack_seal(copy, size);
        if (mp_open(&pack, copy, size) == MP_OK)
            misread += pack_tour(&pack) != intact;
        else
            refused++;
    }
    EXPECT_INT(unnoticed, 0);
    CU_ASSERT_TRUE(refused > 0 && misread > 0);
}

static void any_changed_byte_is_refused_or_with_its_checksum_repaired_read_safely(void)
{
    small_pack();
    change_every_byte((const uint8_t[]){1, 2, 4, 8, 16, 32, 64, 128, 255}, 9);
    isle_write("");
    stage_build("isle");
    change_every_byte((const uint8_t[]){255}, 1);
}

TEST_MAIN(TEST(maps_places_and_abilities_are_found_by_name), TEST(a_games_own_facts_are_attributes),
          TEST(a_checked_pack_has_its_pins), TEST(writing_an_open_pack_gives_its_bytes),
          TEST(each_refusal_has_its_reason), TEST(a_pack_cut_short_anywhere_is_refused),
          TEST(any_changed_byte_is_refused_or_with_its_checksum_repaired_read_safely))
