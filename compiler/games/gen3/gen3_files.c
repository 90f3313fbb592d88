/* A tree's paths, its constants, and checked access to the fields of its JSON. */
#include <string.h>

#include "file.h"
#include "gen3_tree.h"

enum {
    MAX_FIELD = 1 << 24 /* Sums of a few such numbers still fit an int. */
};

const char *gen3_path(const Gen3Tree *tree, const char *relative)
{
    return file_resolve(tree->root, relative);
}

const char *gen3_optional_file(Gen3Tree *tree, const char *relative)
{
    g_autofree char *path = file_join(tree->root, relative);
    if (file_size(path) < 0)
        return NULL;
    const char *interned = g_intern_string(path);
    g_ptr_array_add(tree->inputs, (void *)interned);
    return interned;
}

const char *gen3_read_c(Gen3Tree *tree, const char *relative)
{
    const char *path = gen3_optional_file(tree, relative);
    return path ? cdecl_read(tree->decls, path, tree->diags) : NULL;
}

void gen3_read_c_once(Gen3Tree *tree, const char *relative)
{
    g_autofree char *path = file_join(tree->root, relative);
    if (!g_ptr_array_find(tree->inputs, g_intern_string(path), NULL))
        gen3_read_c(tree, relative);
}

const char **gen3_constants_like(const Gen3Tree *tree, const char *prefix)
{
    const GPtrArray *constants = cdecl_constants(tree->decls);
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < constants->len; i++) {
        const char *name = ((const CDecl *)constants->pdata[i])->name;
        if (strncmp(name, prefix, strlen(prefix)) == 0)
            g_ptr_array_add(names, (void *)name);
    }
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}

int gen3_constant(const Gen3Tree *tree, const char *expression, int otherwise)
{
    int64_t number;
    bool known = cdecl_number(tree->decls, expression, &number);
    return known && number > -MAX_FIELD && number < MAX_FIELD ? (int)number : otherwise;
}

const char *gen3_without_prefix(const char *text, const char *prefix)
{
    return g_str_has_prefix(text, prefix) ? text + strlen(prefix) : text;
}

uint32_t gen3_bits(uint32_t word, uint32_t mask)
{
    uint32_t lowest_bit = mask & (0 - mask);
    return mask ? (word & mask) / lowest_bit : 0;
}

uint32_t gen3_word(const uint8_t *bytes, int size)
{
    uint32_t word = 0;
    while (size-- > 0)
        word = word << 8 | bytes[size];
    return word;
}

Loc gen3_loc(Gen3Fields fields)
{
    return json_doc_loc(fields.doc, fields.json);
}

Loc gen3_field_loc(Gen3Fields fields, const char *key)
{
    return json_doc_member_loc(fields.doc, fields.json, key);
}

static void report_field(Gen3Fields fields, const char *key, const char *wanted)
{
    Diags *diags = fields.tree->diags;
    if (json_object_get(fields.json, key))
        diag_error(diags, gen3_field_loc(fields, key), "bad-field", "'%s' should be %s", key,
                   wanted);
    else
        diag_error(diags, gen3_loc(fields), "bad-field", "this lacks '%s', which is %s", key,
                   wanted);
    diag_help(diags, "correct it here, or open the map in Porymap and save it");
}

const char *gen3_string_or(Gen3Fields fields, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(fields.json, key));
    return text ? text : otherwise;
}

const char *gen3_string(Gen3Fields fields, const char *key)
{
    const char *text = gen3_string_or(fields, key, NULL);
    if (!text)
        report_field(fields, key, "a name in quotes");
    return text ? text : "";
}

int gen3_int_or(Gen3Fields fields, const char *key, int otherwise)
{
    const json_t *value = json_object_get(fields.json, key);
    if (json_is_string(value))
        return gen3_constant(fields.tree, json_string_value(value), otherwise);
    json_int_t number = json_is_integer(value) ? json_integer_value(value) : MAX_FIELD;
    return number > -MAX_FIELD && number < MAX_FIELD ? (int)number : otherwise;
}

int gen3_int(Gen3Fields fields, const char *key)
{
    int number = gen3_int_or(fields, key, MAX_FIELD);
    if (number == MAX_FIELD)
        report_field(fields, key, "a small whole number");
    return number == MAX_FIELD ? 0 : number;
}

bool gen3_next_item(Gen3Fields fields, const char *key, size_t *index, Gen3Fields *item)
{
    const json_t *list = json_object_get(fields.json, key);
    *item = (Gen3Fields){fields.tree, fields.doc, json_array_get(list, (*index)++)};
    /* The games themselves write null and 0 for an empty list. */
    bool is_no_list = json_is_object(list) || json_string_length(list) > 0;
    if (is_no_list || (item->json && !json_is_object(item->json)))
        report_field(fields, key, "a list of { } objects");
    return json_is_object(item->json);
}
