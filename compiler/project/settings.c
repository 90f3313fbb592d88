/* The keys of mapc.yaml. Names of rules, presets and findings are checked by those who use them. */
#include "settings.h"

#include <stddef.h>
#include <string.h>

#include "document.h"
#include "file.h"
#include "text.h"

/* One key and its value, on the way into `field`. */
typedef struct Entry {
    Document *document;
    SettingsFile *file;
    const char *what; /* The key, in quotes. */
    const yaml_node_t *value;
    void *field;
} Entry;

typedef void (*PairReader)(const Entry *table, const char *key, Loc loc, const yaml_node_t *value);

/* The position of a node's word among `choices`, or -1 after an error. */
static int choose(const Entry *entry, const yaml_node_t *node, const char *const *choices)
{
    const char *word = document_word(entry->document, node, entry->what);
    int index = word ? text_lookup(word, choices) : -1;
    if (word && index < 0) {
        diag_error(entry->document->diags, document_loc(entry->document, node), "bad-setting",
                   "%s cannot be '%s'", entry->what, word);
        diag_suggest(entry->document->diags, word, choices);
    }
    return index;
}

/* Calls `read` for each pair of a table, and reports keys that come twice. */
static void read_pairs(const Entry *table, PairReader read, const char *example)
{
    Document *document = table->document;
    if (table->value->type != YAML_MAPPING_NODE) {
        document_wrong_type(document, table->value, table->what, "a table of 'key: value' lines");
        diag_help(document->diags, "write lines such as '%s', with a space after the colon",
                  example);
        return;
    }
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const yaml_node_pair_t *pair = table->value->data.mapping.pairs.start;
         pair < table->value->data.mapping.pairs.top; pair++) {
        const yaml_node_t *node = document_node(document, pair->key);
        const char *key = document_word(document, node, "a key");
        if (!key)
            continue;
        Loc loc = document_loc(document, node);
        g_autofree char *folded = text_fold(key);
        int first = GPOINTER_TO_INT(g_hash_table_lookup(lines, folded));
        if (first) {
            diag_error(document->diags, loc, "duplicate-setting", "'%s' is set twice", key);
            diag_help(document->diags, "merge this with line %d", first);
        } else {
            g_hash_table_insert(lines, g_steal_pointer(&folded), GINT_TO_POINTER(loc.line));
            read(table, key, loc, document_node(document, pair->value));
        }
    }
}

static Setting word_at(const Entry *entry, const yaml_node_t *node)
{
    return (Setting){document_word(entry->document, node, entry->what),
                     document_loc(entry->document, node)};
}

static void read_word(const Entry *entry)
{
    *(Setting *)entry->field = word_at(entry, entry->value);
}

static void read_path(const Entry *entry)
{
    Setting path = word_at(entry, entry->value);
    if (path.value)
        path.value = file_resolve(entry->file->folder, path.value);
    *(Setting *)entry->field = path;
}

/* A list of one may be written without its brackets. */
static void append_words(const Entry *entry, GArray *words)
{
    const yaml_node_t *list = entry->value;
    bool listed = list->type == YAML_SEQUENCE_NODE;
    ptrdiff_t count = listed ? list->data.sequence.items.top - list->data.sequence.items.start : 1;
    for (ptrdiff_t i = 0; i < count; i++) {
        const yaml_node_t *item =
            listed ? document_node(entry->document, list->data.sequence.items.start[i]) : list;
        Setting word = word_at(entry, item);
        if (word.value)
            g_array_append_val(words, word);
    }
}

static void read_list(const Entry *entry)
{
    append_words(entry, *(GArray **)entry->field);
}

static void read_abilities(const Entry *entry)
{
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Setting));
    append_words(entry, words);
    for (guint i = 0; i < words->len; i++)
        settings_add_abilities(*(GPtrArray **)entry->field, g_array_index(words, Setting, i).value);
}

static void read_count(const Entry *entry)
{
    const char *word = document_word(entry->document, entry->value, entry->what);
    if (!word)
        return;
    size_t prefix = g_ascii_strncasecmp(word, "0x", 2) == 0 ? 2 : word[0] == '$';
    g_autoptr(GString) digits = g_string_new(word + prefix);
    g_string_replace(digits, "_", "", 0);
    guint64 count;
    if (g_ascii_string_to_unsigned(digits->str, prefix ? 16 : 10, 1, INT32_MAX, &count, NULL)) {
        *(int64_t *)entry->field = (int64_t)count;
        return;
    }
    document_wrong_type(entry->document, entry->value, entry->what,
                        "a whole number from 1 to 2147483647");
    diag_help(entry->document->diags, "write it like 96, 0x60 or 1_000_000");
}

static void read_push(const Entry *entry)
{
    static const char *const choices[] = {"follow", "obstacle", NULL};
    *(bool *)entry->field = choose(entry, entry->value, choices) == 1;
}

static bool is_on(const Entry *entry)
{
    static const char *const choices[] = {"true", "false", "yes", "no", "on", "off", NULL};
    return choose(entry, entry->value, choices) % 2 != 1;
}

static void read_is_on(const Entry *entry)
{
    *(bool *)entry->field = is_on(entry);
}

static void read_level(const Entry *entry)
{
    static const char *const choices[] = {"1", "2", NULL};
    *(int *)entry->field = choose(entry, entry->value, choices) + 1;
}

static void read_is_off(const Entry *entry)
{
    *(bool *)entry->field = !is_on(entry);
}

static void read_rules(const Entry *entry)
{
    Settings *settings = entry->field;
    RuleList *rules = entry->file->path ? &settings->read : &settings->preset_read;
    *rules = (RuleList){document_ref(entry->document), entry->value};
}

static void read_severity(const Entry *table, const char *key, Loc loc, const yaml_node_t *value)
{
    static const char *const levels[] = {"error", "warning", "note", "off", NULL};
    int level = choose(table, value, levels);
    if (level < 0)
        return;
    SeverityOverride severity = {key, g_intern_static_string(levels[level]), loc};
    g_array_append_val(*(GArray **)table->field, severity);
}

/* A key with a list gives an entry for each of its items. */
static void read_keyed(const Entry *table, const char *key, Loc loc G_GNUC_UNUSED,
                       const yaml_node_t *value)
{
    g_autofree char *what = g_strdup_printf("'%s'", key);
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Setting));
    append_words(&(Entry){table->document, table->file, what, value, NULL}, words);
    for (guint i = 0; i < words->len; i++)
        g_array_append_vals(*(GArray **)table->field,
                            &(KeyedSetting){key, g_array_index(words, Setting, i)}, 1);
}

static void read_derived(const Entry *entry)
{
    read_pairs(entry, read_keyed, "surf: hm_surf and soulbadge");
}

static void read_things(const Entry *entry)
{
    read_pairs(entry, read_keyed, "town:9,2: gate; when key");
}

static void read_severities(const Entry *entry)
{
    read_pairs(entry, read_severity, "pin: error");
}

static void read_title(const Entry *table, const char *key, Loc loc G_GNUC_UNUSED,
                       const yaml_node_t *value)
{
    MapTitle title = {key, word_at(table, value)};
    if (title.title.value)
        g_array_append_val(*(GArray **)table->field, title);
}

static void read_titles(const Entry *entry)
{
    read_pairs(entry, read_title, "map_07a: Antlion's Cave");
}

/* Where the pairs of `theirs: {ours: value}` go. */
typedef struct AliasTarget {
    GArray *aliases;
    const char *theirs;
} AliasTarget;

static void read_assignment(const Entry *table, const char *key, Loc loc, const yaml_node_t *value)
{
    const AliasTarget *target = table->field;
    Alias alias = {target->theirs, key, word_at(table, value).value, .loc = loc};
    if (alias.value)
        g_array_append_val(target->aliases, alias);
}

static void read_alias(const Entry *table, const char *key, Loc loc, const yaml_node_t *value)
{
    const Settings *settings = &table->file->settings;
    AliasTarget target = {*(GArray **)table->field, key};
    /* YAML's own aliases could otherwise multiply a small file into a vast table. */
    if (target.aliases->len + table->document->diags->errors > SETTINGS_MAX_ALIASES)
        return;

    g_autofree char *what = g_strdup_printf("'%s'", key);
    Entry entry = {table->document, table->file, what, value, &target};
    if (value->type == YAML_MAPPING_NODE && target.aliases != settings->classes) {
        read_pairs(&entry, read_assignment, "layer: 0");
    } else {
        Alias alias = {key, word_at(&entry, value).value, .loc = loc};
        if (target.aliases == settings->layers)
            alias.value = g_intern_static_string("true");
        if (alias.ours)
            g_array_append_val(target.aliases, alias);
    }
    if (target.aliases->len > SETTINGS_MAX_ALIASES) {
        diag_error(table->document->diags, loc, "limit", "%s is past the name count limit of %d",
                   table->what, SETTINGS_MAX_ALIASES);
        diag_help(table->document->diags, "list only the names that bear on movement");
    }
}

static void read_aliases(const Entry *entry)
{
    read_pairs(entry, read_alias, "their_name: our_name");
}

static const struct {
    const char *name;
    void (*read)(const Entry *entry);
    size_t offset;
} keys[] = {
    {"sources", read_list, offsetof(SettingsFile, sources)},
    {"exclude", read_list, offsetof(SettingsFile, excludes)},
    {"preset", read_word, offsetof(SettingsFile, settings.preset)},
    {"rules", read_word, offsetof(SettingsFile, settings.rules)},
    {"npc_rules", read_word, offsetof(SettingsFile, settings.npc_rules)},
    {"with", read_abilities, offsetof(SettingsFile, settings.abilities)},
    {"without", read_abilities, offsetof(SettingsFile, settings.without)},
    {"push", read_push, offsetof(SettingsFile, settings.push_is_obstacle)},
    {"map_tileset_size", read_count, offsetof(SettingsFile, settings.map_tileset_size)},
    {"conventions", read_is_off, offsetof(SettingsFile, settings.no_conventions)},
    {"read", read_rules, offsetof(SettingsFile, settings)},
    {"diagonals", read_is_on, offsetof(SettingsFile, settings.diagonals)},
    {"art", read_is_off, offsetof(SettingsFile, settings.no_art)},
    {"start", read_word, offsetof(SettingsFile, settings.start)},
    {"goal", read_word, offsetof(SettingsFile, settings.goal)},
    {"derived", read_derived, offsetof(SettingsFile, settings.derived)},
    {"things", read_things, offsetof(SettingsFile, settings.things)},
    {"fail_on", read_word, offsetof(SettingsFile, settings.fail_on)},
    {"budget", read_count, offsetof(SettingsFile, settings.budget)},
    {"baseline", read_path, offsetof(SettingsFile, settings.baseline)},
    {"title", read_word, offsetof(SettingsFile, settings.title)},
    {"upper_level", read_level, offsetof(SettingsFile, settings.upper_level)},
    {"titles", read_titles, offsetof(SettingsFile, settings.titles)},
    {"severity", read_severities, offsetof(SettingsFile, settings.severities)},
    {"properties", read_aliases, offsetof(SettingsFile, settings.properties)},
    {"classes", read_aliases, offsetof(SettingsFile, settings.classes)},
    {"layers", read_aliases, offsetof(SettingsFile, settings.layers)},
};

static void read_comma_list(const Entry *entry)
{
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Setting));
    g_autoptr(GString) list = g_string_new(NULL);
    append_words(entry, words);
    for (guint i = 0; i < words->len; i++)
        g_string_append_printf(list, "%s%s", i ? "," : "", g_array_index(words, Setting, i).value);
    *(Setting *)entry->field =
        (Setting){g_intern_string(list->str), document_loc(entry->document, entry->value)};
}

static void read_game_setting(Entry *entry, const SettingSpec *spec)
{
    static void (*const readers[])(const Entry *entry) = {
        [SETTING_WORD] = read_word, [SETTING_PATH] = read_path, [SETTING_LIST] = read_comma_list};
    Setting setting;
    entry->field = &setting;
    readers[spec->type](entry);
    settings_set(&entry->file->settings, spec->name, setting);
}

static void read_key(const Entry *table, const char *key, Loc loc, const yaml_node_t *value)
{
    const size_t own = G_N_ELEMENTS(keys);
    g_autoptr(GPtrArray) specs = game_table_settings(table->file->games);
    g_autofree const char **names = g_new0(const char *, own + specs->len + 1);
    for (size_t i = 0; i < own + specs->len; i++)
        names[i] = i < own ? keys[i].name : ((const SettingSpec *)specs->pdata[i - own])->name;
    int index = text_lookup(key, names);
    if (g_str_has_prefix(key, "x-")) /* A place for anchors. */
        return;
    if (index < 0) {
        diag_error(table->document->diags, loc, "unknown-setting", "there is no setting '%s'", key);
        diag_suggest(table->document->diags, key, names);
        return;
    }
    if (document_is_empty(value))
        return;
    g_autofree char *what = g_strdup_printf("'%s'", names[index]);
    Entry entry = {table->document, table->file, what, value, NULL};
    if ((size_t)index >= own) {
        read_game_setting(&entry, specs->pdata[index - own]);
        return;
    }
    entry.field = (char *)table->file + keys[index].offset;
    keys[index].read(&entry);
}

static void read_keys(SettingsFile *file, Document *document)
{
    const yaml_node_t *root = document ? document_root(document) : NULL;
    if (root && !document_is_empty(root))
        read_pairs(&(Entry){document, file, "a settings file", root, NULL}, read_key,
                   "sources: maps");
}

static const char *named_preset(Document *document)
{
    const yaml_node_t *root = document ? document_root(document) : NULL;
    for (size_t i = 0; root && root->type == YAML_MAPPING_NODE && i < document_count(root); i++)
        if (text_same(document_text(document_key(document, root, i)), "preset"))
            return document_text(document_value(document, root, i));
    return NULL;
}

/* A preset is a settings file that is built in. An unknown one is reported by the importer. */
static void read_preset(SettingsFile *file, const char *name, Diags *diags)
{
    for (GameTable game = file->games; name && *game; game++) {
        for (const EmbeddedFile *preset = (*game)->presets; preset && preset->name; preset++) {
            if (text_lookup(name, (const char *[]){file_stem(preset->name), NULL}) < 0)
                continue;
            g_autoptr(Document) document = document_parse(preset->name, preset->bytes, diags);
            read_keys(file, document);
        }
    }
}

SettingsFile *settings_read(const char *path, const char *preset, GameTable games, Diags *diags)
{
    SettingsFile *file = g_new0(SettingsFile, 1);
    file->games = games;
    file->sources = g_array_new(FALSE, FALSE, sizeof(Setting));
    file->excludes = g_array_new(FALSE, FALSE, sizeof(Setting));
    file->settings = (Settings){
        .abilities = g_ptr_array_new(),
        .without = g_ptr_array_new(),
        .properties = g_array_new(FALSE, FALSE, sizeof(Alias)),
        .classes = g_array_new(FALSE, FALSE, sizeof(Alias)),
        .layers = g_array_new(FALSE, FALSE, sizeof(Alias)),
        .titles = g_array_new(FALSE, FALSE, sizeof(MapTitle)),
        .derived = g_array_new(FALSE, FALSE, sizeof(KeyedSetting)),
        .things = g_array_new(FALSE, FALSE, sizeof(KeyedSetting)),
        .severities = g_array_new(FALSE, FALSE, sizeof(SeverityOverride)),
    };
    g_autoptr(Document) document = path ? document_load(path, diags) : NULL;
    read_preset(file, preset ? preset : named_preset(document), diags);
    file->path = g_intern_string(path);
    file->folder = path ? file_folder(path) : NULL;
    read_keys(file, document);
    return file;
}

int setting_choose(Setting setting, const char *what, const char *const *choices, Diags *diags)
{
    int index = setting.value ? text_lookup(setting.value, choices) : -1;
    if (setting.value && index < 0) {
        diag_error(diags, setting.loc, "bad-setting", "there is no %s called '%s'", what,
                   setting.value);
        diag_suggest(diags, setting.value, choices);
    }
    return index;
}

void settings_add_abilities(GPtrArray *abilities, const char *list)
{
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++) {
        const char *ability = g_intern_string(g_strstrip(*name));
        if (*ability && !g_ptr_array_find(abilities, ability, NULL))
            g_ptr_array_add(abilities, (void *)ability);
    }
}

Setting settings_get(const Settings *settings, const char *name)
{
    const Setting *setting =
        settings->game_settings ? g_hash_table_lookup(settings->game_settings, name) : NULL;
    return setting ? *setting : (Setting){0};
}

void settings_set(Settings *settings, const char *name, Setting value)
{
    if (!settings->game_settings)
        settings->game_settings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_hash_table_insert(settings->game_settings, (void *)name, g_memdup2(&value, sizeof value));
}

void settings_clear(Settings *settings)
{
    g_clear_pointer(&settings->game_settings, g_hash_table_unref);
    g_clear_pointer(&settings->abilities, g_ptr_array_unref);
    g_clear_pointer(&settings->preset_read.document, document_unref);
    g_clear_pointer(&settings->read.document, document_unref);
    g_clear_pointer(&settings->without, g_ptr_array_unref);
    g_clear_pointer(&settings->properties, g_array_unref);
    g_clear_pointer(&settings->classes, g_array_unref);
    g_clear_pointer(&settings->layers, g_array_unref);
    g_clear_pointer(&settings->titles, g_array_unref);
    g_clear_pointer(&settings->severities, g_array_unref);
    g_clear_pointer(&settings->derived, g_array_unref);
    g_clear_pointer(&settings->things, g_array_unref);
}

void settings_free(SettingsFile *file)
{
    settings_clear(&file->settings);
    g_array_unref(file->sources);
    g_array_unref(file->excludes);
    g_free(file);
}
