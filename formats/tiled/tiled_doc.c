/* The document tree: its memory, and checked access to its attributes. */
#include "tiled_doc.h"

#include <math.h>
#include <string.h>

#include "file.h"
#include "text.h"

enum {
    BLOCK_SIZE = 32 << 10,
    ALIGNMENT = 8
};

bool tiled_is_json(const char *path)
{
    static const char *const extensions[] = {".tmj",  ".tsj",   ".tj",
                                             ".json", ".world", ".tiled-project"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (file_has_extension(path, extensions[i]))
            return true;
    return false;
}

TiledDoc *tiled_doc_read(const char *path, const char *root, Diags *diags)
{
    g_autoptr(TiledDoc) doc = g_new(TiledDoc, 1);
    *doc = (TiledDoc){
        .path = g_intern_string(path),
        .folder = file_folder(path),
        .diags = diags,
        .blocks = g_ptr_array_new_with_free_func(g_free),
        .tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
    };
    if (!(tiled_is_json(path) ? tiled_json_parse(doc, root) : tiled_xml_parse(doc)))
        return NULL;
    if (strcmp(doc->root->name, root) != 0) {
        diag_error(diags, tiled_loc(doc, doc->root), "wrong-file",
                   tiled_is_json(path) ? "this file's type is '%s', where a Tiled %s is needed"
                                       : "this file holds a <%s>, where a Tiled %s is needed",
                   doc->root->name, root);
        diag_help(diags, "check that the right file is named");
        return NULL;
    }
    return g_steal_pointer(&doc);
}

void tiled_doc_free(TiledDoc *doc)
{
    if (!doc)
        return;
    g_ptr_array_unref(doc->blocks);
    g_ptr_array_unref(doc->tables);
    g_free(doc);
}

void *tiled_adopt(TiledDoc *doc, void *block)
{
    g_ptr_array_add(doc->blocks, block);
    return block;
}

void *tiled_alloc(TiledDoc *doc, size_t size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > BLOCK_SIZE / 4)
        return tiled_adopt(doc, g_malloc0(size));
    if (size >= doc->spare_size) {
        doc->spare = tiled_adopt(doc, g_malloc0(BLOCK_SIZE));
        doc->spare_size = BLOCK_SIZE;
    }
    doc->spare += size;
    doc->spare_size -= size;
    return doc->spare - size;
}

char *tiled_copy(TiledDoc *doc, const char *text, size_t length)
{
    char *copy = tiled_alloc(doc, length + 1);
    memcpy(copy, text, length);
    return copy;
}

GHashTable *tiled_new_table(TiledDoc *doc, GHashFunc hash, GEqualFunc equal)
{
    GHashTable *table = g_hash_table_new(hash, equal);
    g_ptr_array_add(doc->tables, table);
    return table;
}

TiledNode *tiled_add_node(TiledDoc *doc, TiledNode *parent, const char *name, int line)
{
    TiledNode *node = tiled_alloc(doc, sizeof *node);
    node->name = name;
    node->line = line;
    if (!parent)
        return doc->root = node;
    *(parent->last ? &parent->last->next : &parent->first) = node;
    return parent->last = node;
}

void tiled_add_attribute(TiledDoc *doc, TiledNode *node, const char *name, const char *value)
{
    TiledAttribute *attribute = tiled_alloc(doc, sizeof *attribute);
    *attribute = (TiledAttribute){name, value, node->attributes};
    node->attributes = attribute;
}

static const TiledNode *first_named(const TiledNode *node, const char *name)
{
    while (node && strcmp(node->name, name) != 0)
        node = node->next;
    return node;
}

const TiledNode *tiled_child(const TiledNode *node, const char *name)
{
    return node ? first_named(node->first, name) : NULL;
}

const TiledNode *tiled_next(const TiledNode *node)
{
    return first_named(node->next, node->name);
}

size_t tiled_count(const TiledNode *node, const char *name)
{
    size_t count = 0;
    for (const TiledNode *child = tiled_child(node, name); child; child = tiled_next(child))
        count++;
    return count;
}

Loc tiled_loc(const TiledDoc *doc, const TiledNode *node)
{
    return (Loc){doc->path, node->line};
}

const char *tiled_string(const TiledNode *node, const char *name, const char *otherwise)
{
    for (const TiledAttribute *at = node ? node->attributes : NULL; at; at = at->next)
        if (at->name[0] == name[0] && strcmp(at->name, name) == 0)
            return *at->value ? at->value : otherwise;
    return otherwise;
}

bool tiled_parse_number(const char *text, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    return end != text && !end[strspn(end, " \t")] && isfinite(*number) && !strpbrk(text, "xX");
}

static void refuse(TiledDoc *doc, const TiledNode *node, const char *name, const char *wanted)
{
    diag_error(doc->diags, tiled_loc(doc, node), "bad-attribute",
               "the %s's '%s' is '%.40s', which is not %s", node->name, name,
               tiled_string(node, name, ""), wanted);
    diag_help(doc->diags, "correct it in the file, or save the file again from Tiled");
}

double tiled_number(TiledDoc *doc, const TiledNode *node, const char *name, double otherwise)
{
    const char *text = tiled_string(node, name, NULL);
    double number;
    if (!text)
        return otherwise;
    if (!tiled_parse_number(text, &number)) {
        refuse(doc, node, name, "a number");
        if (strchr(text, ','))
            diag_help(doc->diags, "write decimals with a point, not a comma");
        return otherwise;
    }
    if (fabs(number) <= TILED_MAX_NUMBER)
        return number;
    g_autofree char *what = g_strdup_printf("the %s's '%s' is %.40s", node->name, name, text);
    tiled_past_limit(doc, node->line, what, "number size", TILED_MAX_NUMBER, "use a smaller one");
    return otherwise;
}

int tiled_int(TiledDoc *doc, const TiledNode *node, const char *name, int otherwise)
{
    double number = tiled_number(doc, node, name, otherwise);
    if (number == floor(number))
        return (int)number;
    refuse(doc, node, name, "a whole number");
    return otherwise;
}

uint32_t tiled_gid(TiledDoc *doc, const TiledNode *node, const char *name)
{
    double number;
    if (tiled_parse_number(tiled_string(node, name, "0"), &number) && number >= 0 &&
        number <= UINT32_MAX && number == floor(number))
        return (uint32_t)number;
    refuse(doc, node, name, "a tile's number");
    return 0;
}

bool tiled_bool(TiledDoc *doc, const TiledNode *node, const char *name, bool otherwise)
{
    const char *text = tiled_string(node, name, NULL);
    if (text && text_lookup(text, (const char *[]){"1", "true", NULL}) >= 0)
        return true;
    if (text && text_lookup(text, (const char *[]){"0", "false", NULL}) >= 0)
        return false;
    if (text)
        refuse(doc, node, name, "0 or 1");
    return otherwise;
}

uint32_t tiled_colour(TiledDoc *doc, const TiledNode *node, const char *name, uint32_t otherwise)
{
    const char *text = tiled_string(node, name, NULL);
    if (!text)
        return otherwise;
    text += *text == '#';
    size_t length = strlen(text);
    guint64 colour;
    if ((length == 6 || length == 8) &&
        g_ascii_string_to_unsigned(text, 16, 0, UINT32_MAX, &colour, NULL))
        return (uint32_t)colour | (length == 6 ? 0xFF000000U : 0);
    refuse(doc, node, name, "a colour such as #ff00ff");
    return otherwise;
}

int tiled_choice(TiledDoc *doc, const TiledNode *node, const char *name, const char *const *words)
{
    const char *text = tiled_string(node, name, NULL);
    int index = text ? text_lookup(text, words) : 0;
    if (index >= 0)
        return index;
    refuse(doc, node, name, "one that mapc knows");
    diag_suggest(doc->diags, text, words);
    return 0;
}

const char *tiled_resolve(TiledDoc *doc, const TiledNode *node, const char *reference)
{
    g_autofree char *local = g_filename_from_uri(reference, NULL, NULL);
    g_autofree char *turned = g_strdelimit(g_strdup(local ? local : reference), "\\", '/');
    const char *path = file_resolve(doc->folder, turned);
    g_autofree char *written =
        g_path_is_absolute(turned) ? g_strdup(turned) : file_join(doc->folder, turned);
    g_autofree char *difference = file_relative(path, written);
    if (strcmp(difference, ".") != 0 && !g_file_test(written, G_FILE_TEST_EXISTS) &&
        g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *right = file_relative(doc->folder, path);
        diag_warning(doc->diags, tiled_loc(doc, node), "letter-case",
                     "there is no '%s', so mapc read '%s'", reference, right);
        diag_help(doc->diags, "spell it as the file is spelt: on Linux and on the web, your game "
                              "will not find it");
    }
    return path;
}

bool tiled_past_limit(TiledDoc *doc, int line, const char *what, const char *limit, int most,
                      const char *help)
{
    diag_error(doc->diags, (Loc){doc->path, line}, "limit", "%s, past the %s limit of %d", what,
               limit, most);
    return diag_help(doc->diags, "%s", help);
}

bool tiled_check_growth(TiledDoc *doc, int line, size_t depth, size_t elements, size_t values)
{
    if (depth > TILED_MAX_NESTING)
        return tiled_past_limit(doc, line, "groups or properties lie too deep in one another",
                                "nesting", TILED_MAX_NESTING, "move them up a few levels");
    if (elements > TILED_MAX_ELEMENTS)
        return tiled_past_limit(doc, line, "the file holds too many layers, objects and properties",
                                "element count", TILED_MAX_ELEMENTS, "split it into several files");
    if (values > TILED_MAX_VALUES)
        return tiled_past_limit(doc, line, "the file holds too many values", "value count",
                                TILED_MAX_VALUES, "split it into several files");
    return true;
}

bool tiled_too_many_errors(const TiledDoc *doc)
{
    return doc->diags->errors >= TILED_MAX_ERRORS;
}
