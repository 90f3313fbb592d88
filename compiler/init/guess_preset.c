/* Knows an engine by the conditions under `x-detect` in its preset, each of which something in the
 * maps must meet. */
#include "choices.h"
#include "draft_trial.h"
#include "rule_match.h"

static void match_samples(const Survey *survey, const RuleTable *table, Diags *diags)
{
    for (guint i = 0; i < survey->samples->len; i++) {
        const Sample *sample = survey_sample(survey, i);
        g_auto(RuleScope) scope = rule_scope_new(table, "", sample->layer, diags);
        Values values;
        if (scope.rules->len > 0)
            rules_apply(&scope, &(Subject){sample->kind, sample->traits, sample_name(sample), NULL},
                        &values);
    }
}

static bool preset_fits(const Survey *survey, const EmbeddedFile *preset)
{
    g_auto(Diags) diags = {0};
    g_autoptr(Document) document = document_parse(preset->name, preset->bytes, &diags);
    const yaml_node_t *root = document ? document_root(document) : NULL;
    const yaml_node_t *signs = root ? document_member(document, root, "x-detect") : NULL;
    if (!signs)
        return false;
    g_autoptr(GPtrArray) rules = g_ptr_array_new_with_free_func(rule_free);
    rules_parse(document, signs, RULE_SIGN, rules);
    match_samples(survey, &(RuleTable){.rules = rules}, &diags);
    for (guint i = 0; i < rules->len; i++)
        if (!((Rule *)rules->pdata[i])->matched)
            return false;
    return true;
}

bool guess_preset(Draft *draft)
{
    g_auto(Choices) presets = choices_of_presets(draft->survey->games);
    for (size_t i = 0; i < presets.count && !draft->preset; i++)
        if (preset_fits(draft->survey, presets.items[i]))
            draft->preset = g_intern_string(presets.names[i]);
    if (!draft->preset)
        return false;
    /* An engine's kin may share its layers, and yet land their doors in another way. */
    g_auto(DraftTrial) trial = draft_try(draft, NULL);
    if (2 * trial.doors.on_floor < trial.doors.found)
        draft->preset = NULL;
    return draft->preset;
}
