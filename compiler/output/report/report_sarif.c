/* The report as SARIF 2.1.0, which code hosts show beside the lines of a change. It keeps to what
 * GitHub asks for: every result has a file, named from the repository's root, and every rule has
 * its descriptions and help. */
#include "file.h"
#include "json_out.h"
#include "messages.h"
#include "portable_path.h"
#include "report.h"

enum {
    MOST_RESULTS = 25000 /* GitHub refuses a file with more. */
};

typedef struct Sarif {
    GString *out;
    const char *root; /* The folder that URIs start from. */
    GPtrArray *codes; /* Of the rules so far. */
    json_t *rules;
    json_t *notifications; /* About the run itself. */
} Sarif;

static Sarif sarif_begin(GString *out, const char *root)
{
    g_string_append(out, "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", "
                         "\"version\": \"2.1.0\", \"runs\": [{\"results\": [");
    return (Sarif){out, root, g_ptr_array_new(), json_array(), json_array()};
}

static void sarif_end(Sarif *sarif, const char *version, bool successful)
{
    g_string_append(sarif->out, "\n], \"tool\": ");
    json_append_new(sarif->out, json_pack("{s{ss ss so}}", "driver", "name", "mapc", "version",
                                          version, "rules", sarif->rules));
    g_string_append(sarif->out, ",\n\"invocations\": ");
    json_append_new(sarif->out, json_pack("[{sb so}]", "executionSuccessful", successful,
                                          "toolExecutionNotifications", sarif->notifications));
    g_string_append(sarif->out, "}]}\n");
    g_ptr_array_unref(sarif->codes);
}

static json_t *rule_json(const char *code, Severity usual)
{
    MessageHelp help = message_help(code);
    g_autofree char *text = g_strdup_printf("%s %s", help.meaning, help.remedy);
    return json_pack("{ss s{ss} s{ss} s{ss ss} s{ss}}", "id", code, "shortDescription", "text",
                     help.meaning, "fullDescription", "text", help.meaning, "help", "text", text,
                     "markdown", text, "defaultConfiguration", "level", severity_name(usual));
}

static guint rule_index(Sarif *sarif, const char *code, Severity usual)
{
    guint index = sarif->codes->len;
    if (!g_ptr_array_find_with_equal_func(sarif->codes, code, g_str_equal, &index)) {
        g_ptr_array_add(sarif->codes, (void *)code);
        json_array_append_new(sarif->rules, rule_json(code, usual));
    }
    return index;
}

static json_t *location_json(const Sarif *sarif, Loc loc, const char *map)
{
    g_autofree char *path = file_relative(sarif->root, loc.file);
    g_autofree char *uri = g_uri_escape_string(path, "/", FALSE);
    json_t *physical = json_pack("{s{ss} s{si}}", "artifactLocation", "uri", uri, "region",
                                 "startLine", MAX(loc.line, 1));
    json_t *logical =
        map ? json_pack("[{so ss}]", "name", json_text(map), "kind", "resource") : NULL;
    return json_pack("{so so*}", "physicalLocation", physical, "logicalLocations", logical);
}

/* SARIF reads brackets as links, and braces as placeholders. */
static json_t *message_json(const Sarif *sarif, const char *sentence, const char *label,
                            const char *remedy)
{
    static const char *const escapes[][2] = {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}};
    g_autoptr(GString) text = g_string_new(sentence);
    if (remedy)
        g_string_append_printf(text, "\n%s: %s", label, remedy);
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        g_string_replace(text, escapes[i][0], escapes[i][1], 0);
    return json_pack("{so}", "text", portable_message(sarif->root, text->str));
}

static json_t *result_json(Sarif *sarif, const char *code, Severity severity, Severity usual,
                           json_t *message, json_t *location)
{
    return json_pack("{ss si ss so s[o]}", "ruleId", code, "ruleIndex",
                     rule_index(sarif, code, usual), "level", severity_name(severity), "message",
                     message, "locations", location);
}

static void append_finding(Sarif *sarif, const EmitInput *input, const Finding *finding)
{
    MpMap map = finding_map(finding, input->pack);
    g_autoptr(GString) sentence = g_string_new(NULL);
    emit_finding_sentence(sentence, &map, finding);
    json_t *message = finding->fix.text
                          ? message_json(sarif, sentence->str, "Fix", finding->fix.text)
                          : message_json(sarif, sentence->str, "Help", finding->help);
    Loc loc = finding->loc.file ? finding->loc : input->report->home;
    Severity usual =
        finding->code == FINDING_INPUT ? finding->severity : finding_severity(finding->code);
    json_t *result = result_json(sarif, finding->name, finding->severity, usual, message,
                                 location_json(sarif, loc, map.name));
    g_autofree char *key = finding_key(finding, &map);
    json_object_set_new(result, "partialFingerprints",
                        json_pack("{so}", "place/v1", portable_message(sarif->root, key)));
    json_append_item(sarif->out, result);
}

static void notify(Sarif *sarif, Severity severity, json_t *message)
{
    json_array_append_new(
        sarif->notifications,
        json_pack("{ss so}", "level", severity_name(severity), "message", message));
}

/* The root of the repository that holds `file`; outside any, `base`. */
static const char *root_for(const char *file, const char *base)
{
    const char *root = file_repository_root(file_folder(file));
    return root ? root : base;
}

void emit_report_sarif(GString *out, const EmitInput *input, const char *version)
{
    Sarif sarif = sarif_begin(out, root_for(input->report->home.file, input->report->base_folder));
    g_autoptr(GPtrArray) findings = report_worst_first(input->report);
    for (guint i = 0; i < MIN(findings->len, MOST_RESULTS); i++)
        append_finding(&sarif, input, findings->pdata[i]);
    if (findings->len > MOST_RESULTS) {
        g_autofree char *cut =
            g_strdup_printf("these are the worst %d of %u findings", MOST_RESULTS, findings->len);
        notify(&sarif, SEVERITY_WARNING,
               message_json(&sarif, cut, "Help", "--format json lists all"));
    }
    sarif_end(&sarif, version, true);
}

void emit_failure_sarif(GString *out, const Diags *diags, const char *version)
{
    const char *file = NULL;
    for (size_t i = 0; i < diags->count && !file; i++)
        file = diags->items[i].loc.file;
    Sarif sarif = sarif_begin(out, file ? root_for(file, portable_base(file_folder(file))) : ".");
    for (size_t i = 0; i < MIN(diags->count, MOST_RESULTS); i++) {
        const Diag *error = &diags->items[i];
        if (error->severity != SEVERITY_ERROR)
            continue;
        json_t *message = message_json(&sarif, error->message, "Help", error->help);
        notify(&sarif, SEVERITY_ERROR, message);
        if (error->loc.file)
            json_append_item(out, result_json(&sarif, error->code, SEVERITY_ERROR, SEVERITY_ERROR,
                                              json_incref(message),
                                              location_json(&sarif, error->loc, NULL)));
    }
    sarif_end(&sarif, version, false);
}
