/* Fills the document tree from XML. libxml2's push parser takes text of any length, and with these
 * handlers it loads no DTD, expands no entity of the file's own and opens nothing. */
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

#include "file.h"
#include "tiled_doc.h"

enum {
    PUSH_SIZE = 64 << 10,
    MOST_TAG_BYTES = 9900000, /* Just below libxml2's own limit, whose message explains nothing. */
    SIGNATURE_SIZE = 4        /* The bytes from which libxml2 tells the encoding. */
};

/* libxml2 passes each attribute as five pointers. */
typedef struct SaxAttribute {
    const xmlChar *name, *prefix, *uri, *value, *end;
} SaxAttribute;

#if LIBXML_VERSION >= 21200
typedef const xmlError SaxError;
#else
typedef xmlError SaxError;
#endif

/* A tag that is longer than one push, as far as it has been scanned. */
typedef struct LongTag {
    const char *start, *end;
    int attributes;
    char quote; /* That is open, or 0. */
} LongTag;

typedef struct XmlReader {
    TiledDoc *doc;
    xmlParserCtxt *parser;
    TiledNode *open[TILED_MAX_NESTING + 1]; /* NULL for a <tile> that became text. */
    size_t depth, elements, values;
    GString *text; /* Of the innermost element, if it is one that has any. */
    bool stalled;  /* libxml2 has passed nothing on since the last push. */
    LongTag tag;
    bool is_empty, failed;
} XmlReader;

static void stop(XmlReader *reader)
{
    reader->failed = true;
    xmlStopParser(reader->parser);
}

static bool check_attributes(const XmlReader *reader, int count)
{
    return count <= TILED_MAX_ATTRIBUTES ||
           tiled_past_limit(reader->doc, xmlSAX2GetLineNumber(reader->parser),
                            "this element has too many attributes", "attribute count",
                            TILED_MAX_ATTRIBUTES, "keep such data in custom properties");
}

/* libxml2 holds a tag back until it is whole, and then compares every pair of its attributes. So a
 * vast tag is refused as its bytes arrive. False after an error. */
static bool check_long_tag(XmlReader *reader, const char *bytes, const char *end)
{
    LongTag *tag = &reader->tag;
    const char *at = end - 1, *scanned = tag->end ? tag->end : bytes;
    while (at > scanned && *at != '<')
        at--;
    if (*at == '<' || !tag->start)
        *tag = (LongTag){.start = at, .end = at};
    for (; tag->end < end; tag->end++) {
        char letter = *tag->end;
        if (tag->quote)
            tag->quote = letter == tag->quote ? '\0' : tag->quote;
        else if (letter == '"' || letter == '\'')
            tag->quote = letter;
        else if (letter == '=')
            tag->attributes++;
    }
    return check_attributes(reader, tag->attributes) &&
           (end - tag->start <= MOST_TAG_BYTES ||
            tiled_past_limit(reader->doc, xmlSAX2GetLineNumber(reader->parser),
                             "a tag has too many bytes", "tag size", MOST_TAG_BYTES,
                             "split the shape or the property that it holds"));
}

static void drop_text(XmlReader *reader)
{
    if (reader->text)
        g_string_free(g_steal_pointer(&reader->text), TRUE);
}

static bool holds_cells(const TiledNode *node)
{
    return node && (strcmp(node->name, "data") == 0 || strcmp(node->name, "chunk") == 0);
}

/* A node for each cell would cost a hundred times the cell, so <tile gid> is rewritten as CSV. */
static void append_cell(GString *text, const SaxAttribute *attributes, int count)
{
    g_string_append_c(text, '0'); /* The whole number, if there is no gid. */
    for (int i = 0; i < count; i++) {
        const SaxAttribute *at = &attributes[i];
        if (xmlStrEqual(at->name, BAD_CAST "gid"))
            g_string_append_len(text, (const char *)at->value, at->end - at->value);
    }
    g_string_append_c(text, ',');
}

static const char *copy_name(TiledDoc *doc, const xmlChar *name)
{
    return tiled_copy(doc, (const char *)name, strlen((const char *)name));
}

static void on_start(void *context, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri, int namespace_count,
                     G_GNUC_UNUSED const xmlChar **namespaces, int count,
                     G_GNUC_UNUSED int defaulted, const xmlChar **pointers)
{
    XmlReader *reader = context;
    TiledDoc *doc = reader->doc;
    const SaxAttribute *attributes = (const SaxAttribute *)pointers;
    TiledNode *parent = reader->open[reader->depth];
    int line = xmlSAX2GetLineNumber(reader->parser);
    bool is_cell = reader->text && xmlStrEqual(name, BAD_CAST "tile") && holds_cells(parent);
    reader->stalled = false;
    reader->elements += is_cell ? 0 : 1;
    reader->values += is_cell ? 0 : 1 + count;
    if (reader->failed ||
        !tiled_check_growth(doc, line, reader->depth + 1, reader->elements, reader->values) ||
        !check_attributes(reader, count + namespace_count)) {
        stop(reader);
        return;
    }
    if (is_cell)
        append_cell(reader->text, attributes, count);
    if (is_cell || (reader->depth > 0 && !parent)) {
        reader->open[++reader->depth] = NULL;
        return;
    }

    /* Like Tiled, this reads two lists in a row as one. */
    bool resumes = parent && parent->last && xmlStrEqual(name, BAD_CAST "properties") &&
                   strcmp(parent->last->name, "properties") == 0;
    TiledNode *node =
        resumes ? parent->last : tiled_add_node(doc, parent, copy_name(doc, name), line);
    for (int i = 0; i < count; i++) {
        const SaxAttribute *at = &attributes[i];
        tiled_add_attribute(doc, node, copy_name(doc, at->name),
                            tiled_copy(doc, (const char *)at->value, at->end - at->value));
    }
    reader->open[++reader->depth] = node;
    drop_text(reader);
    if (holds_cells(node) ||
        (strcmp(node->name, "property") == 0 && !tiled_string(node, "value", NULL)))
        reader->text = g_string_new(NULL);
}

static void on_end(void *context, G_GNUC_UNUSED const xmlChar *name,
                   G_GNUC_UNUSED const xmlChar *prefix, G_GNUC_UNUSED const xmlChar *uri)
{
    XmlReader *reader = context;
    TiledNode *node = reader->open[reader->depth--];
    if (node && reader->text && reader->text->len > 0)
        node->text = tiled_adopt(reader->doc, g_string_free(g_steal_pointer(&reader->text), FALSE));
    else if (node)
        drop_text(reader);
}

static void on_text(void *context, const xmlChar *text, int length)
{
    XmlReader *reader = context;
    reader->stalled = false;
    if (reader->text)
        g_string_append_len(reader->text, (const char *)text, length);
}

static void refuse_expansion(XmlReader *reader, const char *kind, const xmlChar *name)
{
    g_autofree char *what = g_strdup_printf("the DOCTYPE declares %s '%s'", kind, name);
    if (!reader->failed)
        tiled_past_limit(reader->doc, xmlSAX2GetLineNumber(reader->parser), what,
                         "entity expansion", 0,
                         "write its text out in full; Tiled never saves entities");
    reader->failed = true;
}

static void on_entity(void *context, const xmlChar *name, G_GNUC_UNUSED int type,
                      G_GNUC_UNUSED const xmlChar *public_id,
                      G_GNUC_UNUSED const xmlChar *system_id, G_GNUC_UNUSED xmlChar *content)
{
    refuse_expansion(context, "the entity", name);
    stop(context);
}

/* A default is an entity by another name: it is copied into every element. */
static void on_attribute(void *context, G_GNUC_UNUSED const xmlChar *element, const xmlChar *name,
                         G_GNUC_UNUSED int type, G_GNUC_UNUSED int presence,
                         const xmlChar *default_value, xmlEnumeration *choices)
{
    xmlFreeEnumeration(choices);
    if (default_value)
        refuse_expansion(context, "a default for", name);
}

/* Each version of libxml2 has other codes for this, and some speak of extra content. */
static bool ends_early(const XmlReader *reader, SaxError *error)
{
    return reader->is_empty || error->code == XML_ERR_TAG_NOT_FINISHED ||
           (error->code == XML_ERR_DOCUMENT_END && (reader->depth > 0 || !reader->doc->root));
}

static void on_error(void *context, SaxError *error)
{
    XmlReader *reader = context;
    if (reader->failed || error->level < XML_ERR_ERROR || error->domain == XML_FROM_NAMESPACE)
        return;
    reader->failed = true;
    Diags *diags = reader->doc->diags;
    const char *message = error->message ? error->message : "unknown fault";
    if (ends_early(reader, error))
        message = "the file ends too soon";
    else if (error->code == XML_ERR_DOCUMENT_EMPTY)
        message = "the file does not begin with a tag";
    g_autofree char *words = g_utf8_make_valid(message, (gssize)strcspn(message, "\n"));
    diag_error(diags, (Loc){reader->doc->path, MAX(error->line, 1)}, "bad-xml", "broken XML: %s",
               words);
    if (error->code == XML_ERR_INVALID_CHAR || error->code == XML_ERR_INVALID_ENCODING ||
        error->domain == XML_FROM_I18N)
        diag_help(diags, "save the file as UTF-8, or name its encoding on its first line");
    else
        diag_help(diags, "look for a half-saved file, a merge conflict or a slip in an edit");
}

static void push(XmlReader *reader, const char *bytes, size_t size)
{
    xmlSAXHandler handlers = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .entityDecl = on_entity,
        .attributeDecl = on_attribute,
    };
    size_t done = MIN(size, SIGNATURE_SIZE);
    reader->parser = xmlCreatePushParserCtxt(&handlers, reader, bytes, (int)done, NULL);
    /* NOENT turns &amp; into & in attributes. Any other entity has stopped the parser by then. */
    xmlCtxtUseOptions(reader->parser, XML_PARSE_NONET | XML_PARSE_NOENT);
    do {
        size_t length = MIN(size - done, PUSH_SIZE);
        reader->stalled = true;
        xmlParseChunk(reader->parser, bytes + done, (int)length, done + length == size);
        done += length;
        if (reader->stalled && !reader->failed && done < size)
            reader->failed = !check_long_tag(reader, bytes, bytes + done);
    } while (done < size && !reader->failed);
    xmlFreeDoc(reader->parser->myDoc);
    xmlFreeParserCtxt(reader->parser);
}

bool tiled_xml_parse(TiledDoc *doc)
{
    size_t size;
    g_autofree char *bytes = file_read(doc->path, (Loc){0}, &size, doc->diags);
    if (!bytes)
        return false;
    XmlReader reader = {.doc = doc, .is_empty = size == 0};
    xmlSetStructuredErrorFunc(&reader, on_error); /* For this thread only. */
    /* XML allows nothing before its declaration, but pasted files often begin with a blank line. */
    static const char opening[] = {'<', '?', 'x', 'm', 'l'};
    size_t blank = strspn(bytes, " \t\r\n");
    if (blank > 0 && g_str_has_prefix(bytes + blank, "<?xml ")) {
        memmove(bytes + sizeof opening, bytes, blank); /* Behind it, they still count as lines. */
        memcpy(bytes, opening, sizeof opening);
    }
    push(&reader, bytes, size);
    xmlSetStructuredErrorFunc(NULL, NULL);
    if (!doc->root || reader.depth > 0)
        on_error(&reader, &(xmlError){.level = XML_ERR_FATAL, .code = XML_ERR_DOCUMENT_END});
    drop_text(&reader);
    return !reader.failed;
}
