/* Layers, graphs and single moves of random maps, against the naive reading. */
#include <stdio.h>
#include <string.h>

#include "batches.h"
#include "naive.h"

typedef struct Words {
    GPtrArray *mapc, *naive;
} Words;

static char *node_word(int node)
{
    return g_strdup_printf("%d,%d,%d", X(CELL(node)), Y(CELL(node)), LEVEL(node));
}

static char *edge_word(int from, const char *presses, int to)
{
    g_autofree char *start = node_word(from), *end = node_word(to);
    return g_strconcat(start, "-", presses, "-", end, NULL);
}

static char *move_word(int from, int move, int to)
{
    static const char *const presses[] = {"U", "D", "L", "R", "Q", "C", "E", "Z", LINK_PRESSES};
    return edge_word(from, presses[move], to);
}

static int node_of(const json_t *nodes, int index)
{
    const json_t *node = json_array_get(nodes, index);
    return (JSON_INT(node, 1) * MAX_SIDE + JSON_INT(node, 0)) * 4 + JSON_INT(node, 2);
}

static void add_graph(GPtrArray *words, const json_t *graph)
{
    const json_t *nodes = json_object_get(graph, "nodes"), *edges = json_object_get(graph, "edges");
    for (int i = 0; i < (int)json_array_size(nodes); i++)
        g_ptr_array_add(words, node_word(node_of(nodes, i)));
    for (size_t i = 0; i < json_array_size(edges); i++) {
        const json_t *edge = json_array_get(edges, i);
        g_ptr_array_add(words, edge_word(node_of(nodes, JSON_INT(edge, 0)),
                                         json_string_value(json_array_get(edge, 2)),
                                         node_of(nodes, JSON_INT(edge, 1))));
    }
}

static bool same_player_graph(const Scene *scene, const json_t *graphs, Words words)
{
    bool reached[MAX_NODES];
    naive_reach(scene, reached);
    for (int node = 0; node < MAX_NODES; node++) {
        if (!reached[node])
            continue;
        g_ptr_array_add(words.naive, node_word(node));
        for (int move = 0; move < MOVES; move++) {
            int to = naive_move(scene, node, move).to;
            if (to != NONE)
                g_ptr_array_add(words.naive, move_word(node, move, to));
        }
    }
    add_graph(words.mapc, json_object_get(graphs, "player"));
    return expect_same_words(scene, "the player's graph", words.mapc, words.naive);
}

static bool same_walker_graph(const Scene *scene, int walker, const json_t *graphs, Words words)
{
    bool territory[MAX_CELLS] = {0};
    naive_roam(scene, walker, scene->npcs[walker].home, 0, NONE, territory);
    Patrol patrol = naive_patrol(&scene->npcs[walker]);
    int last_step = naive_steps_made(scene, walker);
    for (int cell = 0; cell < MAX_CELLS; cell++) {
        if (!territory[cell])
            continue;
        g_ptr_array_add(words.naive, node_word(naive_node(scene, cell)));
        for (int dir = 0; dir < DIRS; dir++) {
            for (int step = 0; step <= last_step; step++) {
                int to = cell, next = step;
                if ((scene->npcs[walker].movement != PATROL || patrol.cells[step] == cell) &&
                    naive_walk(scene, walker, dir, NONE, &to, &next))
                    g_ptr_array_add(words.naive,
                                    move_word(naive_node(scene, cell), dir, naive_node(scene, to)));
            }
        }
    }
    const char *name = format("n%d", walker);
    const json_t *list = json_object_get(graphs, "npcs");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *names = json_object_get(json_array_get(list, i), "names");
        for (size_t j = 0; j < json_array_size(names); j++)
            if (strcmp(json_string_value(json_array_get(names, j)), name) == 0)
                add_graph(words.mapc, json_array_get(list, i));
    }
    return expect_same_words(scene, name, words.mapc, words.naive);
}

static int compare_graphs(const Scene *scenes, void *context)
{
    EXPECT_STATUS(run("mapc build maps --emit graphs --fail-on never >/dev/null"), 0);
    int wrong = 0;
    for (const Scene *scene = scenes; scene < scenes + BATCH_SIZE; scene++) {
        json_auto_t *graphs = json_load_file(format("out/graphs/%s.json", scene->name), 0, NULL);
        bool same = same_player_graph(scene, graphs, *(Words *)context);
        for (int walker = 0; walker < scene->walker_count; walker++)
            same &= same_walker_graph(scene, walker, graphs, *(Words *)context);
        wrong += !same;
    }
    return wrong;
}

static int compare_layers(const Scene *scenes, void *context)
{
    const Words *words = context;
    json_auto_t *dump = json_from("mapc dump maps");
    int wrong = 0;
    for (const Scene *scene = scenes; scene < scenes + BATCH_SIZE; scene++) {
        const json_t *rows = json_object_get(json_of_scene(dump, "maps", scene), "layers");
        for (int cell = 0; cell < MAX_CELLS; cell++) {
            int x = X(cell), y = Y(cell), layer = JSON_INT(json_array_get(rows, y), x);
            if (layer)
                g_ptr_array_add(words->mapc, g_strdup_printf("%d,%d=%d", x, y, layer));
            if (naive_is_floor(scene, cell, 0))
                g_ptr_array_add(words->naive,
                                g_strdup_printf("%d,%d=%d", x, y, naive_layer(scene, cell)));
        }
        wrong += !expect_same_words(scene, "layers", words->mapc, words->naive);
    }
    return wrong;
}

/* Where `walk` should leave a player after some presses, unless one leaves the map first. */
static void add_walk(const Scene *scene, int cell, GRand *random, GString *walks, GString *ends)
{
    g_string_append_printf(walks, "%s %d %d ", scene->name, X(cell), Y(cell));
    int node = naive_node(scene, cell);
    Move move = {0};
    int beyond = NONE;
    for (int presses = g_rand_int_range(random, 1, sizeof LINK_PRESSES - 1);
         presses > 0 && !move.leaves && beyond == NONE; presses--) {
        int dir = g_rand_int_range(random, 0, scene->diagonals ? PRESSES : DIRS);
        g_string_append_c(walks, DIR_LETTERS[dir]);
        beyond = naive_crossing(scene, node, dir);
        move = naive_move(scene, node, dir);
        node = move.to == NONE ? node : move.to;
    }
    const Square *square = &scene->squares[CELL(node)];
    bool travels = move.leaves && square->to_scene;
    const Scene *last = travels ? square->to_scene : beyond != NONE ? scene->neighbour : scene;
    int end = travels ? square->to_cell : beyond != NONE ? beyond : CELL(node);
    g_string_append_c(walks, '\n');
    g_string_append_printf(ends, "%s %d %d\n", last->name, X(end), Y(end));
}

static int compare_walks_with(const Scene *scenes, bool npcs)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(npcs);
    g_autoptr(GString) walks = g_string_new(NULL), ends = g_string_new(NULL);
    for (int i = 0; i < BATCH_SIZE; i++) {
        Scene scene = scenes[i];
        Scene neighbour = scene.neighbour ? *scene.neighbour : scene;
        scene.neighbour = scene.neighbour ? &neighbour : NULL;
        if (!npcs)
            scene.npc_count = neighbour.npc_count = 0;
        for (int cell = 0; cell < MAX_CELLS; cell++)
            if (naive_is_floor(&scene, cell, scene.abilities))
                add_walk(&scene, cell, random, walks, ends);
    }
    write_file("walks", walks->str);
    Run result = run("mapc walk maps %s < walks", npcs ? "--npcs" : "");
    g_auto(GStrv) asked = g_strsplit(walks->str, "\n", -1), naive = g_strsplit(ends->str, "\n", -1),
                  mapc = g_strsplit(result.out, "\n", -1);
    int wrong = !EXPECT_STATUS(result, 0) || g_strv_length(mapc) != g_strv_length(naive);
    for (int i = 0; naive[i] && mapc[i]; i++) {
        if (strcmp(naive[i], mapc[i]) != 0) {
            printf("\n%s%s: mapc says %s, the oracle %s", asked[i], npcs ? " (--npcs)" : "",
                   mapc[i], naive[i]);
            wrong++;
        }
    }
    return wrong;
}

static int compare_walks(const Scene *scenes, G_GNUC_UNUSED void *context)
{
    return compare_walks_with(scenes, false) + compare_walks_with(scenes, true);
}

static void compare(BatchTest test)
{
    g_autoptr(GPtrArray) mapc = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) naive = g_ptr_array_new_with_free_func(g_free);
    for_each_batch(test, &(Words){mapc, naive});
}

static void layers_agree(void)
{
    compare(compare_layers);
}

static void graphs_agree(void)
{
    compare(compare_graphs);
}

static void walks_agree(void)
{
    compare(compare_walks);
}

TEST_MAIN(TEST(layers_agree), TEST(graphs_agree), TEST(walks_agree))
