/* Compares findings by their keys, which no edit elsewhere changes. One that has only changed its
 * wording or severity is told again, and is not said to have gone. */
#include "news.h"

#include "report.h"
#include "text.h"

enum {
    MOST_IN_FULL = 5,
    MOST_LISTED = 40
};

typedef struct Told {
    char *key, *line;
} Told;

static void clear_told(void *item)
{
    Told *told = item;
    g_free(told->key);
    g_free(told->line);
}

static GArray *describe(const MpPack *pack, const GPtrArray *findings)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Told));
    g_array_set_clear_func(list, clear_told);
    g_autoptr(GString) sentence = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        MpMap map = finding_map(finding, pack);
        emit_finding_sentence(g_string_truncate(sentence, 0), &map, finding);
        Told told = {finding_key(finding, &map),
                     g_strdup_printf("%s: %s [%s]", severity_name(finding->severity), sentence->str,
                                     finding->name)};
        g_array_append_val(list, told);
    }
    return list;
}

static GHashTable *lines_of(const GArray *list)
{
    GHashTable *lines = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < list->len; i++)
        g_hash_table_add(lines, g_array_index(list, Told, i).line);
    return lines;
}

static void tell_rest(GString *out, guint count, const char *what)
{
    if (count > MOST_LISTED)
        g_string_append_printf(out, "  and %u more %s\n", count - MOST_LISTED, what);
}

static void tell_gone(GString *out, const GArray *before, const GArray *now, GHashTable *retold)
{
    g_autoptr(GHashTable) lines = lines_of(now);
    guint count = 0;
    for (guint i = 0; i < before->len; i++) {
        const Told *told = &g_array_index(before, Told, i);
        if (g_hash_table_contains(lines, told->line) || g_hash_table_contains(retold, told->key) ||
            count++ >= MOST_LISTED)
            continue;
        text_append_printable(g_string_append(out, "gone: "), told->line);
        g_string_append_c(out, '\n');
    }
    tell_rest(out, count, "gone");
}

void news_tell(News *news, GString *out, const EmitInput *input, bool colour)
{
    g_autoptr(GPtrArray) findings = report_worst_first(input->report);
    g_autoptr(GArray) before = news->told;
    news->told = describe(input->pack, findings);
    if (!before) {
        emit_report_text(out, input, (ReportStyle){.colour = colour});
        return;
    }

    g_autoptr(GHashTable) known = lines_of(before);
    g_autoptr(GHashTable) came = g_hash_table_new(g_str_hash, g_str_equal);
    size_t start = out->len;
    guint count = 0;
    for (guint i = 0; i < findings->len; i++) {
        const Told *told = &g_array_index(news->told, Told, i);
        if (g_hash_table_contains(known, told->line))
            continue;
        g_hash_table_add(came, told->key);
        if (count++ < MOST_LISTED)
            emit_finding_text(out, input->pack, findings->pdata[i], count <= MOST_IN_FULL, colour);
    }
    tell_rest(out, count, "new; 'mapc check --all' shows them");
    tell_gone(out, before, news->told, came);
    if (out->len > start)
        emit_report_summary(out, input);
}

void news_clear(News *news)
{
    g_clear_pointer(&news->told, g_array_unref);
}
