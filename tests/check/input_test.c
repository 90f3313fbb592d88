/* Warnings and skips from reading a game are findings, and no stored report holds an absolute path.
 */
#include "findings.h"
#include "input_findings.h"
#include "report.h"

static void stage_typo(void)
{
    stage_map("town", ">....", "npc 3,0 name=cat movemnt=wander");
}

static void a_warning_about_the_input_is_a_finding(void)
{
    stage_typo();
    const json_t *finding = first_finding(check_json("stage"), "unclear-property");
    EXPECT_TEXT(text_of(finding, "map"), "town");
    EXPECT_TEXT(text_of(finding, "file"), "stage/town.tmx");
    Run strict = run("mapc check stage --fail-on warning");
    EXPECT_STATUS(strict, 1);
    EXPECT_LACKS(strict.err, "movemnt");
    EXPECT_HAS(run("mapc check stage --format sarif").out, "\"ruleId\": \"unclear-property\"");
    run("mapc build stage --emit html");
    EXPECT_HAS(read_file("out/atlas.html", NULL), "movemnt");
    EXPECT_HAS(run("mapc dump stage").err, "movemnt");

    stage_map("inn", ">.", "");
    EXPECT_STATUS(run("mapc check stage --fail-on warning --map inn"), 0);
    write_file("mapc.yaml", "sources: stage\nseverity: {unclear-property: off}\n");
    EXPECT_STATUS(run("mapc check --fail-on warning"), 0);
}

static void one_of_no_map_is_counted_and_can_be_accepted(void)
{
    stage_map("town", ">....", "");
    stage_map("inn", ">....", "");
    const json_t *finding = first_finding(check_json("stage --with flight"), "unknown-ability");
    CU_ASSERT_TRUE(json_is_null(json_object_get(finding, "map")));
    EXPECT_HAS(run("mapc check stage --with flight").out, "0 errors, 1 warning,");
    EXPECT_HAS(run("mapc check stage --with flight --format sarif").out, "stage/inn.tmx");

    run("mapc check stage --with flight --write-baseline known.json");
    const char *check = "mapc check stage --fail-on warning --baseline known.json";
    EXPECT_STATUS(run("%s --with flight", check), 0);
    EXPECT_STATUS(run("%s --with fright", check), 1);
}

/* The verdicts of the maps "a" and "b", which share a tileset, after this skip. */
static const char *after_skip(const char *file, Skipped what, const char *on_map)
{
    stage_map("a", ">.", "");
    stage_map("b", ">.", "");
    const MpPack *pack = stage_build("stage");
    g_autoptr(World) world = world_new();
    Report report;
    report_init(&report, 2);
    g_auto(Diags) diags = {0};
    for (uint32_t i = 0; i < 2; i++) {
        const char *name = mp_map(pack, i).name;
        WorldMap *map = world_map_new(name, loc_at(format("%s.tmx", name), 1), 2, 1, &diags);
        world_add_input(map->inputs, "shared.tsx");
        g_ptr_array_add(world->maps, map);
        report.maps[i].checked = true;
        report.maps[i].verdict = VERDICT_SAFE;
        diag_skipped(&diags, loc_at(file, 3), "unclear-property", what, "not read");
        if (on_map)
            diag_on_map(&diags, on_map, 1, 0);
    }
    EXPECT_INT(diags.errors, 0);
    input_findings_add(&report, pack, world, &diags);
    EXPECT_INT(report_count(&report, SEVERITY_ERROR), 1);

    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %s: ", verdict_name(report.maps[0].verdict),
                    verdict_name(report.maps[1].verdict));
    emit_report_summary(text, &(EmitInput){.pack = pack, .report = &report});
    report_clear(&report);
    return keep_text(text);
}

static void a_skip_is_an_error_and_its_maps_are_not_safe(void)
{
    EXPECT_TEXT(after_skip("a.tmx", SKIPPED_OBJECT, NULL),
                "unchecked safe: 1 error, 0 warnings, 0 notes in 2 maps; 1 proved free of "
                "soft-locks; not proved: 1 map unchecked, 1 object not understood\n");
    EXPECT_HAS(after_skip("shared.tsx", SKIPPED_OBJECT, NULL), "unchecked unchecked:");
    EXPECT_HAS(after_skip("ledges.asm", SKIPPED_OBJECT, NULL), "unchecked unchecked:");
    EXPECT_HAS(after_skip("shared.tsx", SKIPPED_OBJECT, "b"), "safe unchecked:");
    EXPECT_HAS(after_skip("cave.tbin", SKIPPED_FILE, NULL), "safe safe:");
    EXPECT_HAS(after_skip("cave.tbin", SKIPPED_FILE, NULL), "not proved: 1 file not understood");
    EXPECT_HAS(after_skip("a.json", SKIPPED_FILE, "a"), "unchecked safe:");
}

static void a_baseline_entry_accepts_only_the_fault_that_it_recorded(void)
{
    stage_map("inn", ">.#", "");
    stage_map("town", ">..../#v###/#.###", "warp 4,0 to_map=in to_x=1 to_y=0");
    run("mapc check stage --write-baseline known.json");
    EXPECT_STATUS(run("mapc check stage --baseline known.json"), 0);

    stage_map("town", ">..../#v###/#..##", "warp 4,0 to_map=inn to_x=2 to_y=0");
    const json_t *report = check_json("stage --baseline known.json");
    EXPECT_TEXT(list_findings(report, "bad-warp"), "bad-warp town:4,0");
    EXPECT_TEXT(list_findings(report, "trap"), "trap town:1,2");
}

static void no_stored_report_holds_an_absolute_path(void)
{
    stage_typo();
    write_file("stage/all.world", "{\"maps\": [{\"fileName\": \"gone.tmx\", \"x\": 0, \"y\": 0}]}");
    g_autofree char *here = g_get_current_dir();
    const char *const folders[] = {".", "elsewhere"}, *files[] = {"stage/town.tmx", "town.tmx"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        const char *mapc = format("mkdir -p %s && cd %s && mapc", folders[i], folders[i]);
        run("%s build '%s/stage' --emit report,html,ascii", mapc, here);
        run("%s check '%s/stage' --write-baseline out/known.json --format sarif > out/sarif", mapc,
            here);
        EXPECT_TEXT(run("grep -rlF '%s' %s/out", here + 1, folders[i]).out, "");
        const json_t *report =
            parse_json(read_file(format("%s/out/report.json", folders[i]), NULL));
        EXPECT_TEXT(text_of(first_finding(report, "unclear-property"), "file"), files[i]);
        EXPECT_HAS(text_of(first_finding(report, "missing-map"), "message"), "gone.tmx");
    }
}

static const json_t *sarif_run(const char *command, int status)
{
    Run checked = run("%s --format sarif", command);
    EXPECT_STATUS(checked, status);
    return json_array_get(json_object_get(parse_json(checked.out), "runs"), 0);
}

static void sarif_names_files_from_the_root_of_the_repository(void)
{
    stage_map("town", ">..../#v###/#.###", "");
    write_file(".git/HEAD", "");
    const json_t *sarif = sarif_run("cd stage && mapc check .", 1);
    EXPECT_HAS(json_compact(json_object_get(sarif, "results")), "\"uri\":\"stage/town.tmx\"");
    EXPECT_HAS(json_compact(json_object_get(sarif, "tool")), "\"help\":{\"text\":\"The player can");
}

static void sarif_is_valid_when_the_input_is_not(void)
{
    write_file("town.tmx", "<map");
    const json_t *sarif = sarif_run("mapc check town.tmx", 2);
    EXPECT_HAS(json_compact(json_object_get(sarif, "results")), "\"ruleId\":\"bad-xml\"");
    EXPECT_HAS(json_compact(json_object_get(sarif, "invocations")),
               "\"executionSuccessful\":false");
    EXPECT_HAS(json_compact(sarif_run("mapc check nowhere", 2)), "no file or folder 'nowhere'");
}

static void sarif_holds_no_more_results_than_a_host_takes(void)
{
    Report report;
    report_init(&report, 0);
    report.home = loc_at("town.tmx", 1);
    report.base_folder = ".";
    for (int i = 0; i < 25001; i++)
        input_finding_add(&report.general, NULL,
                          &(Diag){.code = "unclear-property", .message = "x"});
    GString *text = g_string_new(NULL);
    emit_report_sarif(text, &(EmitInput){.report = &report}, "0");
    report_clear(&report);
    const json_t *sarif = json_array_get(json_object_get(parse_json(keep_text(text)), "runs"), 0);
    EXPECT_INT(json_array_size(json_object_get(sarif, "results")), 25000);
    EXPECT_HAS(json_compact(json_object_get(sarif, "invocations")), "25000 of 25001");
}

TEST_MAIN(TEST(a_warning_about_the_input_is_a_finding),
          TEST(one_of_no_map_is_counted_and_can_be_accepted),
          TEST(a_skip_is_an_error_and_its_maps_are_not_safe),
          TEST(a_baseline_entry_accepts_only_the_fault_that_it_recorded),
          TEST(no_stored_report_holds_an_absolute_path),
          TEST(sarif_names_files_from_the_root_of_the_repository),
          TEST(sarif_is_valid_when_the_input_is_not),
          TEST(sarif_holds_no_more_results_than_a_host_takes))
