/* Asks each game in turn whether a path is its own. */
#include "recognise.h"

#include <string.h>

#include "file.h"

const GameModule *recognise_found_file(GameTable games, const char *path)
{
    while (*games && !probe_has_extension(path, (*games)->extensions))
        games++;
    return *games;
}

const GameModule *recognise_named(GameTable games, const char *path)
{
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    const GameModule *by_extension = is_folder ? NULL : recognise_found_file(games, path);
    const GameModule *best = by_extension;
    ProbeResult surest = by_extension ? PROBE_POSSIBLE : PROBE_NOT_MINE;
    for (; *games; games++) {
        ProbeResult result = (*games)->probe ? (*games)->probe(path) : PROBE_NOT_MINE;
        if (result > surest) {
            surest = result;
            best = *games;
        }
    }
    return best;
}

bool recognise_pack(const char *path)
{
    if (file_has_extension(path, ".mappack"))
        return true;
    bool regular = g_file_test(path, G_FILE_TEST_IS_REGULAR); /* Opening a pipe would wait. */
    g_autoptr(GMappedFile) file = regular ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file && g_mapped_file_get_length(file) >= sizeof MP_MAGIC &&
           memcmp(g_mapped_file_get_contents(file), MP_MAGIC, sizeof MP_MAGIC) == 0;
}

static const char *find_hint(GameTable games, const char *path)
{
    for (; *games; games++)
        for (const SourceHint *hint = (*games)->hints; hint && hint->extension; hint++)
            if (file_has_extension(path, hint->extension))
                return hint->help;
    return file_has_extension(path, ".zip") ? "unpack it first" : NULL;
}

void recognise_report_unknown(GameTable games, const char *path, Loc loc, Diags *diags)
{
    const char *hint = find_hint(games, path);
    g_autofree char *sources = game_table_source_help(games);
    diag_error(diags, loc, "unknown-source", "'%s' is not a kind of file that mapc reads", path);
    if (hint)
        diag_help(diags, "%s", hint);
    else
        diag_help(diags, "name %s, a folder or a .mappack", sources);
}

char *recognise_list_extensions(GameTable games)
{
    GString *list = g_string_new(NULL);
    for (; *games; games++)
        for (const char *const *each = (*games)->extensions; each && *each; each++)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", *each);
    return g_string_free(list, FALSE);
}
