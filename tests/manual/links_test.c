/* Every link in the README and the manual leads to a file, and to a heading that it has. */
#include <string.h>

#include "harness.h"

/* A page's lines, without its code blocks. */
#define PROSE "sed '/^```/,/^```/d' \"$SOURCE/%s\""

/* The anchor that a code host gives a heading. */
static const char *anchor_of(const char *heading)
{
    GString *anchor = g_string_new(NULL);
    for (const char *at = heading + strspn(heading, "# "); *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_unichar_tolower(g_utf8_get_char(at));
        if (letter == ' ' || letter == '-' || letter == '_' || g_unichar_isalnum(letter))
            g_string_append_unichar(anchor, letter == ' ' ? '-' : letter);
    }
    return keep_text(anchor);
}

static bool has_anchor(const char *page, const char *anchor)
{
    for (char **heading = split_lines(run(PROSE " | grep '^#'", page).out); *heading; heading++)
        if (g_str_equal(anchor_of(*heading), anchor))
            return true;
    return false;
}

static bool leads_somewhere(const char *page, const char *link)
{
    char **parts = fields_of(link, "#");
    const char *folder = keep(g_path_get_dirname(page), g_free);
    const char *target = *parts[0] ? format("%s/%s", folder, parts[0]) : page;
    return g_file_test(format(SOURCE_DIR "/%s", target), G_FILE_TEST_EXISTS) &&
           (!parts[1] || has_anchor(target, parts[1]));
}

static char **links_of(const char *page)
{
    return split_lines(
        run(PROSE " | grep -o ']([^)]*)' | sed 's/^..//; s/.$//' | grep -v ://", page).out);
}

static char **pages(void)
{
    return split_lines(run("cd \"$SOURCE\"; ls README.md docs/*.md").out);
}

static void every_link_leads_somewhere(void)
{
    CU_ASSERT_TRUE(leads_somewhere("docs/bot.md", "commands.md#check-and-reportjson"));
    CU_ASSERT_FALSE(leads_somewhere("docs/bot.md", "commands.md#nothing"));
    CU_ASSERT_FALSE(leads_somewhere("docs/bot.md", "nothing.md"));

    const char *broken = "";
    for (char **page = pages(); *page; page++)
        for (char **link = links_of(*page); *link; link++)
            if (!leads_somewhere(*page, *link))
                broken = format("%s%s: %s\n", broken, *page, *link);
    EXPECT_TEXT(broken, "");
}

static void the_readme_links_to_every_page(void)
{
    const char *links = keep(g_strjoinv(" ", links_of("README.md")), g_free);
    for (char **page = pages(); *page; page++)
        if (g_str_has_prefix(*page, "docs/"))
            EXPECT_HAS(links, *page);
}

TEST_MAIN(TEST(every_link_leads_somewhere), TEST(the_readme_links_to_every_page))
