/* How findings reach a person or a pipeline: formats, statuses, settings, accept and baselines. */
#include "findings.h"

static const char *const LANE = "#>#####/#.....#/#v###_#/#.....#/#######";
static const char *const ALCOVE = "#>######/#_....T#/#...####";

static void stage_lock(const char *extra)
{
    stage_map("lane", LANE, format("npc 3,3 name=guard movement=wander%s", extra));
}

static void the_formats_are_stable(void)
{
    stage_lock("");
    stage_map("my [inn] {1}", ALCOVE, "npc 2,2 name=c\"t movement=wander");
    EXPECT_GOLDEN(run("mapc check stage").out, "check/report.txt");
    EXPECT_GOLDEN(run("mapc check stage --format json").out, "check/report.json");
    const char *sarif = run("mapc check stage --format sarif").out;
    EXPECT_TEXT(text_of(parse_json(sarif), "version"), "2.1.0");
    EXPECT_GOLDEN(sarif, "check/report.sarif");
}

static void build_checks_and_still_writes(void)
{
    stage_lock("");
    Run built = run("mapc build stage --emit report");
    EXPECT_STATUS(built, 1);
    EXPECT_TEXT(built.out, run("mapc check stage").out);
    EXPECT_TEXT(read_file("out/report.json", NULL), run("mapc check stage --format json").out);
    EXPECT_TEXT(run("mapc build stage --emit ascii --fail-on never").out, "");
}

static void fail_on_sets_the_status(void)
{
    stage_map("room", ALCOVE, "npc 2,2 movement=wander");
    EXPECT_STATUS(run("mapc check stage"), 0);
    EXPECT_STATUS(run("mapc check stage --fail-on warning"), 1);
    stage_lock("");
    EXPECT_STATUS(run("mapc check stage"), 1);
    EXPECT_STATUS(run("mapc check stage --map room"), 0);
    EXPECT_STATUS(run("mapc check stage --fail-on never"), 0);
}

static void a_long_report_is_folded(void)
{
    for (int i = 0; i < 14; i++) {
        stage_map(format("pin%02d", i), ALCOVE, "npc 2,2 name=cat movement=wander");
        stage_map(format("a-closed-room-%02d", i), "..", "");
    }
    stage_lock("");
    EXPECT_GOLDEN(run("mapc check stage").out, "check/folded.txt");
    EXPECT_TEXT(run("mapc check stage --all | grep -c 'fix: make 4,1'").out, "14\n");
}

static void a_long_witness_is_cut_short(void)
{
    g_autofree char *floor = g_strnfill(90, '.'), *wall = g_strnfill(88, '#');
    stage_map("lane", format(">%s/#v%s_/#%s", floor, wall, floor),
              "npc 2,2 name=guard movement=wander");
    EXPECT_GOLDEN(run("mapc check stage | sed -n '/witness/,/^$/p'").out, "check/long-witness.txt");
}

static void settings_change_severities(void)
{
    stage_lock("");
    write_file("mapc.yaml", "severity:\n  Soft-Lock: note\n  pin: off\n");
    const json_t *report = check_json("stage");
    EXPECT_TEXT(list_findings(report, "pin"), "");
    EXPECT_TEXT(text_of(first_finding(report, "soft-lock"), "severity"), "note");
    EXPECT_STATUS(run("mapc check stage"), 0);

    write_file("mapc.yaml", "severity:\n  softlock: note\n");
    Run result = run("mapc build stage");
    EXPECT_STATUS(result, 2);
    EXPECT_GOLDEN(result.err, "check/bad-severity.txt");
}

static void a_property_accepts_a_finding(void)
{
    const char *const ways[] = {" accept=soft-lock,pin", "; map accept=pin,soft-lock"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        stage_lock(ways[i]);
        const json_t *report = check_json("stage");
        EXPECT_TEXT(list_findings(report, NULL), "");
        EXPECT_TEXT(first_verdict(report), "soft-lock");
        EXPECT_HAS(run("mapc check stage").out, "2 accepted");
    }
    stage_lock("; npc 3,0 accept=soft-lock");
    EXPECT_STATUS(run("mapc check stage"), 1);
    stage_lock(" accept=softlock");
    Run result = run("mapc check stage");
    EXPECT_STATUS(result, 1);
    EXPECT_GOLDEN(run("mapc check stage | grep -A1 unknown-finding").out, "check/bad-accept.txt");
}

static void a_baseline_lets_only_new_faults_fail(void)
{
    stage_map("room", ">..../#v###/#.###", "");
    Run written = run("mapc check stage --write-baseline known.json");
    EXPECT_STATUS(written, 0);
    EXPECT_GOLDEN(written.err, "check/baseline-written.txt");
    EXPECT_STATUS(run("mapc check stage --baseline known.json"), 0);
    EXPECT_STATUS(run("mapc build stage --emit report --baseline known.json"), 0);

    stage_map("room", ">..../#v#v#/#.#.#", "");
    EXPECT_TEXT(list_findings(check_json("stage --baseline known.json"), NULL), "trap room:3,2");
    stage_map("room", ">..../###v#/###.#", "");
    EXPECT_TEXT(list_findings(check_json("stage --baseline known.json"), NULL), "trap room:3,2");
}

static void a_baseline_survives_other_edits(void)
{
    stage_lock("");
    stage_map("closed", "..", "");
    write_file("mapc.yaml", "baseline: known.json\nfail_on: warning\n");
    EXPECT_STATUS(run("mapc check --write-baseline known.json"), 0);

    stage_map("aardvark", ">.", "");
    EXPECT_STATUS(run("sed -i 's/\"lane\"/\"Lane\"/' known.json && grep Lane known.json"), 0);
    stage_map("lane", "#>#####/#....S#/#v###_#/#.....#/#######",
              "sign 0,0; npc 3,0; npc 3,3 name=renamed movement=wander");
    EXPECT_TEXT(list_findings(check_json(""), NULL), "");
    stage_map("lane",
              "###########/###########/###########/###########/#####>#####/#####.....#/"
              "#####v###_#/#####.....#/###########",
              "npc 7,7 name=guard movement=wander");
    EXPECT_TEXT(list_findings(check_json(""), NULL), "");
}

static void a_report_saved_on_windows_is_a_baseline_too(void)
{
    stage_lock("");
    run("{ printf '\\357\\273\\277'; mapc check stage --format json | sed 's/$/\\r/'; } > "
        "known.json");
    EXPECT_TEXT(list_findings(check_json("stage --baseline known.json"), NULL), "");
}

static void bad_baselines_and_options_are_refused(void)
{
    stage_lock("");
    write_file("broken.json", "{\"findings\": [\n<<<<<<< HEAD\n]}");
    write_file("other.json", "{\"maps\": []}");
    write_file("odd.json",
               "{\"findings\": [{\"map\": \"lane\", \"code\": \"pin\", \"x\": \"1\"}]}");
    write_file("newer.json", "{\"baseline\": 2}");
    const char *const options[] = {"--baseline missing.json",
                                   "--baseline broken.json",
                                   "--baseline other.json",
                                   "--baseline odd.json",
                                   "--baseline newer.json",
                                   "--write-baseline stage",
                                   "--write-baseline new.json --map lane",
                                   "--budget -1",
                                   "--format serif"};
    const char *errors = "";
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        Run result = run("mapc check stage %s", options[i]);
        EXPECT_STATUS(result, 2);
        errors = format("%s%s", errors, result.err);
    }
    EXPECT_GOLDEN(errors, "check/refusals.txt");
}

TEST_MAIN(TEST(the_formats_are_stable), TEST(build_checks_and_still_writes),
          TEST(fail_on_sets_the_status), TEST(a_long_report_is_folded),
          TEST(a_long_witness_is_cut_short), TEST(settings_change_severities),
          TEST(a_property_accepts_a_finding), TEST(a_baseline_lets_only_new_faults_fail),
          TEST(a_baseline_survives_other_edits), TEST(a_report_saved_on_windows_is_a_baseline_too),
          TEST(bad_baselines_and_options_are_refused))
