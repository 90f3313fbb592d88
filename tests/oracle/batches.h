/* Runs a comparison over seeded batches of scenes.
 *
 *   MAPC_ORACLE_MAPS   how many maps to try, in place of the few that keep the suite quick
 *   MAPC_ORACLE_SEED   the seed of the first batch; map s7_12 is the 13th of seed 7
 *   MAPC_ORACLE_KEEP   a folder, by its whole path, to copy each batch that disagrees into */
#ifndef MAPC_ORACLE_BATCHES_H
#define MAPC_ORACLE_BATCHES_H

#include "harness.h"
#include "scene.h"

enum {
    BATCH_SIZE = 100
};

/* Compares BATCH_SIZE scenes, which are in the folder "maps", and counts those that disagree. */
typedef int (*BatchTest)(const Scene *scenes, void *context);

/* Returns the number of maps. */
int for_each_batch(BatchTest test, void *context);

/* Compares two sets of words, and empties both. A difference fails the test and is shown. */
bool expect_same_words(const Scene *scene, const char *what, GPtrArray *mapc, GPtrArray *naive);

/* Parses what `command` prints. The caller frees it. */
json_t *json_from(const char *command);

/* The item of the list `key` whose "name" is the scene's. */
const json_t *json_of_scene(const json_t *root, const char *key, const Scene *scene);

#define JSON_INT(array, index) ((int)json_integer_value(json_array_get(array, index)))
#define JSON_TEXT(object, key) json_string_value(json_object_get(object, key))

#endif
