/* The report as SARIF 2.1.0, which code hosts show beside the lines of a change. */
#include "json_out.h"
#include "report.h"

static json_t *tool_json(const char *version)
{
    json_t *rules = json_array();
    for (FindingCode code = 0; code < FINDING_CODE_COUNT; code++)
        json_array_append_new(rules, json_pack("{ss s{ss} s{ss}}", "id", finding_codes[code],
                                               "shortDescription", "text", finding_summary(code),
                                               "defaultConfiguration", "level",
                                               severity_name(finding_severity(code))));
    return json_pack("{s{ss ss so}}", "driver", "name", "mapc", "version", version, "rules", rules);
}

static json_t *location_json(const MpMap *map, Loc loc)
{
    g_autofree char *path = g_uri_escape_string(loc.file, "/", FALSE);
    g_autofree char *uri = g_strconcat(g_path_is_absolute(path) ? "file://" : "", path, NULL);
    json_t *physical = json_pack("{s{ss}}", "artifactLocation", "uri", uri);
    if (loc.line > 0)
        json_object_set_new(physical, "region", json_pack("{si}", "startLine", loc.line));
    return json_pack("{so s[{so ss}]}", "physicalLocation", physical, "logicalLocations", "name",
                     json_text(map->name), "kind", "resource");
}

/* SARIF reads brackets as links, and braces as placeholders. */
static json_t *message_json(const MpMap *map, const Finding *finding)
{
    g_autoptr(GString) text = g_string_new(NULL);
    emit_finding_sentence(text, map, finding);
    if (finding->fix.text || finding->help)
        g_string_append_printf(text, "\n%s: %s", finding->fix.text ? "Fix" : "Help",
                               finding->fix.text ? finding->fix.text : finding->help);
    static const char *const escapes[][2] = {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        g_string_replace(text, escapes[i][0], escapes[i][1], 0);
    return json_pack("{so}", "text", json_text(text->str));
}

static json_t *result_json(const MpMap *map, const Finding *finding)
{
    g_autofree char *key = finding_key(finding, map);
    return json_pack("{ss si ss so s[o] s{so}}", "ruleId", finding_codes[finding->code],
                     "ruleIndex", finding->code, "level", severity_name(finding->severity),
                     "message", message_json(map, finding), "locations",
                     location_json(map, finding->loc), "partialFingerprints", "place/v1",
                     json_text(key));
}

void emit_report_sarif(GString *out, const EmitInput *input, const char *version)
{
    g_string_append(out, "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", "
                         "\"version\": \"2.1.0\", \"runs\": [{\"tool\": ");
    json_append_new(out, tool_json(version));
    g_string_append(out, ", \"results\": [");
    g_autoptr(GPtrArray) findings = report_worst_first(input->report);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        MpMap map = mp_map(input->pack, finding->map);
        json_append_item(out, result_json(&map, finding));
    }
    g_string_append(out, "\n]}]}\n");
}
