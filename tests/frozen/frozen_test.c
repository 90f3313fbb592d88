/* What users stored with a release must open, whole, in every later one. The files in each folder
 * here were made by that format's first release. Never make them again: mend mapc instead. */
#include <string.h>

#include "findings.h"
#include "old_program.h"

#define V1 SOURCE_DIR "/tests/frozen/v1"

/* Later releases may add fields, but not drop or change any. */
static bool holds(const json_t *now, json_t *then)
{
    if (!json_is_object(then) && !json_is_array(then))
        return json_equal(now, then);
    bool same = now && json_typeof(now) == json_typeof(then) &&
                json_array_size(now) == json_array_size(then);
    for (size_t i = 0; i < json_array_size(then); i++)
        same = same && holds(json_array_get(now, i), json_array_get(then, i));
    for (void *at = json_object_iter(then); at; at = json_object_iter_next(then, at))
        same = same &&
               holds(json_object_get(now, json_object_iter_key(at)), json_object_iter_value(at));
    return same;
}

static void expect_the_game(const char *source)
{
    json_t *then = parse_json(read_file(V1 "/dump.json", NULL));
    CU_ASSERT_TRUE(holds(parse_json(run("mapc dump '%s'", source).out), then));
    EXPECT_TEXT(run("mapc walk '%s' < '" V1 "/walks.txt'", source).out,
                read_file(V1 "/walked.txt", NULL));
}

static void a_pack_opens_whole(void)
{
    expect_the_game(V1 "/world.mappack");
    write_file("none.yaml", "");
    EXPECT_TEXT(list_findings(check_json("--config none.yaml '" V1 "/world.mappack'"), "soft-lock"),
                "soft-lock lane:1,3; soft-lock yard:4,3");

    size_t size;
    const char *bytes = read_file(V1 "/world.mappack", &size);
    MpPack pack;
    uint32_t count;
    CU_ASSERT_EQUAL_FATAL(mp_open(&pack, bytes, size), MP_OK);
    const MpPin *pins = mp_pins(&pack, mp_find_map(&pack, "town"), &count);
    CU_ASSERT_TRUE(count == 2 && pins[0].cell == 1 * 9 + 4 && pins[1].cell == 1 * 9 + 5);
    EXPECT_INT(mp_assumed_abilities(&pack), mp_ability(&pack, "surf"));
}

static void settings_mean_the_same(void)
{
    expect_the_game(V1 "/mapc.yaml");
    write_file("none.json", "{\"findings\": []}");
    const json_t *report = check_json("--baseline none.json '" V1 "'");
    EXPECT_TEXT(text_of(first_finding(report, "pin"), "severity"), "error");
}

static void a_baseline_still_accepts_its_findings(void)
{
    Run result = run("mapc check '" V1 "'");
    EXPECT_STATUS(result, 0);
    EXPECT_HAS(result.out, " 8 accepted");
    EXPECT_LACKS(result.err, "warning");
}

static void the_library_keeps_its_functions(void)
{
    const char *exported =
        run("nm -D --defined-only '" BUILD_DIR "'/formats/mappack/libmappack.so").out;
    for (char **name = split_lines(read_file(V1 "/functions.txt", NULL)); *name; name++)
        EXPECT_HAS(exported, format(" %s\n", *name));
}

/* The hashes are what library 1.0 answered. */
static const struct {
    const char *path;
    uint32_t hash;
} packs[] = {
    {V1 "/world.mappack", 664640269},
    {V1 "/packs/demo.mappack", 958211047},
    {V1 "/packs/isle.mappack", 1235616898},
    {V1 "/packs/rip.mappack", 2585688141},
};

static void a_program_built_for_the_first_library_gets_the_same_answers(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(packs); i++) {
        size_t size;
        const char *bytes = read_file(packs[i].path, &size);
        EXPECT_INT(old_program_run(bytes, size), packs[i].hash);
    }
}

static void what_fits_format_1_is_written_as_it_was(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(packs); i++) {
        size_t size;
        const char *bytes = read_file(packs[i].path, &size);
        MpPack pack;
        CU_ASSERT_EQUAL_FATAL(mp_open(&pack, bytes, size), MP_OK);
        char *copy = keep(g_malloc0(size), g_free);
        EXPECT_INT(mp_write(pack.sections, copy, size), size);
        EXPECT_INT(memcmp(copy, bytes, size), 0);
    }
    EXPECT_STATUS(run("mapc build '" V1 "' --emit pack -o out"), 0);
    EXPECT_INT(((const MpFileHeader *)read_file("out/world.mappack", NULL))->version, 1);
}

TEST_MAIN(TEST(a_program_built_for_the_first_library_gets_the_same_answers),
          TEST(what_fits_format_1_is_written_as_it_was), TEST(a_pack_opens_whole),
          TEST(settings_mean_the_same), TEST(a_baseline_still_accepts_its_findings),
          TEST(the_library_keeps_its_functions))
