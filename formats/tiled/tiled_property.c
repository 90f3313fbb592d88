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
    const TiledNode *node; /* NULL for an object type. */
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

TiledProperties tiled_join_properties(TiledDoc *doc, TiledProperties weak, TiledProperties strong)
{
    if (weak.count == 0 || strong.count == 0)
        return weak.count ? weak : strong;
    TiledProperty *items = tiled_alloc(doc, (weak.count + strong.count) * sizeof *items);
    memcpy(items, weak.items, weak.count * sizeof *items);
    memcpy(items + weak.count, strong.items, strong.count * sizeof *items);
    return (TiledProperties){items, weak.count + strong.count};
}

bool tiled_too_many_properties(TiledDoc *doc, int line)
{
    return tiled_past_limit(doc, line, "too many properties have one owner", "property count",
                            TILED_MAX_PROPERTIES, "keep such data in a file of its own");
}

/* The properties of one owner, as they are gathered. */
typedef struct PropertyList {
    TiledReader *reader;
    GArray *items; /* TiledProperty */
    bool are_defaults;
} PropertyList;

/* `outer` is NULL, or the name of the property that this is a member of. */
static const char *full_name(TiledDoc *doc, const char *outer, const char *name)
{
    return outer ? tiled_adopt(doc, g_strconcat(outer, ".", name, NULL)) : name;
}

static void add(PropertyList *list, const char *outer, TiledProperty property)
{
    if (list->items->len > TILED_MAX_PROPERTIES)
        return;
    property.name = full_name(list->reader->doc, outer, property.name);
    property.is_default |= list->are_defaults;
    g_array_append_val(list->items, property);
}

/* JSON writes the changed members as a plain object, so they are the attributes of `value`. */
static void add_json_members(PropertyList *list, const char *outer, const TiledNode *value)
{
    TiledDoc *doc = list->reader->doc;
    for (const TiledAttribute *at = value->attributes; at; at = at->next)
        add(list, outer,
            (TiledProperty){at->name, trimmed(doc, at->value), .loc = tiled_loc(doc, value)});
    for (const TiledNode *inner = value->first; inner; inner = inner->next)
        add_json_members(list, full_name(doc, outer, inner->name), inner);
}

/* The name of a property's enum or class. A project file spells the key with a capital. */
static const char *custom_type(const TiledNode *node)
{
    return tiled_string(node, "propertytype", tiled_string(node, "propertyType", ""));
}

static void add_all(PropertyList *list, const char *outer, const TiledNode *parent,
                    const char *item);

static void add_members(PropertyList *list, const char *outer, const TiledNode *node)
{
    const TiledProject *project = list->reader->project;
    const Class *class = project ? g_hash_table_lookup(project->classes, custom_type(node)) : NULL;
    for (size_t i = 0; class && i < class->members.count; i++)
        add(list, outer, class->members.items[i]);
    add_all(list, outer, tiled_child(node, "properties"), "property");
    if (tiled_child(node, "value"))
        add_json_members(list, outer, tiled_child(node, "value"));
}

static void add_all(PropertyList *list, const char *outer, const TiledNode *parent,
                    const char *item)
{
    TiledDoc *doc = list->reader->doc;
    const TiledProject *project = list->reader->project;
    for (const TiledNode *node = tiled_child(parent, item);
         node && list->items->len <= TILED_MAX_PROPERTIES; node = tiled_next(node)) {
        const char *name = trimmed(doc, tiled_string(node, "name", ""));
        const char *type = tiled_string(node, "type", "string");
        /* A file of object types calls the value its default. */
        const char *value = tiled_string(node, "value", tiled_string(node, "default", node->text));
        value = trimmed(doc, value ? value : "");
        if (project && strcmp(type, "int") == 0)
            value = enum_names(doc, g_hash_table_lookup(project->enums, custom_type(node)), value);
        if (strcmp(type, "class") == 0)
            add_members(list, full_name(doc, outer, name), node);
        else if (strcmp(type, "list") != 0)
            add(list, outer,
                (TiledProperty){name, value, tiled_loc(doc, node),
                                .is_object = strcmp(type, "object") == 0});
    }
}

/* The children of `parent` that are called `item`. */
static TiledProperties read_list(TiledReader *reader, const TiledNode *parent, const char *item,
                                 bool are_defaults)
{
    if (!tiled_child(parent, item))
        return (TiledProperties){0};
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(TiledProperty));
    add_all(&(PropertyList){reader, items, are_defaults}, NULL, parent, item);
    if (items->len > TILED_MAX_PROPERTIES) {
        tiled_too_many_properties(reader->doc, parent->line);
        return (TiledProperties){0};
    }
    size_t size = items->len * sizeof(TiledProperty);
    void *copy = size ? memcpy(tiled_alloc(reader->doc, size), items->data, size) : NULL;
    return (TiledProperties){copy, items->len};
}

static void add_class(TiledReader *reader, GHashTable *classes, const TiledNode *node, Class class)
{
    Class *kept = tiled_alloc(reader->doc, sizeof *kept);
    *kept = class;
    if (class.members.count > 0)
        g_hash_table_insert(classes, (void *)tiled_string(node, "name", "?"), kept);
}

/* Before Tiled 1.9, classes are "object types" in a file of their own. Returns them by name. */
static const void *build_object_types(TiledReader *reader, const TiledNode *root)
{
    GHashTable *classes = tiled_new_table(reader->doc, g_str_hash, g_str_equal);
    for (const TiledNode *node = root->first; node; node = node->next) {
        const TiledNode *list = tiled_child(node, "properties"); /* Only JSON has one. */
        add_class(reader, classes, node,
                  (Class){NULL, read_list(reader, list ? list : node, "property", true)});
    }
    return classes;
}

static void copy_class(void *name, void *class, void *classes)
{
    g_hash_table_insert(classes, name, class);
}

static void add_object_types(TiledReader *reader, const TiledNode *root, GHashTable *classes)
{
    TiledDoc *doc = reader->doc;
    const char *name = tiled_string(root, "objectTypesFile", NULL);
    const char *path = name ? tiled_resolve(doc, root, name) : NULL;
    if (path && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        diag_warning(doc->diags, tiled_loc(doc, root), "missing-object-types",
                     "cannot find '%s', so its classes have no defaults, as in Tiled", name);
        diag_help(doc->diags, "put the file there, or take 'objectTypesFile' out of the project");
    } else if (path) {
        const void *types = tiled_load(reader, path, "objecttypes", build_object_types);
        if (types)
            g_hash_table_foreach((GHashTable *)types, copy_class, classes);
    }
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
    add_object_types(reader, root, project->classes);
    for (const TiledNode *node = first; node; node = tiled_next(node))
        add_class(reader, project->classes, node,
                  (Class){node, read_list(reader, node, "members", true)});
    return project;
}

static bool is_object_or_tile(const char *use)
{
    return strcmp(use, "tile") == 0 || strcmp(use, "object") == 0;
}

TiledProperties tiled_class_defaults(const TiledReader *reader, const char *name, const char *use)
{
    const Class *class =
        reader->project ? g_hash_table_lookup(reader->project->classes, name) : NULL;
    if (class && !class->node && is_object_or_tile(use))
        return class->members;
    for (const TiledNode *at = class ? tiled_child(class->node, "useAs") : NULL; at;
         at = tiled_next(at))
        if (strcmp(tiled_string(at, "value", ""), use) == 0)
            return class->members;
    return (TiledProperties){0};
}

TiledTraits tiled_read_traits(TiledReader *reader, const TiledNode *node, const char *use)
{
    bool has_type = is_object_or_tile(use);
    const char *name = tiled_string(node, "class", has_type ? tiled_string(node, "type", "") : "");
    TiledTraits traits = {.class_name = trimmed(reader->doc, name)};
    traits.from[TILED_FROM_CLASS] = tiled_class_defaults(reader, traits.class_name, use);
    traits.from[TILED_FROM_SELF] =
        read_list(reader, tiled_child(node, "properties"), "property", false);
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
