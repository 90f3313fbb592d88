/* Checks the keys and names of a map.json that decide movement, so that none is passed over.
 *
 *     "type": "trigerr"    'trigerr' is not a type of event in coord_events; did you mean
 * 'trigger'? "warp_event": [...]  this has 'warp_event' but no 'warp_events'
 *
 * Porymap lets a hack add keys of its own. So a strange key is a slip only where a usual one is
 * missing. */
#include <string.h>

#include "gen3_tree.h"
#include "text.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

void gen3_report_name(Gen3Tree *tree, Loc loc, const char *name, const char *what,
                      const char *const *choices)
{
    diag_skipped(tree->diags, loc, "unknown-name", SKIPPED_OBJECT, "'%s' is not %s", name, what);
    if (*choices)
        diag_suggest(tree->diags, name, choices);
    else
        diag_help(tree->diags, "correct the name");
}

void gen3_withhold_proof(const Gen3Source *source, const char *name)
{
    const GArray *attributes = source->world->attributes;
    for (guint i = 0; i < attributes->len; i++)
        if (strcmp(g_array_index(attributes, WorldAttribute, i).key, "not_understood") == 0)
            return;
    world_add_attribute(&source->world->attributes, "not_understood", name, false);
}

/* ---- Keys ---- */

/* The key that stands for `key`, which is missing; or NULL. `usual` are those that cannot. */
static const char *misspelt_key(Gen3Fields fields, const char *key, const char *const *usual)
{
    bool is_list = g_str_has_suffix(key, "_events");
    int key_length = (int)strlen(key);
    const char *other;
    json_t *value;
    json_object_foreach (fields.json, other, value) {
        /* A slip keeps one end of a key, and about its length. Measuring costs far more. */
        int length = (int)strlen(other);
        bool may_be_near =
            ABS(length - key_length) <= 2 &&
            (g_ascii_tolower(*other) == *key || g_str_has_suffix(other, key + key_length / 2));
        bool holds_events = is_list && json_object_get(json_array_get(value, 0), "x");
        if ((may_be_near || holds_events) && !g_strv_contains(usual, other) &&
            (holds_events || text_closest(other, WORDS(key))))
            return other;
    }
    return NULL;
}

void gen3_check_keys(Gen3Fields fields, const char *const *keys, int needed)
{
    Diags *diags = fields.tree->diags;
    const char *reported = NULL;
    for (int i = 0; keys[i]; i++) {
        if (json_object_get(fields.json, keys[i]))
            continue;
        const char *other = misspelt_key(fields, keys[i], keys);
        if (other && other != reported) {
            reported = other;
            diag_skipped(diags, gen3_field_loc(fields, other), "bad-field", SKIPPED_OBJECT,
                         "this has '%s' but no '%s'", other, keys[i]);
            diag_help(diags, "did you mean '%s'?", keys[i]);
        } else if (i < needed) {
            diag_skipped(diags, gen3_loc(fields), "bad-field", SKIPPED_OBJECT, "this lacks '%s'",
                         keys[i]);
            diag_help(diags, "add it here, or open the map in Porymap and save it");
        }
    }
}

/* ---- Values. One that is missing is gen3_check_keys's to report. ---- */

static void report_value(Gen3Fields fields, const char *key, const char *what,
                         const char *const *choices)
{
    const json_t *value = json_object_get(fields.json, key);
    g_autofree char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
    if (text)
        gen3_report_name(fields.tree, gen3_field_loc(fields, key),
                         gen3_string_or(fields, key, text), what, choices);
}

static void check_choice(Gen3Fields fields, const char *key, const char *what,
                         const char *const *choices)
{
    const char *word = gen3_string_or(fields, key, "");
    if (!g_strv_contains(choices, word) && text_lookup(word, choices) < 0)
        report_value(fields, key, what, choices);
}

static void check_number(Gen3Fields fields, const char *key, int most)
{
    int number = gen3_int_or(fields, key, -1);
    if ((number >= 0 && number <= most) || !json_object_get(fields.json, key))
        return;
    diag_skipped(fields.tree->diags, gen3_field_loc(fields, key), "bad-field", SKIPPED_OBJECT,
                 "'%s' should be a number from 0 to 15", key);
    diag_help(fields.tree->diags, "correct it here, or open the map in Porymap and save it");
}

static void check_constant(Gen3Fields fields, const char *key, const char *prefix, const char *what)
{
    if (gen3_int_or(fields, key, -1) >= 0)
        return;
    g_autofree const char **declared = gen3_constants_like(fields.tree, prefix);
    if (*declared)
        report_value(fields, key, what, declared);
}

/* ---- Events ---- */

static void check_movement(const Gen3Source *source, Gen3Fields event)
{
    const Gen3MovementType *type = gen3_movement_type(event);
    Diags *diags = event.tree->diags;
    if (!type->exists) {
        g_autofree const char **declared = gen3_constants_like(event.tree, "MOVEMENT_TYPE_");
        report_value(event, "movement_type", "a movement type", declared);
    } else if (type->gait == GAIT_UNKNOWN) {
        diag_warning(diags, gen3_field_loc(event, "movement_type"), "unknown-behaviour",
                     "mapc does not know what %s does, so this object is taken to stand still",
                     type->name);
        diag_help(diags, "if it walks, check this map by hand");
        gen3_withhold_proof(source, type->name);
    } else if (type->gait != GAIT_STANDS) {
        gen3_check_keys(event, WORDS("movement_range_x", "movement_range_y"), 2);
        check_number(event, "movement_range_x", INT_MAX); /* Past 15 is an engine-limit. */
        check_number(event, "movement_range_y", INT_MAX);
    }
}

/* Only these pictures change what an object does. */
static void check_graphics(Gen3Fields event)
{
    const char *const *special =
        WORDS("OBJ_EVENT_GFX_CUTTABLE_TREE", "OBJ_EVENT_GFX_CUT_TREE",
              "OBJ_EVENT_GFX_BREAKABLE_ROCK", "OBJ_EVENT_GFX_ROCK_SMASH_ROCK",
              "OBJ_EVENT_GFX_PUSHABLE_BOULDER", "OBJ_EVENT_GFX_LIGHT_SPRITE");
    const char *id = gen3_string_or(event, "graphics_id", "");
    if (!cdecl_constant(event.tree->decls, id) && !g_strv_contains(special, id) &&
        text_closest(id, special))
        report_value(event, "graphics_id", "an object's graphics", special);
}

/* Any flag can hide its object, so it matters only whether there is one. */
static void check_flag(Gen3Fields event)
{
    if (g_str_has_prefix(gen3_string_or(event, "flag", ""), "FLAG_") ||
        gen3_int_or(event, "flag", -1) >= 0 || !json_object_get(event.json, "flag"))
        return;
    gen3_read_c_once(event.tree, "include/constants/flags.h");
    if (!cdecl_constant(event.tree->decls, gen3_string_or(event, "flag", "")))
        report_value(event, "flag", "a flag", WORDS("0", "FLAG_..."));
}

static void check_object(const Gen3Source *source, Gen3Fields event)
{
    if (json_object_get(event.json, "type"))
        check_choice(event, "type", "a type of object", WORDS("object", "clone"));
    if (gen3_is_clone(event))
        return;
    gen3_check_keys(event, WORDS("movement_type", "graphics_id", "flag", "elevation", "script"), 2);
    check_number(event, "elevation", ELEVATION_BRIDGE);
    check_movement(source, event);
    check_graphics(event);
    check_flag(event);
}

static void check_events(Gen3Tree *tree, const Gen3Source *source)
{
    Gen3Fields root = gen3_root(tree, source->events->doc), event;
    for (size_t i = 0; gen3_next_item(root, "object_events", &i, &event);)
        check_object(source, event);
    for (size_t i = 0; gen3_next_item(root, "warp_events", &i, &event);) {
        gen3_check_keys(event, WORDS("elevation"), 0);
        check_number(event, "elevation", ELEVATION_BRIDGE);
    }
    for (size_t i = 0; gen3_next_item(root, "coord_events", &i, &event);) {
        gen3_check_keys(event, WORDS("type", "script"), 1);
        check_choice(event, "type", "a type of event in coord_events", WORDS("trigger", "weather"));
    }
    for (size_t i = 0; gen3_next_item(root, "bg_events", &i, &event);) {
        gen3_check_keys(event, WORDS("type", "script"), 1);
        check_choice(event, "type", "a type of event in bg_events",
                     WORDS("sign", "hidden_item", "secret_base"));
    }
}

/* As when a map.json is copied. The name says whose scripts the map runs. */
static void check_name(const Gen3Source *source, Gen3Fields root)
{
    const char *folder = source->map->name, *name = gen3_string_or(root, "name", folder);
    if (strcmp(name, folder) != 0)
        world_map_add_lint(source->world, "wrong-map", gen3_field_loc(root, "name"), -1, -1,
                           "its name is '%s', but map_groups.json lists it as %s", name, folder)
            ->help = "give it the name of its folder";
}

void gen3_check_spelling(Gen3Tree *tree, Gen3Source *source)
{
    Gen3Fields root = gen3_root(tree, source->doc);
    gen3_check_keys(root,
                    WORDS("connections", "object_events", "warp_events", "coord_events",
                          "bg_events", "map_type", "allow_cycling", "shared_events_map",
                          "shared_scripts_map"),
                    0);
    check_name(source, root);
    check_constant(root, "map_type", "MAP_TYPE_", "a map type");
    if (!json_is_boolean(json_object_get(root.json, "allow_cycling")) &&
        gen3_int_or(root, "allow_cycling", -1) < 0)
        report_value(root, "allow_cycling", "a yes or no", WORDS("true", "false"));
    check_events(tree, source);
}
