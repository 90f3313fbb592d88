/* Reads Tuxemon's events, from a map's objects and from the YAML files that go with it. */
#include <string.h>

#include "document.h"
#include "text.h"
#include "tuxemon.h"

enum {
    MOST_FILES = 64, /* That one map loads. */
    MOST_COMMANDS = 100000
};

typedef struct EventReader {
    TiledImport *import;
    GArray *events;
    size_t commands;
} EventReader;

static void clear_command(void *command)
{
    g_strfreev(((TuxemonCommand *)command)->arguments);
}

static void clear_event(void *item)
{
    TuxemonEvent *event = item;
    g_array_unref(event->conditions);
    g_array_unref(event->actions);
}

static TuxemonEvent *add_event(EventReader *reader, const char *name)
{
    TuxemonEvent event = {.name = *name ? g_intern_string(name) : NULL,
                          .width = 1,
                          .height = 1,
                          .conditions = g_array_new(FALSE, FALSE, sizeof(TuxemonCommand)),
                          .actions = g_array_new(FALSE, FALSE, sizeof(TuxemonCommand))};
    g_array_set_clear_func(event.conditions, clear_command);
    g_array_set_clear_func(event.actions, clear_command);
    g_array_append_val(reader->events, event);
    return &g_array_index(reader->events, TuxemonEvent, reader->events->len - 1);
}

static void add_command(EventReader *reader, GArray *list, const char *text, Loc loc)
{
    if (++reader->commands == MOST_COMMANDS) {
        diag_error(reader->import->diags, loc, "limit",
                   "the map's events are past the command count limit of %d", MOST_COMMANDS);
        diag_help(reader->import->diags, "split the map");
    }
    if (reader->commands >= MOST_COMMANDS)
        return;
    const char *end = text;
    if (g_str_has_prefix(text, "is ") || g_str_has_prefix(text, "not "))
        end = strchr(text, ' ') + 1;
    end += strcspn(end, " ");
    g_autofree char *verb = g_strndup(text, end - text);
    TuxemonCommand command = {g_intern_string(verb), g_strsplit(*end ? end : " ", ",", -1), loc};
    for (char **argument = command.arguments; *argument; argument++)
        g_strstrip(*argument);
    g_array_append_val(list, command);
}

/* So that act2 comes before act10. */
static int compare_naturally(const void *a, const void *b)
{
    const char *first = ((const TiledProperty *)a)->name;
    const char *second = ((const TiledProperty *)b)->name;
    guint64 x = g_ascii_strtoull(first + strcspn(first, "0123456789"), NULL, 10);
    guint64 y = g_ascii_strtoull(second + strcspn(second, "0123456789"), NULL, 10);
    return x != y ? (x > y) - (x < y) : strcmp(first, second);
}

static void read_object(EventReader *reader, const TiledObject *object)
{
    const TiledMap *map = reader->import->source;
    TiledPoint size = tuxemon_object_size(object);
    TuxemonEvent *event = add_event(reader, object->name);
    event->traits = &object->traits;
    event->x = (int)(object->x / map->tile_width) - map->origin_x;
    event->y = (int)(object->y / map->tile_height) - map->origin_y;
    event->width = (int)(size.x / map->tile_width);
    event->height = (int)(size.y / map->tile_height);

    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(TiledProperty));
    for (int origin = 0; origin < TILED_ORIGINS; origin++) {
        const TiledProperties *list = &object->traits.from[origin];
        for (size_t i = 0; i < list->count; i++)
            if (origin == TILED_FROM_SELF ||
                tiled_property(&object->traits, list->items[i].name) == &list->items[i])
                g_array_append_val(properties, list->items[i]);
    }
    g_array_sort(properties, compare_naturally);
    for (guint i = 0; i < properties->len; i++) {
        const TiledProperty *at = &g_array_index(properties, TiledProperty, i);
        if (g_str_has_prefix(at->name, "act"))
            add_command(reader, event->actions, at->value, at->loc);
        else if (g_str_has_prefix(at->name, "cond") || g_str_has_prefix(at->name, "behav"))
            add_command(reader, event->conditions, at->value, at->loc);
    }
}

/* The last value under a key, as Python would keep it; NULL if there is none or it is empty. */
static const yaml_node_t *member(Document *document, const yaml_node_t *mapping, const char *key)
{
    const yaml_node_t *found = document_member(document, mapping, key);
    return found && !document_is_empty(found) ? found : NULL;
}

static void read_list(EventReader *reader, Document *document, const yaml_node_t *list,
                      GArray *commands)
{
    if (!list)
        return;
    if (list->type != YAML_SEQUENCE_NODE) {
        document_wrong_type(document, list, "an event's actions or conditions", "a list");
        return;
    }
    for (const yaml_node_item_t *item = list->data.sequence.items.start;
         item < list->data.sequence.items.top && !document->diags->errors; item++) {
        const yaml_node_t *node = document_node(document, *item);
        const char *text = document_word(document, node, "an action or condition");
        if (text)
            add_command(reader, commands, text, document_loc(document, node));
    }
}

static void read_number(Document *document, const yaml_node_t *node, int *number)
{
    static const char what[] = "an event's place or size";
    const char *text = node ? document_word(document, node, what) : NULL;
    if (text && !text_to_int(text, number))
        document_wrong_type(document, node, what, "a whole number");
}

static void read_yaml_event(EventReader *reader, Document *document, const char *name,
                            const yaml_node_t *node)
{
    if (node->type != YAML_MAPPING_NODE) {
        document_wrong_type(document, node, "an event", "a table of keys and values");
        return;
    }
    TuxemonEvent *event = add_event(reader, name);
    read_number(document, member(document, node, "x"), &event->x);
    read_number(document, member(document, node, "y"), &event->y);
    read_number(document, member(document, node, "width"), &event->width);
    read_number(document, member(document, node, "height"), &event->height);
    read_list(reader, document, member(document, node, "conditions"), event->conditions);
    read_list(reader, document, member(document, node, "behav"), event->conditions);
    read_list(reader, document, member(document, node, "actions"), event->actions);
}

static void read_yaml(EventReader *reader, const char *path)
{
    g_autoptr(Document) document = document_load(path, reader->import->diags);
    const yaml_node_t *root = document ? yaml_document_get_root_node(&document->yaml) : NULL;
    const yaml_node_t *events =
        root && root->type == YAML_MAPPING_NODE ? member(document, root, "events") : NULL;
    world_add_input(reader->import->map->inputs, path);
    if (!events)
        return;
    if (events->type != YAML_MAPPING_NODE) {
        document_wrong_type(document, events, "'events'", "a table of names and events");
        return;
    }
    /* Of two events with one name, Python keeps the later. */
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const yaml_node_pair_t *pair = events->data.mapping.pairs.start;
         pair < events->data.mapping.pairs.top; pair++) {
        void *name = (void *)document_word(document, document_node(document, pair->key), "a name");
        if (name && g_hash_table_insert(latest, name, (void *)document_node(document, pair->value)))
            g_ptr_array_add(names, name);
    }
    for (guint i = 0; i < names->len; i++)
        read_yaml_event(reader, document, names->pdata[i],
                        g_hash_table_lookup(latest, names->pdata[i]));
}

/* Not through file_resolve, which would list the folder for every map that has no such file. */
static const char *yaml_path(const WorldMap *map, const char *stem)
{
    const char *file = map->loc.file, *slash = strrchr(file, '/');
    g_autofree char *path =
        g_strdup_printf("%.*s%s.yaml", slash ? (int)(slash + 1 - file) : 0, file, stem);
    return g_intern_string(path);
}

static void follow_load(EventReader *reader, const TuxemonCommand *action, int *loaded)
{
    const WorldMap *map = reader->import->map;
    Diags *diags = reader->import->diags;
    const char *path = yaml_path(map, action->arguments[0]);
    if (g_ptr_array_find(map->inputs, path, NULL))
        return;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        diag_error(diags, action->loc, "missing-events", "cannot find '%s', which this loads",
                   path);
        diag_help(diags, "correct the name, which has no folder and no '.yaml'");
    } else if (++*loaded <= MOST_FILES) {
        read_yaml(reader, path);
    } else if (*loaded == MOST_FILES + 1) {
        diag_error(diags, action->loc, "limit",
                   "loading '%s' is past the include limit of %d files", path, MOST_FILES);
        diag_help(diags, "merge some of the event files");
    }
}

GArray *tuxemon_read_events(TiledImport *import)
{
    static const char *const classes[] = {"event", "init", NULL};
    EventReader reader = {import, g_array_new(FALSE, FALSE, sizeof(TuxemonEvent)), 0};
    g_array_set_clear_func(reader.events, clear_event);
    for (guint i = 0; i < import->source->layers->len; i++) {
        const TiledLayer *layer = tiled_layer(import->source, i);
        for (size_t j = 0; j < layer->object_count; j++)
            if (text_lookup(layer->objects[j].traits.class_name, classes) >= 0)
                read_object(&reader, &layer->objects[j]);
    }
    const char *own = yaml_path(import->map, import->map->name);
    if (g_file_test(own, G_FILE_TEST_EXISTS))
        read_yaml(&reader, own);

    int loaded = 0;
    for (guint i = 0; i < reader.events->len; i++) {
        const GArray *actions = g_array_index(reader.events, TuxemonEvent, i).actions;
        for (guint j = 0; j < actions->len; j++)
            if (strcmp(g_array_index(actions, TuxemonCommand, j).verb, "load_yaml") == 0)
                follow_load(&reader, &g_array_index(actions, TuxemonCommand, j), &loaded);
    }
    return reader.events;
}
