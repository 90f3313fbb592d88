/* From a YAML list to rules. "{class: portal, is: warp}" becomes a Rule with one pattern for the
 * field FIELD_CLASS and one Assignment. */
#include <string.h>

#include "rule_table.h"
#include "text.h"

typedef struct RuleParser {
    Document *document;
    Rule *rule;
    size_t items; /* YAML's aliases could otherwise multiply a small file into a vast table. */
} RuleParser;

static const char *const field_keys[] = {"map",  "tile_layer", "object_layer", "class",
                                         "name", "tileset",    "tile",         NULL};
static const char *const other_keys[] = {"has",   "kind", "unless", "each",
                                         "words", "at",   "about",  NULL};

enum {
    TILES_AND_OBJECTS = 1 << SUBJECT_TILE | 1 << SUBJECT_OBJECT,
    ANY_KIND = (1 << SUBJECT_NO_TILE) - 1
};

static void clear_test(void *item)
{
    PropertyTest *test = item;
    g_ptr_array_unref(test->names);
    g_clear_pointer(&test->values, g_ptr_array_unref);
}

Conditions conditions_new(void)
{
    Conditions conditions = {.kinds = ANY_KIND,
                             .tests = g_array_new(FALSE, FALSE, sizeof(PropertyTest))};
    g_array_set_clear_func(conditions.tests, clear_test);
    return conditions;
}

static void clear_conditions(void *item)
{
    Conditions *conditions = item;
    for (SubjectField field = 0; field < FIELD_COUNT; field++)
        g_clear_pointer(&conditions->fields[field], g_ptr_array_unref);
    g_array_unref(conditions->tests);
}

Rule *rule_new(Loc loc, RuleOrigin origin)
{
    Rule rule = {.loc = loc,
                 .origin = origin,
                 .when = conditions_new(),
                 .unless = g_array_new(FALSE, FALSE, sizeof(Conditions)),
                 .assignments = g_array_new(FALSE, FALSE, sizeof(Assignment)),
                 .words = g_array_new(FALSE, FALSE, sizeof(TextPair)),
                 .to_object = g_array_new(FALSE, FALSE, sizeof(TextPair))};
    g_array_set_clear_func(rule.unless, clear_conditions);
    return g_memdup2(&rule, sizeof rule);
}

void rule_free(void *item)
{
    Rule *rule = item;
    clear_conditions(&rule->when);
    g_array_unref(rule->unless);
    g_array_unref(rule->assignments);
    g_array_unref(rule->words);
    g_array_unref(rule->to_object);
    g_clear_pointer(&rule->item, text_pattern_free);
    g_free(rule);
}

static bool refuse(const RuleParser *parser, const yaml_node_t *node, const char *message,
                   const char *help)
{
    Document *document = parser->document;
    diag_error(document->diags, document_loc(document, node), "bad-rule", "%s", message);
    return diag_help(document->diags, "%s", help);
}

static bool is_table(const RuleParser *parser, const yaml_node_t *node, const char *what,
                     const char *example)
{
    if (node->type == YAML_MAPPING_NODE)
        return true;
    document_wrong_type(parser->document, node, what, "a table of keys and values");
    return diag_help(parser->document->diags, "write it like %s", example);
}

/* A scalar, which unlike most settings may be empty. NULL after an error. */
static const char *text_of(RuleParser *parser, const yaml_node_t *node, const char *what)
{
    if (++parser->items == RULE_MAX_ITEMS)
        refuse(parser, node, "the rules hold too many patterns", "use wildcards in place of lists");
    if (parser->items >= RULE_MAX_ITEMS)
        return NULL;
    if (node->type == YAML_SCALAR_NODE && !*document_text(node))
        return "";
    return document_word(parser->document, node, what);
}

static GPtrArray *parse_patterns(RuleParser *parser, const yaml_node_t *list)
{
    Document *document = parser->document;
    GPtrArray *patterns = g_ptr_array_new_with_free_func(text_pattern_free);
    if (document_item_count(list) == 0)
        refuse(parser, list, "this list is empty, so the rule can match nothing", "take it out");
    for (size_t i = 0; i < document_item_count(list); i++) {
        const yaml_node_t *node = document_item(document, list, i);
        const char *text = text_of(parser, node, "a pattern");
        TextPattern *pattern = text
                                   ? text_pattern_new(text, PATTERN_WHOLE,
                                                      document_loc(document, node), document->diags)
                                   : NULL;
        if (!pattern)
            break;
        g_ptr_array_add(patterns, pattern);
    }
    return patterns;
}

static void parse_has(RuleParser *parser, const yaml_node_t *node, Conditions *conditions)
{
    if (node->type != YAML_MAPPING_NODE) {
        PropertyTest test = {parse_patterns(parser, node), NULL};
        g_array_append_val(conditions->tests, test);
        return;
    }
    for (size_t i = 0; i < document_count(node) && parser->items < RULE_MAX_ITEMS; i++) {
        const yaml_node_t *value = document_value(parser->document, node, i);
        PropertyTest test = {parse_patterns(parser, document_key(parser->document, node, i)),
                             document_is_empty(value) ? NULL : parse_patterns(parser, value)};
        g_array_append_val(conditions->tests, test);
    }
}

static void parse_kinds(RuleParser *parser, const yaml_node_t *list, Conditions *conditions)
{
    static const char *const kinds[] = {"tile", "object", "shape", "map", "tileset", NULL};
    Document *document = parser->document;
    unsigned wanted = 0;
    for (size_t i = 0; i < document_item_count(list); i++) {
        const yaml_node_t *node = document_item(document, list, i);
        Setting word = {text_of(parser, node, "'kind'"), document_loc(document, node)};
        int kind = setting_choose(word, "kind", kinds, document->diags);
        wanted |= kind < 0 ? ANY_KIND : 1U << kind;
    }
    conditions->kinds &= wanted;
}

/* False if the key is no condition. */
static bool parse_condition(RuleParser *parser, const char *key, const yaml_node_t *value,
                            Conditions *conditions)
{
    int field = text_lookup(key, field_keys);
    if (field >= 0) {
        g_clear_pointer(&conditions->fields[field], g_ptr_array_unref);
        conditions->fields[field] = parse_patterns(parser, value);
    } else if (text_same(key, "has")) {
        parse_has(parser, value, conditions);
    } else if (text_same(key, "kind")) {
        parse_kinds(parser, value, conditions);
    } else {
        return false;
    }
    return true;
}

/* Keeps the kinds of subject that have the fields that are asked about. */
static void narrow_kinds(Conditions *conditions)
{
    GPtrArray **fields = conditions->fields;
    const GPtrArray *tiles = fields[FIELD_TILE];
    if (tiles && tiles->len == 1 && text_same(((TextPattern *)tiles->pdata[0])->text, "none")) {
        conditions->kinds = 1 << SUBJECT_NO_TILE;
        g_clear_pointer(&fields[FIELD_TILE], g_ptr_array_unref);
        return;
    }
    if (fields[FIELD_TILE_LAYER] || fields[FIELD_OBJECT_LAYER])
        conditions->kinds &= (fields[FIELD_TILE_LAYER] ? 1U << SUBJECT_TILE : 0) |
                             (fields[FIELD_OBJECT_LAYER] ? 1U << SUBJECT_OBJECT : 0);
    if (fields[FIELD_NAME])
        conditions->kinds &= 1 << SUBJECT_OBJECT | 1 << SUBJECT_SHAPE;
    if (fields[FIELD_TILE])
        conditions->kinds &= TILES_AND_OBJECTS;
}

static void refuse_key(const RuleParser *parser, const yaml_node_t *node, const char *key)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (const char *const *at = field_keys; *at; at++)
        g_ptr_array_add(keys, (void *)*at);
    for (const char *const *at = other_keys; *at; at++)
        g_ptr_array_add(keys, (void *)*at);
    for (PropertyId id = 0; id < PROPERTY_COUNT; id++)
        g_ptr_array_add(keys, (void *)property_specs[id].name);
    g_ptr_array_add(keys, NULL);
    const char *meant = text_closest(key, (const char **)keys->pdata);
    g_autofree char *message = g_strdup_printf("a rule has no key '%s'", key);
    g_autofree char *help =
        meant ? g_strdup_printf("did you mean '%s'?", meant)
              : g_strdup_printf("to match a property of your game, write 'has: {%s: VALUE}'; put a "
                                "pattern with a comma in quotes",
                                key);
    refuse(parser, node, message, help);
}

static void parse_unless(RuleParser *parser, const yaml_node_t *list)
{
    Document *document = parser->document;
    for (size_t i = 0; i < document_item_count(list) && !document->diags->errors; i++) {
        const yaml_node_t *table = document_item(document, list, i);
        if (!is_table(parser, table, "'unless'", "unless: {has: Passable}"))
            return;
        Conditions conditions = conditions_new();
        for (size_t j = 0; j < document_count(table); j++) {
            const yaml_node_t *key = document_key(document, table, j);
            if (!parse_condition(parser, document_text(key), document_value(document, table, j),
                                 &conditions))
                refuse(
                    parser, key, "'unless' takes only conditions",
                    "use map, tile_layer, object_layer, class, name, has, tileset, tile or kind");
        }
        narrow_kinds(&conditions);
        g_array_append_val(parser->rule->unless, conditions);
    }
}

static void parse_pairs(RuleParser *parser, const yaml_node_t *table, GArray *pairs)
{
    for (size_t i = 0; i < document_count(table) && parser->items < RULE_MAX_ITEMS; i++) {
        TextPair pair = {text_of(parser, document_key(parser->document, table, i), "a key"),
                         text_of(parser, document_value(parser->document, table, i), "a value")};
        if (pair.key && pair.text)
            g_array_append_val(pairs, pair);
    }
}

static void parse_each(RuleParser *parser, const yaml_node_t *table)
{
    static const char example[] = "each: {Warp: \"$x $y $to_map $to_x $to_y\"}";
    Document *document = parser->document;
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(TextPair));
    if (!is_table(parser, table, "'each'", example))
        return;
    parse_pairs(parser, table, pairs);
    if (pairs->len != 1 || parser->rule->list) {
        refuse(parser, table, "'each' takes one property and one pattern", example);
        return;
    }
    TextPair pair = g_array_index(pairs, TextPair, 0);
    PropertyTest test = {g_ptr_array_new_with_free_func(text_pattern_free), NULL};
    g_ptr_array_add(test.names, text_pattern_plain(pair.key));
    g_array_append_val(parser->rule->when.tests, test);
    parser->rule->list = pair.key;
    parser->rule->item =
        text_pattern_new(pair.text, PATTERN_ITEM, document_loc(document, table), document->diags);
}

static void assign(Rule *rule, PropertyId id, const char *text)
{
    Assignment assignment = {id, g_intern_string(text)};
    g_array_append_val(rule->assignments, assignment);
}

/* "at: town:4,7" is short for "map: town, x: 4, y: 7". */
static void parse_at(RuleParser *parser, const yaml_node_t *node)
{
    g_autofree char *map = g_strdup(document_text(node));
    int x, y;
    if (!text_split_place(map, &x, &y)) {
        refuse(parser, node, "'at' must be a map and a cell",
               "write it in quotes, as in at: \"town:4,7\"");
        return;
    }
    GPtrArray **maps = &parser->rule->when.fields[FIELD_MAP];
    g_clear_pointer(maps, g_ptr_array_unref);
    *maps = g_ptr_array_new_with_free_func(text_pattern_free);
    g_ptr_array_add(*maps, text_pattern_plain(map));
    g_autofree char *column = g_strdup_printf("%d", x), *row = g_strdup_printf("%d", y);
    assign(parser->rule, PROPERTY_X, column);
    assign(parser->rule, PROPERTY_Y, row);
}

static void check_constant(const RuleParser *parser, const yaml_node_t *node, PropertyId id,
                           const char *text)
{
    Diags *diags = parser->document->diags;
    const PropertySpec *spec = &property_specs[id];
    if (id == PROPERTY_IS ? class_named(text) != CLASS_NONE : property_accepts(id, text))
        return;
    diag_error(diags, document_loc(parser->document, node), "bad-rule", "'%s' cannot be '%s'",
               spec->name, text);
    const char *classes[CLASS_NONE + 1];
    for (ClassId i = 0; i <= CLASS_NONE; i++)
        classes[i] = class_specs[i].name;
    if (id == PROPERTY_LAYER)
        diag_help(diags, "it sets a cell's layer, such as 'wall' or 'bridge'; to match a layer of "
                         "Tiled's, write 'tile_layer' or 'object_layer'");
    else if (id == PROPERTY_IS || spec->words)
        diag_suggest(diags, text, spec->words ? spec->words : classes);
    else
        diag_help(diags, "write %s, or $%s for the value of your property of that name",
                  spec->type == TYPE_BOOL ? "true or false" : "a number", text);
}

static void parse_assignment(RuleParser *parser, PropertyId id, const yaml_node_t *value)
{
    if ((id == PROPERTY_TO || id == PROPERTY_PATH) && value->type == YAML_MAPPING_NODE) {
        parse_pairs(parser, value, parser->rule->to_object);
        assign(parser->rule, id, NULL);
    } else if (document_is_empty(value)) {
        assign(parser->rule, id, NULL);
    } else {
        const char *text = text_of(parser, value, property_specs[id].name);
        if (text && *text && !strchr(text, '$'))
            check_constant(parser, value, id, text);
        assign(parser->rule, id, text);
    }
}

static void parse_pair(RuleParser *parser, const yaml_node_t *key_node, const yaml_node_t *value)
{
    const char *key = document_word(parser->document, key_node, "a key");
    if (!key || parse_condition(parser, key, value, &parser->rule->when))
        return;
    if (property_named(key) < PROPERTY_COUNT)
        parse_assignment(parser, property_named(key), value);
    else if (text_same(key, "unless"))
        parse_unless(parser, value);
    else if (text_same(key, "each"))
        parse_each(parser, value);
    else if (text_same(key, "at"))
        parse_at(parser, value);
    else if (text_same(key, "about"))
        parser->rule->about = text_of(parser, value, "'about'");
    else if (!text_same(key, "words"))
        refuse_key(parser, key_node, key);
    else if (is_table(parser, value, "'words'", "words: {IDLE: stay}"))
        parse_pairs(parser, value, parser->rule->words);
}

static bool assigns(const Rule *rule, PropertyId id)
{
    for (guint i = 0; i < rule->assignments->len; i++)
        if (g_array_index(rule->assignments, Assignment, i).id == id)
            return true;
    return false;
}

/* A capture with the name of one of our properties sets that property. */
static void assign_captures(Rule *rule, const TextPattern *pattern)
{
    for (guint i = 0; pattern && i < pattern->names->len; i++) {
        PropertyId id = property_named(pattern->names->pdata[i]);
        g_autofree char *variable = g_strdup_printf("${%s}", (char *)pattern->names->pdata[i]);
        if (id < PROPERTY_COUNT && !assigns(rule, id))
            assign(rule, id, variable);
    }
}

static void assign_all_captures(Rule *rule)
{
    assign_captures(rule, rule->item);
    for (guint i = 0; i < FIELD_COUNT + rule->when.tests->len; i++) {
        const GPtrArray *patterns = i < FIELD_COUNT
                                        ? rule->when.fields[i]
                                        : conditions_test(&rule->when, i - FIELD_COUNT)->values;
        for (guint j = 0; patterns && j < patterns->len; j++)
            assign_captures(rule, patterns->pdata[j]);
    }
}

static bool has_conditions(const Conditions *conditions)
{
    bool any = conditions->kinds != ANY_KIND || conditions->tests->len > 0;
    for (SubjectField field = 0; field < FIELD_COUNT; field++)
        any = any || conditions->fields[field];
    return any;
}

static void finish_rule(const RuleParser *parser, const yaml_node_t *node)
{
    Rule *rule = parser->rule;
    narrow_kinds(&rule->when);
    assign_all_captures(rule);
    bool has_x = assigns(rule, PROPERTY_X), has_y = assigns(rule, PROPERTY_Y);
    rule->makes_objects = has_x || has_y || rule->list || assigns(rule, PROPERTY_EDGE);
    if (!has_conditions(&rule->when))
        refuse(parser, node, "this rule does not say what it is about",
               "give it a condition, such as 'class', 'name', 'has' or 'tile_layer'");
    else if (rule->assignments->len == 0 && rule->origin != RULE_SIGN)
        refuse(parser, node, "this rule sets nothing", "say what it matches is, as in 'is: wall'");
    else if (rule->makes_objects &&
             !(assigns(rule, PROPERTY_IS) && ((has_x && has_y) || assigns(rule, PROPERTY_EDGE))))
        refuse(parser, node, "this rule adds an object, but does not say what and where",
               "give it 'is', and both 'x' and 'y'");
    if (rule->makes_objects)
        rule->when.kinds &= 1 << SUBJECT_MAP;
    if (!rule->when.kinds)
        refuse(parser, node, "nothing can meet all of this rule's conditions",
               "only an object has a 'name', and a rule with 'x' and 'y' is about a whole map");
}

static void check_distinct_keys(const RuleParser *parser, const yaml_node_t *table, size_t index)
{
    const yaml_node_t *key = document_key(parser->document, table, index);
    if (document_member(parser->document, table, document_text(key)) !=
        document_value(parser->document, table, index))
        refuse(parser, key, "a rule has this key twice", "start each rule with '- '");
}

void rules_parse(Document *document, const yaml_node_t *list, RuleOrigin origin, GPtrArray *rules)
{
    RuleParser parser = {.document = document};
    if (document_item_count(list) > RULES_MAX) {
        diag_error(document->diags, document_loc(document, list), "limit",
                   "this is past the rule count limit of %d", RULES_MAX);
        diag_help(document->diags, "let one rule match several names, with a list or a wildcard");
        return;
    }
    for (size_t i = 0; i < document_item_count(list) && parser.items < RULE_MAX_ITEMS; i++) {
        const yaml_node_t *node = document_item(document, list, i);
        if (!is_table(&parser, node, "a rule", "- {class: portal, is: warp}"))
            continue;
        size_t errors = document->diags->errors;
        parser.rule = rule_new(document_loc(document, node), origin);
        g_ptr_array_add(rules, parser.rule);
        for (size_t j = 0; j < document_count(node) && document->diags->errors == errors; j++) {
            check_distinct_keys(&parser, node, j);
            parse_pair(&parser, document_key(document, node, j), document_value(document, node, j));
        }
        if (document->diags->errors == errors)
            finish_rule(&parser, node);
    }
}
