/* The games of scenes.jsonl, whose results were found by brute force: as diagrams, and as the Tiled
 * maps that say the same. */
#include "answers.h"
#include "tmx.h"

static const TmxTile palette[] = {
    {'#', "layer=0"},      {'.', "layer=1"},         {',', "layer=2"},       {'_', "layer=3"},
    {'=', "layer=5"},      {'S', "layer=11"},        {'+', "layer=17"},      {'>', "layer=19"},
    {'T', "layer=0"},      {'~', "water:bool=true"}, {'*', "ice:bool=true"}, {'Y', "requires=cut"},
    {'G', "requires=key"}, {'^', "ledge=up"},        {'v', "ledge=down"},    {'(', "ledge=left"},
    {')', "ledge=right"},  {'u', "push=up"},         {'d', "push=down"},     {'l', "push=left"},
    {'r', "push=right"}};
static const TmxTiles tiles = {palette, G_N_ELEMENTS(palette), 16, ""};

/* "gives key; repeatable" as XML. The cell that `on` names is in the drawing already. */
static const char *properties_of(char **parts)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    for (; *parts; parts++) {
        const char *part = g_strstrip(*parts);
        int length = (int)strcspn(part, " ");
        if (!g_str_has_prefix(part, "on "))
            g_ptr_array_add(pairs, (void *)(part[length]
                                                ? format("%.*s=%s", length, part, part + length + 1)
                                                : format("%s:bool=true", part)));
    }
    g_ptr_array_add(pairs, NULL);
    return tmx_properties((const char *const *)pairs->pdata);
}

/* The cell under a glyph of the legend. It is layer 1 until settle_floors. */
static char ground_of(const char *definition, char before)
{
    const char *on = strstr(definition, "; on ");
    if (on)
        return on[strlen("; on ")];
    return strstr(definition, "= treasure") ? 'T' : before == *definition ? '.' : before;
}

static bool is_beside(char **drawn, int height, int x, int y, char floor)
{
    return (x > 0 && drawn[y][x - 1] == floor) || drawn[y][x + 1] == floor ||
           (y > 0 && drawn[y - 1][x] == floor) || (y + 1 < height && drawn[y + 1][x] == floor);
}

/* A glyph of the legend that only layer 2 borders lies on layer 2. */
static void settle_floors(char **lines, char **drawn, int height)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; lines[y][x]; x++)
            if (drawn[y][x] == '.' && lines[y][x] != '.' && is_beside(drawn, height, x, y, ',') &&
                !is_beside(drawn, height, x, y, '.'))
                drawn[y][x] = ',';
}

static void write_as_tiled(const char *folder, const char *file, const char *text)
{
    char **lines = split_lines(text), **drawn = split_lines(text), **line = lines;
    int height = 0;
    while (lines[height] && *lines[height])
        height++;
    while (*line && strcmp(*line, "[legend]") != 0)
        line++;
    const char *rest = "";
    while (*line && *++line) {
        if (g_str_has_prefix(*line, "map = ")) {
            rest = format("%s%s", properties_of(fields_of(*line + strlen("map = "), ";")), rest);
            continue;
        }
        char **parts = fields_of(*line + strlen("k = "), ";");
        for (int y = 0; y < height; y++) {
            for (int x = 0; lines[y][x]; x++) {
                if (lines[y][x] != **line)
                    continue;
                drawn[y][x] = ground_of(*line, drawn[y][x]);
                rest = format("%s%s", rest,
                              tmx_object(&tiles, parts[0], format("%c", **line), x, y,
                                         properties_of(parts + 1)));
            }
        }
    }
    settle_floors(lines, drawn, height);
    const char *drawing = drawn[0];
    for (int y = 1; y < height; y++)
        drawing = format("%s/%s", drawing, drawn[y]);
    tmx_write(format("%s/%.*s.tmx", folder, (int)strcspn(file, "."), file), &tiles, drawing, rest);
}

static const char *expected_text(const json_t *expected)
{
    GPtrArray *words = g_ptr_array_new();
    size_t i;
    json_t *place;
    json_array_foreach (json_object_get(expected, "unobtainable"), i, place)
        g_ptr_array_add(words, (void *)answer_place(place));
    const json_t *length = json_object_get(expected, "witness_length");
    return answer_text((QuestAnswer){json_string_value(json_object_get(expected, "verdict")),
                                     json_is_null(length) ? -1 : (int)json_integer_value(length),
                                     answer_spheres(expected), quest_sorted(words)});
}

static void every_scene_is_right_in_both_forms(void)
{
    int count = 0;
    for (char **line = split_lines(read_file(SOURCE_DIR "/tests/progress/scenes.jsonl", NULL));
         *line; line++, count++) {
        json_t *scene = parse_json(*line), *text;
        const char *file;
        const char *forms[] = {format("diagrams-%d", count + 1), format("tiled-%d", count + 1),
                               NULL};
        json_object_foreach (json_object_get(scene, "files"), file, text) {
            write_file(format("%s/%s", forms[0], file), json_string_value(text));
            if (g_str_has_suffix(file, ".txt"))
                write_as_tiled(forms[1], file, json_string_value(text));
            else
                write_file(format("%s/%s", forms[1], file), json_string_value(text));
        }
        const char *expected = expected_text(json_object_get(scene, "expected"));
        for (const char **form = forms; *form; form++) {
            json_t *result = parse_json(run("mapc progress %s --format json", *form).out);
            EXPECT_TEXT(format("%s: %s", *form, answer_text(answer_of(result))),
                        format("%s: %s", *form, expected));
        }
    }
    EXPECT_INT(count, 153);
}

TEST_MAIN(TEST(every_scene_is_right_in_both_forms))
