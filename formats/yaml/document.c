/* Loads YAML through libyaml, which sets no limits and words its errors for programmers. */
#include "document.h"

#include <string.h>

#include "file.h"
#include "text.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

static void start_parser(yaml_parser_t *parser, const GString *text)
{
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)text->str, text->len);
}

static const char *syntax_remedy(const char *line)
{
    if (g_str_has_prefix(line, "```"))
        return "remove the lines of ``` that came with it from a web page";
    if (strchr(line, '\t'))
        return "YAML allows no tabs there: indent with spaces";
    if (strchr(line, '*'))
        return "put a pattern that starts with * in quotes, as in \"*.tmx\"";
    if (strstr(line, "${") || strstr(line, ":$"))
        return "put a pattern with a colon, comma or brace in quotes, as in \"$to_map:$to\"";
    if (strchr(line, '\\'))
        return "write paths with /, or in single quotes";
    return "write one 'key: value' a line, close every bracket and quote, and indent the items of "
           "a list or table alike";
}

static bool report_syntax(const yaml_parser_t *parser, const GString *text, const char *path,
                          Diags *diags)
{
    g_autofree char *copy = g_strdup(text->str);
    char *cursor = copy;
    const char *line = "";
    int number = 0;
    for (const char *next; (next = file_next_line(&cursor));) {
        line = next;
        number++;
        if (parser->error == YAML_READER_ERROR ? (size_t)(cursor - copy) > parser->problem_offset
                                               : (size_t)number > parser->problem_mark.line)
            break;
    }
    diag_error(diags, loc_at(path, number), "bad-yaml", "this is not valid YAML: %s",
               parser->problem);
    return diag_help(diags, "%s", syntax_remedy(line));
}

static bool has_anchor(const yaml_event_t *event)
{
    return (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor) ||
           (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor) ||
           (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor);
}

static bool past_limit(Diags *diags, Loc loc, const char *limit, int most, const char *unit)
{
    diag_error(diags, loc, "limit", "this is past the %s limit of %d %s", limit, most, unit);
    return diag_help(diags,
                     "check that the right file is named, and keep it to plain lists and tables");
}

/* Loading takes time that is quadratic in depth and in anchors, so count them first. */
static bool check_shape(const GString *text, const char *path, Diags *diags)
{
    g_auto(yaml_parser_t) parser;
    start_parser(&parser, text);
    for (int depth = 0, anchors = 0, documents = 0;;) {
        g_auto(yaml_event_t) event;
        if (!yaml_parser_parse(&parser, &event))
            return report_syntax(&parser, text, path, diags);
        if (event.type == YAML_STREAM_END_EVENT)
            return true;

        Loc loc = loc_at(path, (int)event.start_mark.line + 1);
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        if (depth > DOCUMENT_MAX_DEPTH)
            return past_limit(diags, loc, "nesting", DOCUMENT_MAX_DEPTH, "levels");
        if (has_anchor(&event) && ++anchors > DOCUMENT_MAX_ANCHORS)
            return past_limit(diags, loc, "anchor count", DOCUMENT_MAX_ANCHORS, "anchors");
        if (event.type == YAML_DOCUMENT_START_EVENT && ++documents > 1) {
            diag_error(diags, loc, "bad-yaml", "a second YAML document starts here");
            return diag_help(diags, "remove this '---' line");
        }
    }
}

static bool is_merge_key(const yaml_node_t *key)
{
    return key->type == YAML_SCALAR_NODE && key->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           strcmp(document_text(key), "<<") == 0;
}

typedef struct Merger {
    Document *document;
    size_t pairs; /* Copied so far. */
} Merger;

static bool merge_keys(Merger *merger, int index, int depth);

/* Gives the table at `index` each pair of `source` whose key it lacks. */
static bool merge_table(Merger *merger, int index, int source_index, int depth)
{
    Document *document = merger->document;
    const yaml_node_t *table = document_node(document, index);
    const yaml_node_t *source = document_node(document, source_index);
    if (source->type != YAML_MAPPING_NODE)
        return document_wrong_type(document, source, "what '<<' merges", "a table");
    if (!merge_keys(merger, source_index, depth + 1))
        return false;
    for (size_t i = 0, count = document_count(source); i < count; i++) {
        yaml_node_pair_t pair = source->data.mapping.pairs.start[i];
        if (++merger->pairs > DOCUMENT_MAX_MERGED)
            return past_limit(document->diags, document_loc(document, table), "merged key",
                              DOCUMENT_MAX_MERGED, "keys");
        if (!document_member(document, table, document_text(document_node(document, pair.key))))
            yaml_document_append_mapping_pair(&document->yaml, index, pair.key, pair.value);
    }
    return true;
}

/* Replaces each `<<: *anchor` of a table by the anchor's pairs. libyaml leaves that to us. */
static bool merge_keys(Merger *merger, int index, int depth)
{
    Document *document = merger->document;
    yaml_node_t *table = yaml_document_get_node(&document->yaml, index);
    if (depth > DOCUMENT_MAX_DEPTH)
        return past_limit(document->diags, document_loc(document, table), "nesting",
                          DOCUMENT_MAX_DEPTH, "levels");
    for (size_t i = 0; table->type == YAML_MAPPING_NODE && i < document_count(table);) {
        yaml_node_pair_t *pairs = table->data.mapping.pairs.start, merge = pairs[i];
        if (!is_merge_key(document_node(document, merge.key))) {
            i++;
            continue;
        }
        /* Taken out first, so that a table that merges itself comes to an end. */
        memmove(&pairs[i], &pairs[i + 1], (document_count(table) - i - 1) * sizeof *pairs);
        table->data.mapping.pairs.top--;
        const yaml_node_t *value = document_node(document, merge.value);
        bool listed = value->type == YAML_SEQUENCE_NODE;
        for (size_t j = 0; j < (listed ? document_count(value) : 1); j++)
            if (!merge_table(merger, index,
                             listed ? value->data.sequence.items.start[j] : merge.value, depth))
                return false;
    }
    return true;
}

Document *document_parse(const char *path, const char *source, Diags *diags)
{
    g_autofree char *plain = text_plain_spaces(g_strdup(source));
    g_autoptr(GString) text = g_string_new(plain);
    if (!check_shape(text, path, diags))
        return NULL;

    g_auto(yaml_parser_t) parser;
    start_parser(&parser, text);
    g_autoptr(Document) document = g_rc_box_new0(Document);
    *document = (Document){.path = path, .diags = diags};
    if (!yaml_parser_load(&parser, &document->yaml)) {
        report_syntax(&parser, text, path, diags);
        return NULL;
    }
    Merger merger = {document, 0};
    for (int index = 1; document_node(document, index); index++)
        if (!merge_keys(&merger, index, 0))
            return NULL;
    return g_steal_pointer(&document);
}

Document *document_load(const char *path, Diags *diags)
{
    if (file_size(path) > DOCUMENT_MAX_BYTES) {
        past_limit(diags, loc_at(path, 0), "YAML size", DOCUMENT_MAX_BYTES >> 10, "KiB");
        return NULL;
    }
    g_autofree char *text = file_read_utf8(path, (Loc){0}, diags);
    return text ? document_parse(path, text, diags) : NULL;
}

Document *document_ref(Document *document)
{
    return g_rc_box_acquire(document);
}

static void clear_document(void *document)
{
    yaml_document_delete(&((Document *)document)->yaml);
}

void document_unref(Document *document)
{
    g_rc_box_release_full(document, clear_document);
}

const yaml_node_t *document_node(Document *document, int index)
{
    return yaml_document_get_node(&document->yaml, index);
}

const yaml_node_t *document_root(Document *document)
{
    return yaml_document_get_root_node(&document->yaml);
}

const char *document_text(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

size_t document_count(const yaml_node_t *node)
{
    if (node->type == YAML_MAPPING_NODE)
        return node->data.mapping.pairs.top - node->data.mapping.pairs.start;
    if (node->type == YAML_SEQUENCE_NODE)
        return node->data.sequence.items.top - node->data.sequence.items.start;
    return 1;
}

size_t document_item_count(const yaml_node_t *node)
{
    return node->type == YAML_SEQUENCE_NODE ? document_count(node) : 1;
}

const yaml_node_t *document_item(Document *document, const yaml_node_t *list, size_t index)
{
    if (list->type != YAML_SEQUENCE_NODE)
        return list;
    return document_node(document, list->data.sequence.items.start[index]);
}

const yaml_node_t *document_key(Document *document, const yaml_node_t *table, size_t index)
{
    return document_node(document, table->data.mapping.pairs.start[index].key);
}

const yaml_node_t *document_value(Document *document, const yaml_node_t *table, size_t index)
{
    return document_node(document, table->data.mapping.pairs.start[index].value);
}

const yaml_node_t *document_member(Document *document, const yaml_node_t *table, const char *key)
{
    for (size_t i = table->type == YAML_MAPPING_NODE ? document_count(table) : 0; i-- > 0;)
        if (strcmp(document_text(document_key(document, table, i)), key) == 0)
            return document_value(document, table, i);
    return NULL;
}

Loc document_loc(const Document *document, const yaml_node_t *node)
{
    return loc_at(document->path, (int)node->start_mark.line + 1);
}

bool document_is_empty(const yaml_node_t *node)
{
    static const char *const nulls[] = {"", "~", "null", NULL};
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           text_lookup((const char *)node->data.scalar.value, nulls) >= 0;
}

bool document_wrong_type(Document *document, const yaml_node_t *node, const char *what,
                         const char *wanted)
{
    const char *found = node->type == YAML_SEQUENCE_NODE ? "a list" : "a table";
    g_autofree char *quoted = NULL;
    if (node->type == YAML_SCALAR_NODE)
        found = quoted = g_strdup_printf("'%s'", (const char *)node->data.scalar.value);
    return diag_error(document->diags, document_loc(document, node), "bad-setting",
                      "%s must be %s, not %s", what, wanted, found);
}

const char *document_word(Document *document, const yaml_node_t *node, const char *what)
{
    if (node->type == YAML_SCALAR_NODE) {
        g_autofree char *word = g_strstrip(g_strdup((const char *)node->data.scalar.value));
        if (*word)
            return g_intern_string(word);
    }
    document_wrong_type(document, node, what, "a name or a value");
    return NULL;
}
