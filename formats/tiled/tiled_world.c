/* A .world: maps placed by name, or by a pattern over the names in its folder. */
#include "file.h"
#include "tiled_doc.h"

enum {
    MOST_MATCH_STEPS = 100000, /* For one pattern on one name. */
    MOST_PATTERNS = 64
};

/* A pattern need not be anchored, so it could match a map's backup or its picture. */
static bool may_be_map(const char *name)
{
    return g_utf8_validate(name, -1, NULL) &&
           (file_has_extension(name, ".tmx") || file_has_extension(name, ".tmj") ||
            file_has_extension(name, ".json") || file_has_extension(name, ".tbin"));
}

/* As in Tiled, a capture that is empty or no number is 0. */
static gint64 capture(const GMatchInfo *match, int index)
{
    g_autofree char *text = g_match_info_fetch(match, index);
    gint64 number = 0;
    g_ascii_string_to_signed(text ? text : "", 10, INT32_MIN, INT32_MAX, &number, NULL);
    return number;
}

static int read_position(TiledDoc *doc, const TiledNode *node, const char *name, int otherwise)
{
    double number = tiled_number(doc, node, name, otherwise);
    if (number == (int)number)
        return (int)number;
    diag_warning(doc->diags, tiled_loc(doc, node), "bad-world",
                 "'%s' is not a whole number, so it counts as %d, as in Tiled", name, otherwise);
    diag_help(doc->diags, "round it to whole pixels");
    return otherwise;
}

static void read_pattern(TiledDoc *doc, const TiledNode *node, GArray *placements)
{
    const char *pattern = tiled_string(node, "regexp", "");
    Loc loc = tiled_loc(doc, node);
    g_autofree char *bounded = g_strdup_printf("(*LIMIT_MATCH=%d)%s", MOST_MATCH_STEPS, pattern);
    g_autoptr(GRegex) regex = g_regex_new(bounded, 0, 0, NULL);
    if (!regex || g_regex_get_capture_count(regex) != 2) {
        diag_error(doc->diags, loc, "bad-world", "the pattern '%s' %s", pattern,
                   regex ? "does not capture two numbers" : "is not a regular expression");
        diag_help(doc->diags, "write one such as \"map_(\\\\d+)_(\\\\d+)\\\\.tmx\"");
        return;
    }
    int step_x = read_position(doc, node, "multiplierX", 1);
    int step_y = read_position(doc, node, "multiplierY", 1);
    int left = read_position(doc, node, "offsetX", 0), top = read_position(doc, node, "offsetY", 0);
    g_autoptr(GPtrArray) names = file_list(doc->folder, NULL);
    for (guint i = 0; i < names->len; i++) {
        const char *name = g_ptr_array_index(names, i);
        if (!may_be_map(name))
            continue;
        g_autoptr(GMatchInfo) match = NULL;
        g_autoptr(GError) error = NULL;
        bool matches = g_regex_match_full(regex, name, -1, 0, 0, &match, &error);
        if (error) {
            tiled_past_limit(doc, node->line, "this pattern takes too many steps", "pattern work",
                             MOST_MATCH_STEPS, "write it without a repeat inside a repeat");
            return;
        }
        if (!matches)
            continue;
        TiledPlacement placement = {file_resolve(doc->folder, name),
                                    capture(match, 1) * step_x + left,
                                    capture(match, 2) * step_y + top, loc, true};
        g_array_append_val(placements, placement);
    }
}

static void read_placement(TiledDoc *doc, const TiledNode *node, GArray *placements)
{
    const char *name = tiled_string(node, "fileName", NULL);
    if (!name) {
        diag_error(doc->diags, tiled_loc(doc, node), "bad-world", "this map has no 'fileName'");
        diag_help(doc->diags, "name its file, or remove the entry");
        return;
    }
    if (file_has_extension(name, ".world")) {
        diag_error(doc->diags, tiled_loc(doc, node), "limit",
                   "'%s' is a world within a world, past the world nesting limit of 0", name);
        diag_help(doc->diags, "list its maps here instead");
        return;
    }
    TiledPlacement placement = {.path = tiled_resolve(doc, node, name),
                                .loc = tiled_loc(doc, node)};
    placement.x = read_position(doc, node, "x", 0);
    placement.y = read_position(doc, node, "y", 0);
    g_array_append_val(placements, placement);
}

static bool check_counts(TiledDoc *doc)
{
    if (tiled_count(doc->root, "maps") > TILED_MAX_WORLD_MAPS)
        return tiled_past_limit(doc, doc->root->line, "the world lists too many maps", "map count",
                                TILED_MAX_WORLD_MAPS, "split it into several worlds");
    return tiled_count(doc->root, "patterns") <= MOST_PATTERNS ||
           tiled_past_limit(doc, doc->root->line, "the world has too many patterns",
                            "pattern count", MOST_PATTERNS, "list the maps by name instead");
}

GArray *tiled_world_read(const char *path, Diags *diags)
{
    g_auto(Diags) own = {0};
    g_autoptr(GArray) placements = g_array_new(FALSE, FALSE, sizeof(TiledPlacement));
    g_autoptr(TiledDoc) doc = tiled_doc_read(path, "world", &own);
    const TiledNode *root = doc && check_counts(doc) ? doc->root : NULL;
    for (const TiledNode *node = tiled_child(root, "maps"); node && !tiled_too_many_errors(doc);
         node = tiled_next(node))
        read_placement(doc, node, placements);
    for (const TiledNode *node = tiled_child(root, "patterns"); node && !tiled_too_many_errors(doc);
         node = tiled_next(node))
        read_pattern(doc, node, placements);
    diags_append(diags, &own);
    return own.errors ? NULL : g_steal_pointer(&placements);
}
