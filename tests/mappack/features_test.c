/* Format 2: each feature makes a pack of it, and moves as the manual says. These tests edit a built
 * pack's records, as a game's rules would have made them. */
#include "pack_tour.h"
#include "stage.h"

/* A section's records, copied so that they can be edited. */
static void *edit(MpPack *pack, int section, size_t record_size)
{
    MpSection *records = &pack->sections[section];
    void *copy = keep(g_memdup2(records->records, records->count * record_size), g_free);
    records->records = copy;
    return copy;
}

/* Writes the pack out and opens that. */
static MpFileHeader *rewrite(MpPack *pack, uint32_t features)
{
    size_t size = mp_write(pack->sections, NULL, 0);
    MpFileHeader *header = keep(g_malloc(size), g_free);
    mp_write(pack->sections, header, size);
    CU_ASSERT_EQUAL_FATAL(mp_open(pack, header, size), MP_OK);
    EXPECT_INT(header->version, 2);
    EXPECT_INT(*(uint32_t *)(header + 1), features);
    EXPECT_INT(mp_features(pack), features);
    return header;
}

static const char *route(const MpPack *pack, const char *from, const char *to)
{
    static char scratch[1 << 16];
    MpQuery query = {.from = stage_place(pack, from), .to = stage_place(pack, to)};
    MpRoute found;
    MpStatus status = mp_route(pack, &query, scratch, sizeof scratch, &found);
    return status == MP_OK ? format("%s", found.presses) : mp_status_text(status);
}

static void a_dive_is_a_warp_made_by_a_button(void)
{
    stage_map("sea", "...", "link 1,0 to_x=0 to_y=0 moves=A");
    stage_map("under", "...", "");
    MpPack pack = *stage_build("stage");
    MpEdge *dive = edit(&pack, MP_SECTION_EDGES, sizeof *dive);
    dive->kind = MP_EDGE_WARP;
    dive->via = dive->to = dive->from;
    dive->to_map = 1;
    rewrite(&pack, MP_FEATURE_EDGE_KINDS);
    EXPECT_TEXT(route(&pack, "sea:0,0", "under:2,0"), "RAR");
    MpJourney journey = {.at = stage_place(&pack, "sea:0,0")};
    mp_walk(&pack, &(MpPlayer){0}, "ARAL", &journey);
    EXPECT_TEXT(stage_where(&pack, journey.at), "under:0,0");
}

static void only_its_flag_says_whether_a_later_kind_of_edge_leaves(void)
{
    MpPack pack = *stage_room(".)..", "");
    MpEdge *edge = edit(&pack, MP_SECTION_EDGES, sizeof *edge);
    edge->kind = 200;
    rewrite(&pack, MP_FEATURE_EDGE_KINDS);
    EXPECT_TEXT(route(&pack, "0,0", "3,0"), "RR");
    edge = edit(&pack, MP_SECTION_EDGES, sizeof *edge);
    edge->flags |= MP_EDGE_LEAVES;
    rewrite(&pack, MP_FEATURE_EDGE_KINDS);
    EXPECT_TEXT(route(&pack, "0,0", "3,0"), "there is no route");
}

static void an_npc_blocks_only_the_levels_that_cannot_pass_it(void)
{
    MpPack pack = *stage_room("#,#/.=./#,#", "npc 1,1");
    MpCell *cells = edit(&pack, MP_SECTION_CELLS, sizeof *cells);
    cells[4].flags |= MP_CELL_PASS_LEVEL_0 << 1;
    rewrite(&pack, MP_FEATURE_PASS_LEVELS);
    EXPECT_TEXT(route(&pack, "0,1", "2,1"), "RR");
    EXPECT_TEXT(route(&pack, "1,0", "1,2"), "there is no route");
}

static void a_press_takes_the_first_edge_that_the_player_can(void)
{
    MpPack pack = *stage_room(".).(.", "");
    MpEdge *edges = edit(&pack, MP_SECTION_EDGES, sizeof *edges);
    edges[1] = edges[0];
    edges[0].needs = MP_SURF;
    edges[0].via = mp_node(4, 1);
    rewrite(&pack, MP_FEATURE_EDGE_KINDS);
    MpMap map = mp_map(&pack, 0);
    MpMove move;
    mp_step(&map, &(MpPlayer){0, 0}, mp_node(0, 1), MP_RIGHT, &move);
    EXPECT_INT(mp_node_cell(move.to), 2);
    mp_step(&map, &(MpPlayer){MP_ALL_ABILITIES, 0}, mp_node(0, 1), MP_RIGHT, &move);
    EXPECT_INT(mp_node_cell(move.to), 4);
}

static void a_cell_can_excuse_its_ability(void)
{
    MpPack pack = *stage_room(".~~", "");
    MpCell *cells = edit(&pack, MP_SECTION_CELLS, sizeof *cells);
    cells[1].flags |= MP_CELL_WADE | MP_CELL_OBJECT_GATE;
    rewrite(&pack, MP_FEATURE_WADING);
    EXPECT_TEXT(route(&pack, "2,0", "0,0"), "LL");
    EXPECT_TEXT(route(&pack, "0,0", "1,0"), "there is no route");
    MpMap map = mp_map(&pack, 0);
    MpMove move;
    CU_ASSERT_TRUE(mp_step(&map, &(MpPlayer){0, MP_IGNORE_NPCS}, mp_node(0, 1), MP_RIGHT, &move));
}

static void a_screen_is_four_numbers(void)
{
    MpPack pack = *stage_room("...........", "npc 5,0 movement=wander");
    MpWalker *walker = edit(&pack, MP_SECTION_WALKERS, sizeof *walker);
    walker->flags = mp_screen_flags((MpScreen){2, 3, 1, 63});
    rewrite(&pack, MP_FEATURE_SCREENS);
    MpMap map = mp_map(&pack, 0);
    g_autoptr(GString) moves = g_string_new(NULL);
    for (uint32_t player = 0; player < map.cell_count; player++)
        g_string_append_c(moves, " LRB"[mp_walker_moves(&map, map.walkers, 5, player) >> MP_LEFT]);
    EXPECT_TEXT(moves->str, "  LBRBLR   ");
    EXPECT_INT(mp_walker_screen(map.walkers).down, 63);
    EXPECT_INT(mp_screen_flags((MpScreen){MP_DEFAULT_SCREEN}), MP_WALKER_SCREEN);
}

static MpStatus reopen(MpFileHeader *header)
{
    MpPack pack;
    pack_seal((uint8_t *)header, header->size);
    return mp_open(&pack, header, header->size);
}

static void what_this_library_would_misread_needs_a_newer_one(void)
{
    MpPack pack = *stage_room("..", "");
    MpCell *cells = edit(&pack, MP_SECTION_CELLS, sizeof *cells);
    cells->flags |= MP_CELL_PASS_LEVEL_0;
    MpFileHeader *header = rewrite(&pack, MP_FEATURE_PASS_LEVELS);
    uint32_t *features = (uint32_t *)(header + 1);
    MpSizedSectionHeader *sections = (MpSizedSectionHeader *)(features + 1);

    sections[MP_SECTION_PINS].section.tag = MP_TAG('N', 'E', 'W', '!');
    EXPECT_INT(reopen(header), MP_OK);
    *features |= 1U << 31;
    EXPECT_INT(reopen(header), MP_NEWER_FORMAT);
    *features = MP_FEATURE_PASS_LEVELS;
    sections[MP_SECTION_CELLS].record_size *= 2;
    EXPECT_INT(reopen(header), MP_NEWER_FORMAT);
    sections[MP_SECTION_CELLS].record_size = 0;
    EXPECT_INT(reopen(header), MP_CORRUPT);
}

static void a_move_over_a_joined_side_crosses_the_cell_opposite(void)
{
    MpMapHeader header = {.flags = MP_MAP_WRAPS};
    MpMap map = {.header = &header, .width = 3, .height = 2, .cell_count = 6};
    MpMove down = {mp_node(4, 0), mp_node(1, 0), MP_DOWN, .span = 1};
    EXPECT_INT(mp_move_cell(&map, &down, 0), 1);
    MpMove right = {mp_node(1, 0), mp_node(0, 0), MP_RIGHT, .span = 2};
    EXPECT_INT(mp_move_cell(&map, &right, 0), 2);
    EXPECT_INT(mp_move_cell(&map, &right, 1), 0);
}

TEST_MAIN(TEST(a_move_over_a_joined_side_crosses_the_cell_opposite),
          TEST(a_press_takes_the_first_edge_that_the_player_can),
          TEST(a_cell_can_excuse_its_ability), TEST(a_dive_is_a_warp_made_by_a_button),
          TEST(only_its_flag_says_whether_a_later_kind_of_edge_leaves),
          TEST(an_npc_blocks_only_the_levels_that_cannot_pass_it), TEST(a_screen_is_four_numbers),
          TEST(what_this_library_would_misread_needs_a_newer_one))
