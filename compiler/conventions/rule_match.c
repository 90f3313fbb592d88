/* Tests a rule's conditions, and fills in its variables. */
#include "rule_match.h"

#include <string.h>

#include "text.h"

/* One rule against one subject. */
typedef struct Match {
    const RuleScope *scope;
    const Subject *subject;
    const Rule *rule;
    Rank rank;
    Captures captures;
    size_t name_captures;          /* The first so many come from names and classes. */
    const TiledProperty *captured; /* The property that the rest come from. */
} Match;

/* A member of a property of type class, as "physics.solid", answers to its own name too. */
static bool names_property(const TextPattern *pattern, const char *name)
{
    const char *dot = strrchr(name, '.');
    return text_pattern_match(pattern, name, NULL) ||
           (dot && text_pattern_match(pattern, dot + 1, NULL));
}

static const TiledProperty *find_in(const TiledTraits *traits, const TextPattern *name)
{
    for (size_t origin = TILED_ORIGINS; traits && origin-- > 0;)
        for (size_t i = traits->from[origin].count; i-- > 0;)
            if (names_property(name, traits->from[origin].items[i].name))
                return &traits->from[origin].items[i];
    return NULL;
}

/* Looks on the subject, then on a shape's tile or on the layer. Raises `*rank` to suit. */
static const TiledProperty *find_property(const Match *match, const TextPattern *name, Rank *rank)
{
    const Subject *subject = match->subject;
    const TiledProperty *found = find_in(subject->traits, name);
    if (!found && subject->kind == SUBJECT_SHAPE)
        found = find_in(&subject->tile->tile->traits, name);
    if (found) {
        *rank = RANK_OWN;
    } else if (match->scope->layer) {
        found = find_in(&match->scope->layer->traits, name);
        *rank = found ? MAX(*rank, RANK_LAYER_PROPERTY) : *rank;
    }
    return found;
}

static bool any_matches(const GPtrArray *patterns, const char *text, Captures *captures)
{
    for (guint i = 0; patterns && text && i < patterns->len; i++)
        if (text_pattern_match(patterns->pdata[i], text, captures))
            return true;
    return false;
}

static bool layer_matches(const RuleScope *scope, const Conditions *conditions, Captures *captures)
{
    GPtrArray *const *fields = conditions->fields;
    if (!fields[FIELD_TILE_LAYER] && !fields[FIELD_OBJECT_LAYER])
        return true;
    if (!scope->layer)
        return false;
    const GPtrArray *patterns =
        fields[scope->layer->kind == TILED_TILE_LAYER ? FIELD_TILE_LAYER : FIELD_OBJECT_LAYER];
    const char *class_name = scope->layer->traits.class_name;
    return any_matches(patterns, scope->layer_name, captures) ||
           (*class_name && any_matches(patterns, class_name, captures));
}

static bool scope_matches(const RuleScope *scope, const Conditions *conditions, Captures *captures)
{
    const GPtrArray *maps = conditions->fields[FIELD_MAP];
    return (!maps || any_matches(maps, scope->map_name, captures)) &&
           layer_matches(scope, conditions, captures);
}

static bool fields_match(Match *match, const Conditions *conditions)
{
    const Subject *subject = match->subject;
    const TiledTileRef *tile = subject->tile && subject->tile->tileset ? subject->tile : NULL;
    char id[16] = "";
    if (tile && conditions->fields[FIELD_TILE])
        g_snprintf(id, sizeof id, "%u", tile->id);
    const char *texts[FIELD_COUNT] = {
        [FIELD_CLASS] = subject->traits ? subject->traits->class_name : NULL,
        [FIELD_NAME] = subject->name,
        [FIELD_TILESET] = tile ? tile->tileset->name : NULL,
        [FIELD_TILE] = tile ? id : NULL,
    };
    for (SubjectField field = FIELD_CLASS; field < FIELD_COUNT; field++) {
        if (!conditions->fields[field])
            continue;
        if (!any_matches(conditions->fields[field], texts[field], &match->captures))
            return false;
        match->rank = RANK_OWN;
    }
    return true;
}

static void warn_of_unclear_truth(const Match *match, const TiledProperty *property)
{
    Diags *diags = match->scope->diags;
    diag_warning(diags, property->loc, "unclear-property",
                 "'%s' is '%s', which is not true or false, so it makes no wall", property->name,
                 property->value);
    diag_help(diags, "make it true; or put 'properties: {%s: {layer: 0}}' in mapc.yaml",
              property->name);
}

static bool value_matches(Match *match, const TextPattern *pattern, const TiledProperty *property)
{
    double wanted, number;
    if (pattern->regex) {
        size_t before = match->captures.count;
        bool matches = text_pattern_match(pattern, property->value, &match->captures);
        match->captured = match->captures.count > before ? property : match->captured;
        return matches;
    }
    bool wants_true = text_same(pattern->text, "true");
    if (wants_true || text_same(pattern->text, "false")) {
        TextTruth truth = truth_of(property->value);
        if (truth == TRUTH_UNCLEAR && wants_true && *property->value &&
            match->rule->origin == RULE_DEFAULT && match->rule->about)
            warn_of_unclear_truth(match, property);
        return truth == (wants_true ? TRUTH_TRUE : TRUTH_FALSE);
    }
    if (tiled_parse_number(pattern->text, &wanted) && tiled_parse_number(property->value, &number))
        return wanted == number;
    return text_same(pattern->text, property->value);
}

static bool test_holds(Match *match, const PropertyTest *test)
{
    for (guint i = 0; i < test->names->len; i++) {
        const TiledProperty *property = find_property(match, test->names->pdata[i], &match->rank);
        /* Every object of a class has its empty fields, without anyone meaning them. */
        if (property && !test->values && (*property->value || !property->is_default))
            return true;
        for (guint j = 0; property && test->values && j < test->values->len; j++)
            if (value_matches(match, test->values->pdata[j], property))
                return true;
    }
    return false;
}

static bool conditions_hold(Match *match, const Conditions *conditions)
{
    match->captures.count = 0;
    match->captured = NULL;
    match->rank = match->scope->layer ? RANK_LAYER_NAME : RANK_OWN;
    if (!(conditions->kinds >> match->subject->kind & 1) || !fields_match(match, conditions) ||
        !scope_matches(match->scope, conditions, &match->captures))
        return false;
    match->name_captures = match->captures.count;
    for (guint i = 0; i < conditions->tests->len; i++)
        if (!test_holds(match, conditions_test(conditions, i)))
            return false;
    return true;
}

static bool rule_holds(Match *match, Rule *rule)
{
    match->rule = rule;
    if (!conditions_hold(match, &rule->when))
        return false;
    for (guint i = 0; i < rule->unless->len; i++) {
        Match other = {.scope = match->scope, .subject = match->subject, .rule = rule};
        /* A renaming has found its name, even where that is false. */
        if (rule->origin == RULE_ALIAS)
            g_atomic_int_set(&rule->matched, TRUE);
        if (conditions_hold(&other, &g_array_index(rule->unless, Conditions, i)))
            return false;
    }
    if (!g_atomic_int_get(&rule->matched))
        g_atomic_int_set(&rule->matched, TRUE);
    if (match->scope->trace)
        g_ptr_array_add(match->scope->trace, rule);
    return true;
}

static const char *own_name(const Match *match, const char *variable)
{
    const Subject *subject = match->subject;
    if (strcmp(variable, "name") == 0)
        return subject->kind == SUBJECT_TILE ? match->scope->layer_name : subject->name;
    if (strcmp(variable, "class") == 0)
        return subject->traits ? subject->traits->class_name : NULL;
    if (strcmp(variable, "layer_name") == 0)
        return match->scope->layer_name;
    return strcmp(variable, "map_name") == 0 ? match->scope->map_name : NULL;
}

static void take_origin(Value *value, const TiledProperty *property)
{
    value->name = property->name;
    value->loc = property->loc;
    value->is_object = property->is_object;
    value->is_default = property->is_default;
}

/* A capture, else a name of the subject's, else one of its properties; or NULL. */
static const char *look_up(const Match *match, const char *variable, Value *value)
{
    for (size_t i = match->captures.count; i-- > 0;) {
        if (match->captures.items[i].name != variable)
            continue;
        value->is_name = i < match->name_captures;
        if (!value->is_name && match->captured)
            take_origin(value, match->captured);
        return match->captures.items[i].text;
    }
    const char *name = own_name(match, variable);
    if (name && *name && match->rule->origin != RULE_ALIAS) {
        value->is_name = true;
        return name;
    }
    const TiledProperty *property =
        find_property(match, &(TextPattern){.text = variable}, &value->rank);
    if (property)
        take_origin(value, property);
    return property ? property->value : NULL;
}

/* The text with its variables filled in; "" if one of them has no value. */
static const char *fill_in(const Match *match, const char *text, Value *value)
{
    if (!strchr(text, '$'))
        return text;
    g_autoptr(GString) out = g_string_new(NULL);
    while (*text) {
        const char *variable = text_pattern_variable(&text);
        const char *part = variable ? look_up(match, variable, value) : NULL;
        if (variable && !part)
            return "";
        if (variable)
            g_string_append(out, part);
        else
            g_string_append_c(out, *text++);
        if (!variable && text[-1] == '$' && *text == '$')
            text++;
    }
    for (guint i = 0; i < match->rule->words->len; i++) {
        const TextPair *word = &g_array_index(match->rule->words, TextPair, i);
        if (text_same(word->key, out->str))
            return word->text;
    }
    return g_intern_string(out->str);
}

/* A rule that reads the game's own `door` shows that it is not our `door`. */
static void forget_own_meaning(Values *values, const char *property)
{
    PropertyId id = property_named(property);
    if (id < PROPERTY_COUNT && !values->at[id].rule)
        values->at[id] = (Value){0};
}

static void assign(const Match *match, const Assignment *assignment, Values *values)
{
    const Rule *rule = match->rule;
    Value value = {.loc = rule->loc, .rule = rule, .rank = match->rank};
    value.text = assignment->text ? fill_in(match, assignment->text, &value) : NULL;
    if (value.name && rule->origin != RULE_ALIAS)
        forget_own_meaning(values, value.name);

    Value *slot = &values->at[assignment->id];
    bool is_missing = value.text && !*value.text;
    bool ignores = assignment->id == PROPERTY_IS && value.text && text_same(value.text, "ignore");
    /* A renaming has no more say than the name that it stands for. */
    bool outranked = rule->origin == RULE_ALIAS && slot->rank > value.rank && !ignores;
    if (slot->text && (is_missing || outranked))
        return;
    *slot = value;
    if (assignment->id == PROPERTY_TO)
        values->to_rule = NULL;
    /* Saying what the cell is overrules all that was said of it before. */
    ClassId is = assignment->id == PROPERTY_IS && value.text ? class_named(value.text) : CLASS_NONE;
    if (is == CLASS_WALL || is == CLASS_FLOOR) {
        values->at[PROPERTY_SOLID] = values->at[PROPERTY_WALKABLE] = (Value){0};
        values->at[PROPERTY_LAYER] = value;
    }
}

static void apply_rule(const Match *match, Values *values)
{
    const Rule *rule = match->rule;
    for (guint i = 0; i < rule->assignments->len; i++)
        assign(match, &g_array_index(rule->assignments, Assignment, i), values);
    if (rule->to_object->len == 0)
        return;
    values->to_rule = rule;
    values->to_object.count = MIN(rule->to_object->len, PATTERN_MAX_CAPTURES);
    for (size_t i = 0; i < values->to_object.count; i++) {
        const TextPair *wanted = &g_array_index(rule->to_object, TextPair, i);
        values->to_object.items[i] =
            (Capture){wanted->key, fill_in(match, wanted->text, &(Value){0})};
    }
}

/* An empty value, or a class's unticked box on an object, leaves what its layer says standing. */
static bool yields_to_layer(PropertyId id, const TiledProperty *property)
{
    return !*property->value || (property->is_default && property_specs[id].owner != OWNER_CELL &&
                                 strcmp(property->value, "false") == 0);
}

static void read_own_names(const RuleTable *table, const TiledTraits *traits, Rank rank,
                           Values *values)
{
    for (int origin = 0; traits && origin < TILED_ORIGINS; origin++) {
        for (size_t i = 0; i < traits->from[origin].count; i++) {
            const TiledProperty *property = &traits->from[origin].items[i];
            PropertyId id = property_named(property->name);
            if (id == PROPERTY_COUNT || table->hidden[id] ||
                (property_specs[id].flags & PROPERTY_RULES_ONLY))
                continue;
            Value *slot = &values->at[id];
            if (slot->text && slot->rank < rank && yields_to_layer(id, property))
                continue;
            *slot = (Value){.text = property->value, .rank = rank};
            take_origin(slot, property);
        }
    }
}

static void clear_values(Values *values)
{
    memset(values->at, 0, sizeof values->at);
    values->to_rule = NULL;
}

void rules_apply(const RuleScope *scope, const Subject *subject, Values *values)
{
    clear_values(values);
    if (scope->layer && subject->traits)
        read_own_names(scope->table, &scope->layer->traits, RANK_LAYER_PROPERTY, values);
    read_own_names(scope->table, subject->traits, RANK_OWN, values);
    const char *class_name = subject->traits ? subject->traits->class_name : "";
    ClassId own = class_named(class_name);
    if (own != CLASS_NONE && !class_has(own, CLASS_RULES_ONLY))
        values->at[PROPERTY_IS] = (Value){.text = class_name, .rank = RANK_OWN};

    Match match;
    match.scope = scope;
    match.subject = subject;
    for (guint i = 0; i < scope->rules->len; i++) {
        Rule *rule = scope->rules->pdata[i];
        if (!rule->makes_objects && rule_holds(&match, rule))
            apply_rule(&match, values);
    }
}

static void add_each_item(Match *match, AddObject add, void *context)
{
    const Rule *rule = match->rule;
    Diags *diags = match->scope->diags;
    const TiledProperty *list = find_in(match->subject->traits, &(TextPattern){.text = rule->list});
    const char *rest = list->value;
    size_t shared = match->captures.count;
    match->captured = list;
    for (Values values; !diags->errors && text_pattern_next(rule->item, &rest, &match->captures);
         match->captures.count = shared) {
        clear_values(&values);
        apply_rule(match, &values);
        add(context, &values, list->loc);
    }
    if (*rest && !diags->errors) {
        diag_skipped(diags, list->loc, "unread-value", SKIPPED_OBJECT,
                     "from '%.40s' on, '%s' is not a list of '%s'", rest, list->name,
                     rule->item->text);
        diag_help(diags, "correct the list, or the pattern at %s:%d", rule->loc.file,
                  rule->loc.line);
    }
}

void rules_add_objects(const RuleScope *scope, const TiledTraits *map, AddObject add, void *context)
{
    Match match = {.scope = scope, .subject = &(Subject){.kind = SUBJECT_MAP, .traits = map}};
    for (guint i = 0; i < scope->rules->len; i++) {
        Rule *rule = scope->rules->pdata[i];
        if (!rule->makes_objects || !rule_holds(&match, rule))
            continue;
        if (rule->list) {
            add_each_item(&match, add, context);
            continue;
        }
        Values values;
        clear_values(&values);
        apply_rule(&match, &values);
        const Value *target = &values.at[PROPERTY_TO_MAP];
        add(context, &values,
            match.captured ? match.captured->loc
            : target->name ? target->loc
                           : rule->loc);
    }
}

/* A rule about empty squares that names no layer is about those of all layers together. */
static bool is_in_scope(const RuleScope *scope, const Conditions *when)
{
    if (when->kinds == 1 << SUBJECT_NO_TILE && scope->layer && !when->fields[FIELD_TILE_LAYER])
        return false;
    return scope_matches(scope, when, NULL);
}

static bool asks_for_tile(const Conditions *conditions)
{
    return conditions->fields[FIELD_TILE] || conditions->fields[FIELD_TILESET];
}

RuleScope rule_scope_new(const RuleTable *table, const char *map_name, const TiledLayer *layer,
                         Diags *diags)
{
    g_autofree char *name = layer ? g_strstrip(g_strdup(layer->name)) : NULL;
    RuleScope scope = {.table = table,
                       .map_name = map_name,
                       .layer = layer,
                       .layer_name = g_intern_string(name),
                       .rules = g_ptr_array_new(),
                       .diags = diags};
    for (guint i = 0; i < table->rules->len; i++) {
        Rule *rule = table->rules->pdata[i];
        if (!is_in_scope(&scope, &rule->when))
            continue;
        g_ptr_array_add(scope.rules, rule);
        scope.tells_tiles_apart |= asks_for_tile(&rule->when);
        for (guint j = 0; j < rule->unless->len; j++)
            scope.tells_tiles_apart |= asks_for_tile(&g_array_index(rule->unless, Conditions, j));
    }
    return scope;
}

void rule_scope_clear(RuleScope *scope)
{
    g_ptr_array_unref(scope->rules);
}

bool rule_scope_covers(const RuleScope *scope, SubjectKind kind)
{
    for (guint i = 0; i < scope->rules->len; i++)
        if (((Rule *)scope->rules->pdata[i])->when.kinds >> kind & 1)
            return true;
    return false;
}
