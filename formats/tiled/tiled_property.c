/* Custom properties, and the classes and enums with which a project file completes them. */
#include <string.h>

#include "tiled_reader.h"

enum {
    MOST_FLAGS = 32
};

struct TiledProject {
    GHashTable *enums;   /* From a name to its node. */
    GHashTable *classes; /* From a name to its Class. */
};

typedef struct Class {
    const TiledNode *node;
    TiledProperties members;
} Class;

static const char *trimmed(TiledDoc *doc, const char *text)
{
    size_t length = strlen(text);
    if (length == 0 || (!g_ascii_isspace(text[0]) && !g_ascii_isspace(text[length - 1])))
        return text;
    return g_strstrip(tiled_copy(doc, text, length));
}

/* The names that an enum's index or mask stands for; or the number, if it stands for none. */
static const char *enum_names(TiledDoc *doc, const TiledNode *type, const char *number)
{
    guint64 stored;
    if (!g_ascii_string_to_unsigned(number, 10, 0, UINT32_MAX, &stored, NULL))
        return number;
    bool as_flags = strcmp(tiled_string(type, "valuesAsFlags", ""), "true") == 0;
    g_autoptr(GString) names = g_string_new(NULL);
    guint64 index = 0;
    for (const TiledNode *at = tiled_child(type, "values"); at; at = tiled_next(at), index++)
        if (as_flags ? index < MOST_FLAGS && (stored >> index & 1) : stored == index)
            g_string_append_printf(names, "%s%s", names->len ? "," : "",
                                   tiled_string(at, "value", ""));
    return names->len || as_flags ? tiled_copy(doc, names->str, names->len) : number;
}

static TiledProperties read_list(TiledReader *reader, const TiledNode *list, const char *item)
{
    TiledDoc *doc = reader->doc;
    size_t count = tiled_count(list, item);
    if (count > TILED_MAX_PROPERTIES) {
        tiled_past_limit(doc, list->line, "too many properties have one owner", "property count",
                         TILED_MAX_PROPERTIES, "keep such data in a file of its own");
        return (TiledProperties){0};
    }
    TiledProperty *items = tiled_alloc(doc, count * sizeof *items);
    count = 0;
    for (const TiledNode *node = tiled_child(list, item); node; node = tiled_next(node)) {
        const char *type = tiled_string(node, "type", "string");
        if (strcmp(type, "class") == 0 || strcmp(type, "list") == 0)
            continue;
        const char *value = trimmed(doc, tiled_string(node, "value", node->text ? node->text : ""));
        if (reader->project && strcmp(type, "int") == 0) {
            /* A project file spells the key with a capital. */
            const char *name =
                tiled_string(node, "propertytype", tiled_string(node, "propertyType", ""));
            value = enum_names(doc, g_hash_table_lookup(reader->project->enums, name), value);
        }
        items[count++] = (TiledProperty){.name = trimmed(doc, tiled_string(node, "name", "")),
                                         .value = value,
                                         .loc = tiled_loc(doc, node),
                                         .is_object = strcmp(type, "object") == 0,
                                         .is_default = strcmp(item, "members") == 0};
    }
    return (TiledProperties){items, count};
}

const void *tiled_build_project(TiledReader *reader, const TiledNode *root)
{
    TiledProject *project = tiled_alloc(reader->doc, sizeof *project);
    project->enums = tiled_new_table(reader->doc, g_str_hash, g_str_equal);
    project->classes = tiled_new_table(reader->doc, g_str_hash, g_str_equal);
    reader->project = project;

    const TiledNode *first = tiled_child(root, "propertyTypes");
    for (const TiledNode *node = first; node; node = tiled_next(node))
        if (strcmp(tiled_string(node, "type", "enum"), "enum") == 0)
            g_hash_table_insert(project->enums, (void *)tiled_string(node, "name", "?"),
                                (void *)node);
    for (const TiledNode *node = first; node; node = tiled_next(node)) {
        Class *class = tiled_alloc(reader->doc, sizeof *class);
        *class = (Class){node, read_list(reader, node, "members")};
        if (class->members.count > 0)
            g_hash_table_insert(project->classes, (void *)tiled_string(node, "name", "?"), class);
    }
    return project;
}

TiledProperties tiled_class_defaults(const TiledReader *reader, const char *name, const char *use)
{
    const Class *class =
        reader->project ? g_hash_table_lookup(reader->project->classes, name) : NULL;
    for (const TiledNode *at = class ? tiled_child(class->node, "useAs") : NULL; at;
         at = tiled_next(at))
        if (strcmp(tiled_string(at, "value", ""), use) == 0)
            return class->members;
    return (TiledProperties){0};
}

TiledTraits tiled_read_traits(TiledReader *reader, const TiledNode *node, const char *use)
{
    bool has_type = strcmp(use, "tile") == 0 || strcmp(use, "object") == 0;
    const char *name = tiled_string(node, "class", has_type ? tiled_string(node, "type", "") : "");
    TiledTraits traits = {.class_name = trimmed(reader->doc, name)};
    traits.from[TILED_FROM_CLASS] = tiled_class_defaults(reader, traits.class_name, use);
    traits.from[TILED_FROM_SELF] = read_list(reader, tiled_child(node, "properties"), "property");
    return traits;
}

const TiledProperty *tiled_property(const TiledTraits *traits, const char *name)
{
    for (size_t origin = TILED_ORIGINS; origin-- > 0;)
        for (size_t i = traits->from[origin].count; i-- > 0;)
            if (strcmp(traits->from[origin].items[i].name, name) == 0)
                return &traits->from[origin].items[i];
    return NULL;
}
