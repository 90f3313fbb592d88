/* Puts the table together. A line of the settings' `properties`, `classes` or `layers` is a short
 * way to write a rule: "classes: {Portal: warp}" is "{class: Portal, is: warp}". */
#include "rule_table.h"

#include <string.h>

#include "presets.h"
#include "text.h"

typedef enum AliasKind {
    ALIAS_LAYER,
    ALIAS_PROPERTY,
    ALIAS_CLASS
} AliasKind;

typedef struct TableBuilder {
    RuleTable *table;
    GPtrArray *defaults; /* Rule */
    Diags *diags;
} TableBuilder;

static GPtrArray *plain_patterns(const char *first, const char *second)
{
    GPtrArray *patterns = g_ptr_array_new_with_free_func(text_pattern_free);
    g_ptr_array_add(patterns, text_pattern_plain(first));
    if (second)
        g_ptr_array_add(patterns, text_pattern_plain(second));
    return patterns;
}

const char *rule_first_property(const Rule *rule)
{
    if (rule->when.tests->len == 0)
        return "";
    return ((TextPattern *)conditions_test(&rule->when, 0)->names->pdata[0])->text;
}

/* The rule by which an engine's property, such as `collides`, has its meaning; or NULL. */
static const Rule *default_rule_for(const TableBuilder *builder, const char *property)
{
    for (guint i = 0; i < builder->defaults->len; i++)
        if (text_same(rule_first_property(builder->defaults->pdata[i]), property))
            return builder->defaults->pdata[i];
    return NULL;
}

static void add_assignment(Rule *rule, PropertyId id, const char *text)
{
    Assignment assignment = {id, g_intern_string(text)};
    g_array_append_val(rule->assignments, assignment);
}

static void refuse_alias(const TableBuilder *builder, const Alias *alias, AliasKind kind)
{
    static const char *const nouns[] = {[ALIAS_LAYER] = "property or class",
                                        [ALIAS_PROPERTY] = "property",
                                        [ALIAS_CLASS] = "class"};
    const char *names[PROPERTY_COUNT + CLASS_NONE + 1] = {0}, **end = names;
    for (PropertyId id = PROPERTY_LAYER; kind != ALIAS_CLASS && id < PROPERTY_COUNT; id++)
        *end++ = property_specs[id].name;
    for (ClassId i = 0; kind != ALIAS_PROPERTY && i < CLASS_NONE; i++)
        *end++ = class_specs[i].name;
    setting_choose((Setting){alias->ours, alias->loc}, nouns[kind], names, builder->diags);
}

/* False if `ours` is no property, of mapc's or of an engine's. */
static bool assign_property(const TableBuilder *builder, Rule *rule, const Alias *alias)
{
    const Rule *meaning = default_rule_for(builder, alias->ours);
    PropertyId id = property_named(alias->ours);
    g_autofree char *their_value = g_strdup_printf("${%s}", alias->theirs);
    if (meaning && (!alias->value || truth_of(alias->value) != TRUTH_FALSE))
        g_array_append_vals(rule->assignments, meaning->assignments->data,
                            meaning->assignments->len);
    else if (!meaning && id < PROPERTY_COUNT)
        add_assignment(rule, id, alias->value ? alias->value : their_value);
    return meaning || id < PROPERTY_COUNT;
}

static bool translate_property(const TableBuilder *builder, Rule *rule, const Alias *alias)
{
    PropertyTest has = {plain_patterns(alias->theirs, NULL), NULL};
    g_array_append_val(rule->when.tests, has);
    if (alias->value || default_rule_for(builder, alias->ours)) {
        Conditions is_false = conditions_new();
        PropertyTest test = {plain_patterns(alias->theirs, NULL), plain_patterns("false", "")};
        g_array_append_val(is_false.tests, test);
        g_array_append_val(rule->unless, is_false);
    }
    if (property_named(alias->theirs) < PROPERTY_COUNT)
        builder->table->hidden[property_named(alias->theirs)] = true;
    return text_same(alias->ours, "ignore") || assign_property(builder, rule, alias);
}

static bool translate_class(Rule *rule, const Alias *alias)
{
    ClassId ours = class_named(alias->ours);
    rule->when.fields[FIELD_CLASS] = plain_patterns(alias->theirs, NULL);
    /* It is the class that is ignored here, and not the object with its properties. */
    add_assignment(rule, PROPERTY_IS, ours == CLASS_IGNORE ? "scenery" : alias->ours);
    return ours != CLASS_NONE;
}

static bool translate_layer(const TableBuilder *builder, Rule *rule, const Alias *alias)
{
    rule->when.kinds = 1 << SUBJECT_TILE | 1 << SUBJECT_OBJECT;
    rule->when.fields[FIELD_TILE_LAYER] = plain_patterns(alias->theirs, NULL);
    rule->when.fields[FIELD_OBJECT_LAYER] = plain_patterns(alias->theirs, NULL);
    bool is_class = class_named(alias->ours) != CLASS_NONE;
    if (is_class)
        add_assignment(rule, PROPERTY_IS, alias->ours);
    return assign_property(builder, rule, alias) || is_class;
}

static void add_aliases(const TableBuilder *builder, const GArray *aliases, AliasKind kind)
{
    for (guint i = 0; i < aliases->len; i++) {
        const Alias *alias = &g_array_index(aliases, Alias, i);
        Rule *rule = rule_new(alias->loc, RULE_ALIAS);
        g_ptr_array_add(builder->table->rules, rule);
        /* Only the first of a name's lines can go unmatched, and none that ignores a name. */
        rule->matched =
            (i > 0 && alias[-1].theirs == alias->theirs) || text_same(alias->ours, "ignore");
        if (!(kind == ALIAS_LAYER   ? translate_layer(builder, rule, alias)
              : kind == ALIAS_CLASS ? translate_class(rule, alias)
                                    : translate_property(builder, rule, alias)))
            refuse_alias(builder, alias, kind);
    }
}

static bool is_renamed(const GArray *aliases, const char *name)
{
    for (guint i = 0; i < aliases->len; i++)
        if (text_same(g_array_index(aliases, Alias, i).theirs, name))
            return true;
    return false;
}

/* Puts the default rules first, but for those about a name that the settings take over. */
static void add_defaults(const TableBuilder *builder, const Settings *settings)
{
    while (builder->defaults->len > 0) {
        Rule *rule = g_ptr_array_steal_index(builder->defaults, builder->defaults->len - 1);
        const GPtrArray *classes = rule->when.fields[FIELD_CLASS];
        if (is_renamed(settings->properties, rule_first_property(rule)) ||
            (classes && is_renamed(settings->classes, ((TextPattern *)classes->pdata[0])->text)))
            rule_free(rule);
        else
            g_ptr_array_insert(builder->table->rules, 0, rule);
    }
}

static void add_rules(RuleList list, RuleOrigin origin, GPtrArray *rules, Diags *diags)
{
    if (!list.list)
        return;
    Document document = *list.document;
    document.diags = diags;
    rules_parse(&document, list.list, origin, rules);
}

static void add_default_preset(const EmbeddedFile *preset, GPtrArray *rules, Diags *diags)
{
    g_autoptr(Document) document = document_parse(preset->name, preset->bytes, diags);
    if (document)
        rules_parse(document, document_member(document, document_root(document), "read"),
                    RULE_DEFAULT, rules);
}

static void mention_variables(GHashTable *mentioned, const char *text)
{
    while (text && (text = strchr(text, '$'))) {
        const char *name = text_pattern_variable(&text);
        if (name)
            g_hash_table_add(mentioned, text_fold(name));
        else
            text++;
    }
}

static void mention_tests(RuleTable *table, const Conditions *conditions)
{
    for (guint i = 0; i < conditions->tests->len; i++) {
        const GPtrArray *names = conditions_test(conditions, i)->names;
        for (guint j = 0; j < names->len; j++) {
            TextPattern *name = names->pdata[j];
            if (name->regex)
                g_ptr_array_add(table->name_patterns, name);
            else
                g_hash_table_add(table->mentioned, text_fold(name->text));
        }
    }
}

static void mention_properties(RuleTable *table, const Rule *rule)
{
    GHashTable *mentioned = table->mentioned;
    mention_tests(table, &rule->when);
    for (guint i = 0; i < rule->unless->len; i++)
        mention_tests(table, &g_array_index(rule->unless, Conditions, i));
    for (guint i = 0; i < rule->assignments->len; i++)
        mention_variables(mentioned, g_array_index(rule->assignments, Assignment, i).text);
    for (guint i = 0; i < rule->to_object->len; i++) {
        const TextPair *wanted = &g_array_index(rule->to_object, TextPair, i);
        g_hash_table_add(mentioned, text_fold(wanted->key));
        g_ptr_array_add(table->landing_keys, (void *)wanted->key);
        mention_variables(mentioned, wanted->text);
    }
}

RuleTable *rule_table_new(const Settings *settings, Diags *diags)
{
    g_auto(Diags) own = {0};
    g_autoptr(RuleTable) table = g_new0(RuleTable, 1);
    table->rules = g_ptr_array_new_with_free_func(rule_free);
    table->mentioned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    table->name_patterns = g_ptr_array_new();
    table->landing_keys = g_ptr_array_new();
    g_autoptr(GPtrArray) defaults = g_ptr_array_new_with_free_func(rule_free);
    TableBuilder builder = {table, defaults, &own};

    for (const EmbeddedFile *file = default_presets; file->name; file++)
        add_default_preset(file, defaults, &own);
    add_rules(settings->preset_read, RULE_PRESET, table->rules, &own);
    add_aliases(&builder, settings->layers, ALIAS_LAYER);
    add_aliases(&builder, settings->properties, ALIAS_PROPERTY);
    add_aliases(&builder, settings->classes, ALIAS_CLASS);
    if (!settings->no_conventions)
        add_defaults(&builder, settings);
    add_rules(settings->read, RULE_SETTINGS, table->rules, &own);
    for (guint i = 0; i < table->rules->len; i++)
        mention_properties(table, table->rules->pdata[i]);
    g_ptr_array_add(table->landing_keys, NULL);
    diags_append(diags, &own);
    return own.errors ? NULL : g_steal_pointer(&table);
}

void rule_table_free(RuleTable *table)
{
    g_ptr_array_unref(table->rules);
    g_hash_table_unref(table->mentioned);
    g_ptr_array_unref(table->name_patterns);
    g_ptr_array_unref(table->landing_keys);
    g_free(table);
}

bool rule_table_knows(const RuleTable *table, const char *property)
{
    PropertyId id = property_named(property);
    if (id < PROPERTY_COUNT && !(property_specs[id].flags & PROPERTY_RULES_ONLY))
        return true;
    for (guint i = 0; i < table->name_patterns->len; i++)
        if (text_pattern_match(table->name_patterns->pdata[i], property, NULL))
            return true;
    g_autofree char *folded = text_fold(property);
    return g_hash_table_contains(table->mentioned, folded);
}

static void report_unmatched_alias(const Rule *rule, Diags *diags)
{
    const GPtrArray *classes = rule->when.fields[FIELD_CLASS];
    const GPtrArray *names = classes ? classes : rule->when.fields[FIELD_TILE_LAYER];
    diag_warning(diags, rule->loc, "unused-name", "nothing that the maps hold %s '%s'",
                 classes ? "has the class"
                 : names ? "is on a layer called"
                         : "has the property",
                 names ? ((TextPattern *)names->pdata[0])->text : rule_first_property(rule));
    diag_help(diags, "spell it as Tiled shows it, or remove this line");
}

void rule_table_report_unmatched(const RuleTable *table, Diags *diags)
{
    for (guint i = 0; i < table->rules->len; i++) {
        const Rule *rule = table->rules->pdata[i];
        if (rule->matched)
            continue;
        if (rule->origin == RULE_ALIAS) {
            report_unmatched_alias(rule, diags);
        } else if (rule->origin == RULE_SETTINGS) {
            diag_warning(diags, rule->loc, "unused-rule", "this rule matches nothing in the maps");
            diag_help(diags,
                      "'mapc why MAP:X,Y' shows the names that a cell's tiles and objects have");
        }
    }
}
