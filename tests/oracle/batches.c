/* One run of mapc covers a whole batch. */
#include "batches.h"

#include <stdio.h>

enum {
    USUAL_MAPS = 400
};

static int number_from_environment(const char *name, int otherwise)
{
    const char *text = g_getenv(name);
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : otherwise;
}

int for_each_batch(BatchTest test, void *context)
{
    int wanted = number_from_environment("MAPC_ORACLE_MAPS", USUAL_MAPS), maps = 0;
    for (int seed = number_from_environment("MAPC_ORACLE_SEED", 0); maps < wanted; seed++) {
        g_autofree Scene *scenes = scenes_generate(seed, BATCH_SIZE);
        scenes_write(scenes, BATCH_SIZE, "maps");
        if (!EXPECT_INT(test(scenes, context), 0) && g_getenv("MAPC_ORACLE_KEEP"))
            run("mkdir -p \"$MAPC_ORACLE_KEEP\" && cp -r maps \"$MAPC_ORACLE_KEEP/s%d\"", seed);
        run("rm -rf maps out");
        maps += BATCH_SIZE;
    }
    return maps;
}

static int show_missing(const Scene *scene, const char *what, const char *who, GPtrArray *words,
                        GPtrArray *others)
{
    int count = 0;
    for (guint i = 0; i < words->len; i++) {
        const char *word = g_ptr_array_index(words, i);
        if (g_ptr_array_find_with_equal_func(others, word, g_str_equal, NULL))
            continue;
        if (count++ == 0)
            printf("\n%s: %s: only %s has", scene->name, what, who);
        printf(" %s", word);
    }
    return count;
}

bool expect_same_words(const Scene *scene, const char *what, GPtrArray *mapc, GPtrArray *naive)
{
    int differences = show_missing(scene, what, "mapc", mapc, naive) +
                      show_missing(scene, what, "the oracle", naive, mapc);
    g_ptr_array_set_size(mapc, 0);
    g_ptr_array_set_size(naive, 0);
    CU_ASSERT_EQUAL(differences, 0);
    return differences == 0;
}

json_t *json_from(const char *command)
{
    Run result = run("%s", command);
    EXPECT_STATUS(result, 0);
    return json_loads(result.out, 0, NULL);
}

const json_t *json_of_scene(const json_t *root, const char *key, const Scene *scene)
{
    const json_t *list = json_object_get(root, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_strcmp0(JSON_TEXT(json_array_get(list, i), "name"), scene->name) == 0)
            return json_array_get(list, i);
    return NULL;
}
