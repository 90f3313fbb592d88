/* Reads the rows of docs/messages.md, once. */
#include "messages.h"

#include "embedded.h"
#include "text.h"

extern const EmbeddedFile report_messages_page[];

typedef struct Messages {
    GPtrArray *codes; /* Ended by NULL. */
    GArray *helps;    /* MessageHelp, code for code. */
} Messages;

static const char *group_of(const GMatchInfo *match, int group)
{
    g_autofree char *text = g_match_info_fetch(match, group);
    return g_intern_string(text);
}

static Messages read_page(void)
{
    Messages messages = {g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(MessageHelp))};
    g_autoptr(GRegex) row =
        g_regex_new("^\\| `([^`]+)` \\| [^|]+ \\| (.+?) \\| (.+) \\|$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(row, report_messages_page[0].bytes, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        MessageHelp help = {group_of(match, 2), group_of(match, 3)};
        g_ptr_array_add(messages.codes, (void *)group_of(match, 1));
        g_array_append_val(messages.helps, help);
    }
    g_ptr_array_add(messages.codes, NULL);
    return messages;
}

static const Messages *all_messages(void)
{
    static Messages messages;
    static gsize once;
    if (g_once_init_enter(&once)) {
        messages = read_page();
        g_once_init_leave(&once, 1);
    }
    return &messages;
}

const char *const *message_codes(void)
{
    return (const char *const *)all_messages()->codes->pdata;
}

MessageHelp message_help(const char *code)
{
    int row = text_lookup(code, message_codes());
    return row < 0 ? (MessageHelp){"", ""} : g_array_index(all_messages()->helps, MessageHelp, row);
}
