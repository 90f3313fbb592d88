/* A map of more than PARALLEL_SLICE cells is divided among threads. The oracle's maps are too small
 * for that, so here the divided searches are compared with plain ones. */
#include "distances.h"
#include "game_check.h"
#include "regions.h"
#include "stage.h"

enum {
    SIDE = 760,
    JOBS = 3
};

/* Floor, strewn with walls, ledges and bridges, and with a door in the middle. */
static void write_field(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) drawing = g_string_new(NULL);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            static const char strewn[] = "############vv=_,";
            guint32 roll = g_rand_int_range(random, 0, 100);
            bool is_middle = abs(x - SIDE / 2) < 3 && abs(y - SIDE / 2) < 3;
            g_string_append_c(drawing, x == SIDE / 2 && y == SIDE / 2           ? '>'
                                       : is_middle || roll >= sizeof strewn - 1 ? '.'
                                                                                : strewn[roll]);
        }
        g_string_append(drawing, y + 1 < SIDE ? "/" : "");
    }
    stage_map("field", drawing->str, "");
}

/* Every move between the graph's vertices, as mp_next_move gives them. */
static GArray *all_moves(const Graph *graph)
{
    GArray *arcs = g_array_new(FALSE, FALSE, sizeof(LabelledArc));
    for (uint32_t i = 0; i < graph->count; i++) {
        uint32_t vertex = graph->order[i];
        for (MpMoves moves = {0};
             mp_next_move(graph->map, &graph->player, graph_node(graph, vertex), &moves);) {
            uint32_t to =
                mp_move_leaves(&moves.move) ? graph->limit : vertex_of(graph->map, moves.move.to);
            g_array_append_vals(arcs, &(LabelledArc){vertex, to, 1}, 1);
        }
    }
    return arcs;
}

static void expect_plain_distances(const Graph *graph, const GArray *arcs)
{
    g_auto(Digraph) back = digraph_new(graph->limit + 1, arcs, 1, true);
    g_autofree uint32_t *plain = g_new0(uint32_t, back.count), *queue = g_new(uint32_t, back.count);
    uint32_t tail = 0;
    queue[tail++] = graph->limit;
    for (uint32_t head = 0; head < tail; head++)
        for (uint32_t at = back.first[queue[head]]; at < back.first[queue[head] + 1]; at++)
            if (!plain[back.targets[at]])
                plain[queue[tail++] = back.targets[at]] = plain[queue[head]] + 1;

    g_autofree uint32_t *distances = distances_to_ways_out(graph, NULL);
    int wrong = 0;
    for (const uint32_t *vertex = graph->order; vertex < graph->order + graph->count; vertex++)
        wrong += distances[*vertex] != (plain[*vertex] ? plain[*vertex] : MP_NONE);
    EXPECT_INT(wrong, 0);
    CU_ASSERT_TRUE(tail > SIDE * SIDE / 2 && tail <= graph->count); /* Some are trapped. */
}

static void expect_plain_regions(const Graph *graph, const GArray *arcs)
{
    g_auto(Digraph) forward = digraph_new(graph->limit + 1, arcs, 1, false);
    uint32_t count;
    g_autofree uint32_t *components = digraph_components(&forward, &count);
    g_autofree uint32_t *sizes = g_new0(uint32_t, count);
    for (uint32_t i = 0; i < graph->count; i++)
        sizes[components[graph->order[i]]]++;

    g_auto(Crowd) crowd = {0};
    crowd_init(&crowd, graph);
    g_autoptr(Regions) regions = regions_new(&crowd);
    int wrong = 0;
    for (const LabelledArc *arc = (LabelledArc *)arcs->data;
         arc < (LabelledArc *)arcs->data + arcs->len; arc++) {
        uint32_t region = regions_of(regions, arc->from);
        wrong += regions->sizes[region] != sizes[components[arc->from]];
        if (arc->to != graph->limit)
            wrong += (regions_of(regions, arc->to) == region) !=
                     (components[arc->to] == components[arc->from]);
    }
    EXPECT_INT(wrong, 0);
    CU_ASSERT_TRUE(regions->count > 1);
}

static void searches_in_parts_agree_with_plain_ones(void)
{
    write_field();
    MpMap map = mp_map(stage_build("stage --fail-on never"), 0);
    parallel_set_jobs(JOBS);
    g_auto(Graph) graph = {0};
    graph_build(&graph, &map, &(MpPlayer){0}, &(GraphOptions){0});
    CU_ASSERT_TRUE(map.cell_count > 2 * PARALLEL_SLICE && graph.limit > map.cell_count);
    g_autoptr(GArray) arcs = all_moves(&graph);
    expect_plain_distances(&graph, arcs);
    expect_plain_regions(&graph, arcs);
}

static void the_outputs_are_the_same_on_any_number_of_threads(void)
{
    run("python3 \"$SOURCE/tests/bench/genmap.py\" town/town.tmx --size %d --npcs 40", SIDE);
    for (int jobs = 1; jobs <= JOBS; jobs += JOBS - 1)
        EXPECT_STATUS(run("mapc build town --emit pack,report -j %d -o out%d", jobs, jobs), 0);
    EXPECT_STATUS(run("diff -r out1 out%d", JOBS), 0);
    EXPECT_HAS(read_file("out1/report.json", NULL), "\"code\": \"pin\"");
}

static void a_check_counts_its_maps_for_the_status_line(void)
{
    g_auto(Diags) diags = {0};
    g_auto(Game) game = {0};
    GameRequest request = {.project.sources = (char *[]){SOURCE_DIR "/maps-src", NULL}};
    WorkCount count = {0};
    CU_ASSERT_TRUE_FATAL(game_load(&game, &request, &diags));
    CU_ASSERT_TRUE(game_check(&game, &(CheckRequest){.progress = &count}, &diags));
    EXPECT_INT(count.total, game.pack.map_count);
    EXPECT_INT(count.done, game.pack.map_count);
}

TEST_MAIN(TEST(searches_in_parts_agree_with_plain_ones),
          TEST(the_outputs_are_the_same_on_any_number_of_threads),
          TEST(a_check_counts_its_maps_for_the_status_line))
