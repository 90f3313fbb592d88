/* mapc.yaml, and finding sources. */
#include <unistd.h>

#include "games.h"
#include "harness.h"
#include "project.h"

static const char *messages;

static Project *open_request(ProjectRequest request, const char *sources)
{
    g_auto(Diags) diags = {0};
    request.sources = fields_of(sources, " ");
    Project *project =
        keep(project_open(&request, all_games, &diags), (GDestroyNotify)project_free);
    messages = format_diags(&diags);
    return project;
}

static Project *open_project(const char *sources)
{
    return open_request((ProjectRequest){0}, sources);
}

/* "KIND:PATH" for each source, with a ? after those that were only found; or else the errors. */
static const char *listing(const Project *project)
{
    const char *text = project ? "" : messages;
    for (guint i = 0; project && i < project->sources->len; i++) {
        const Source *source = &g_array_index(project->sources, Source, i);
        text = format("%s%s%s:%s%s", text, i ? " " : "", source->game ? source->game->name : "pack",
                      source->path, source->found ? "?" : "");
    }
    return text;
}

static const char *sources_of(const char *sources)
{
    return listing(open_project(sources));
}

static void touch(const char *paths)
{
    g_auto(GStrv) list = g_strsplit(paths, " ", -1);
    for (char **path = list; *path; path++)
        write_file(*path, "");
}

static const char *aliases(const GArray *table)
{
    const char *text = "";
    for (guint i = 0; i < table->len; i++) {
        const Alias *alias = &g_array_index(table, Alias, i);
        text = format("%s%s>%s=%s@%d ", text, alias->theirs, alias->ours,
                      alias->value ? alias->value : "", alias->loc.line);
    }
    return text;
}

static void every_key_is_read(void)
{
    touch("game/maps/town.tmx");
    write_file("game/mapc.yaml", "sources: maps\npreset: tuxemon\nrules: ff4\nnpc_rules: gen1-en\n"
                                 "lang: jp\nwith: ['surf, cut', boots, surf]\npush: obstacle\n"
                                 "map_tileset_size: $60\nconventions: No\nstart: town:1,2\n"
                                 "fail_on: warning\nbudget: '1_000'\nbaseline: ci\\known.json\n"
                                 "sym: ../red.sym\nseverity: {pin: Error, trap: off}\n"
                                 "properties:\n  target: to_map\n  wall: {layer: 0, door: true}\n"
                                 "classes: {Portal: warp}\nlayers: {Lake: water}\nexclude:\n");
    const Project *project = open_project("game");
    EXPECT_TEXT(listing(project), "tiled:game/maps/town.tmx?");
    const Settings *s = &project->settings;
    EXPECT_TEXT(format("%s %s %s %s %s %s %s %s", s->preset.value, s->rules.value,
                       s->npc_rules.value, settings_get(s, "lang").value, s->start.value,
                       s->fail_on.value, s->baseline.value, settings_get(s, "sym").value),
                "tuxemon ff4 gen1-en jp town:1,2 warning game/ci/known.json red.sym");
    EXPECT_INT(s->rules.loc.line, 3);
    EXPECT_INT(s->abilities->len, 3);
    EXPECT_TEXT(g_ptr_array_index(s->abilities, 1), "cut");
    CU_ASSERT_TRUE(s->push_is_obstacle && s->no_conventions);
    EXPECT_INT(s->map_tileset_size, 96);
    EXPECT_INT(s->budget, 1000);
    EXPECT_TEXT(g_array_index(s->severities, SeverityOverride, 0).level, "error");
    EXPECT_TEXT(g_array_index(s->severities, SeverityOverride, 1).code, "trap");
    EXPECT_TEXT(aliases(s->properties), "target>to_map=@17 wall>layer=0@18 wall>door=true@18 ");
    EXPECT_TEXT(aliases(s->classes), "Portal>warp=@19 ");
    EXPECT_TEXT(aliases(s->layers), "Lake>water=true@20 ");
    EXPECT_TEXT(project->root, "game");
    EXPECT_TEXT(g_ptr_array_index(project->inputs, 0), "game/mapc.yaml");
    EXPECT_TEXT(g_ptr_array_index(project->folders, 0), "game/maps");
}

static void settings_survive_windows_and_pasting(void)
{
    touch("Maps/a.tmx");
    write_file("mapc.yaml", "\xEF\xBB\xBF---\r\nSources:\r\n\u00A0\u00A0- maps\\A.TMX \r\n\r\n"
                            "Budget:\u00A00x10\r\nconventions: True\r\npush: follow\r\n");
    const Project *project = open_project("");
    EXPECT_TEXT(listing(project), "tiled:Maps/a.tmx");
    EXPECT_INT(project->settings.budget, 16);
    CU_ASSERT_FALSE(project->settings.no_conventions || project->settings.push_is_obstacle);
}

static void the_command_line_wins(void)
{
    touch("a.tmx");
    write_file("mapc.yaml", "rules: ff4\nlang: jp\nwith: boots\n");
    char *with[] = {"surf,cut", "key", NULL};
    const Settings *s =
        &open_request((ProjectRequest){.rules = "layers", .with = with}, "")->settings;
    EXPECT_TEXT(s->rules.value, "layers");
    CU_ASSERT_PTR_NULL(s->rules.loc.file);
    EXPECT_TEXT(settings_get(s, "lang").value, "jp");
    EXPECT_INT(s->abilities->len, 3);
    EXPECT_TEXT(g_ptr_array_index(s->abilities, 0), "surf");
}

static void folders_are_searched_in_order_and_files_come_once(void)
{
    touch("m/b.tmx m/a/z.TMJ m/c.world m/notes.txt m/d.json m/t.tsx m/.hidden/x.tmx m/._b.tmx "
          "m/old/b.txt m/node_modules/p.json");
    write_file("m/old/.mapc-outputs",
               format("ascii 0 %d b.txt\n", (int)strlen(read_file("m/old/b.txt", NULL))));
    run("ln -s .. m/a/loop; ln -s b.tmx m/link.tmx");
    EXPECT_TEXT(
        listing(open_request((ProjectRequest){.output = "./m/out"}, "./m/ m/a/../b.tmx m")),
        "tiled:m/a/z.TMJ? tiled:m/b.tmx tiled:m/c.world? tiled:m/d.json? diagram:m/notes.txt?");
}

static void games_and_packs_are_recognised(void)
{
    touch("red/constants/map_constants.asm red/a.tmx ff4/field/data/map_prop_jp.asm g.SMC "
          "w.mappack a.xml");
    write_bytes("world.bin", "MAPPACK\0....", 12);
    run("truncate -s 1049088 rom");
    EXPECT_TEXT(sources_of("red ff4 ff4/field g.SMC rom w.mappack world.bin a.xml"),
                "gen1:red ff4:ff4 ff4:ff4/field ff4:g.SMC ff4:rom pack:w.mappack pack:world.bin "
                "tiled:a.xml");
    write_file("red/mapc.yaml", "npc_rules: gen1-jp\n");
    EXPECT_TEXT(sources_of("red"), "gen1:red");
}

static void with_no_source_there_are_defaults(void)
{
    touch("maps-src/a.tmx b.tmx");
    EXPECT_TEXT(sources_of(""), "tiled:maps-src/a.tmx?");
    write_file("mapc.yaml", "# Nothing yet.\n");
    EXPECT_TEXT(sources_of(""), "tiled:b.tmx? tiled:maps-src/a.tmx?");
    write_file("mapc.yaml", "sources: [., mapc.yaml]\n");
    EXPECT_TEXT(sources_of(". ."), "tiled:b.tmx? tiled:maps-src/a.tmx?");
    write_file("ci/strict.conf", "sources: ../b.tmx\n");
    EXPECT_TEXT(listing(open_request((ProjectRequest){.config = "ci/strict.conf"}, "")),
                "tiled:b.tmx");
    EXPECT_INT(chdir("ci"), 0);
    EXPECT_TEXT(sources_of(""), "tiled:../b.tmx? tiled:../maps-src/a.tmx?");
}

static void patterns_choose_and_exclude(void)
{
    touch("[g]/m/a.tmx [g]/m/a_old.tmx [g]/m/in/b.TMX [g]/m/in/drafts/c.tmx [g]/m/d.txt "
          "[g]/x/1/e.txt [g]/x/f.txt [g]/x/2/g.txt [g]/mm/h.tmx");
    write_file("[g]/mapc.yaml", "sources: ['m/**/*.tmx', 'x/[0-9]/', m/a_old.tmx]\n"
                                "exclude: [drafts/, '*_old.*', x/2]\n");
    EXPECT_TEXT(sources_of("[g]"),
                "tiled:[g]/m/a.tmx? tiled:[g]/m/in/b.TMX? diagram:[g]/x/1/e.txt? "
                "tiled:[g]/m/a_old.tmx");
}

static void sources_outside_the_settings_folder_are_excluded_too(void)
{
    touch("maps/a.tmx maps/a_old.tmx maps/x/drafts/b.tmx maps/x/c.tmx maps/y/d.tmx");
    write_file("tools/mapc.yaml",
               "sources: ../maps\nexclude: [drafts, '*_old.tmx', x/c.tmx, ../maps/y]\n");
    EXPECT_TEXT(sources_of("tools"), "tiled:maps/a.tmx?");
}

static void one_map_borrows_its_projects_settings_but_not_its_sources(void)
{
    touch("game/maps/town.tmx game/maps/inn.tmx");
    write_file("game/mapc.yaml", "sources: maps\npreset: tuxemon\nstart: town:1,1\n");
    const Project *project = open_project("game/maps/inn.tmx");
    EXPECT_TEXT(listing(project), "tiled:game/maps/inn.tmx");
    EXPECT_TEXT(project->settings.preset.value, "tuxemon");
    CU_ASSERT_TRUE(project->single_map);
    CU_ASSERT_PTR_NULL(project->settings.start.value);
    CU_ASSERT_FALSE(open_project("game")->single_map);

    EXPECT_INT(chdir("game/maps"), 0);
    EXPECT_TEXT(open_project("town.tmx")->settings.start.value, "town:1,1");
    write_file("none.yaml", "");
    project = open_request((ProjectRequest){.config = "none.yaml"}, "town.tmx");
    CU_ASSERT_PTR_NULL(project->settings.preset.value);
}

static void a_second_project_gives_only_its_sources(void)
{
    touch("a/a.tmx b/b.tmx b/c.tmx");
    write_file("a/mapc.yaml", "rules: ff4\n");
    write_file("b/mapc.yml", "rules: layers\nexclude: c.tmx\n");
    const Project *project = open_project("a b");
    EXPECT_TEXT(listing(project), "tiled:a/a.tmx? tiled:b/b.tmx?");
    EXPECT_TEXT(project->settings.rules.value, "ff4");
    EXPECT_INT(project->inputs->len, 2);
    EXPECT_GOLDEN(messages, "project/second-project.txt");
}

static void bad_sources_say_why(void)
{
    const char *all = sources_of("");
    touch("maps/town.tmx art/tiles.tsx art/a.png a.zip a.asm a.tiled-project");
    run("truncate -s 1M red.gb");
    all = format("%s%s", all,
                 sources_of("maps/twon.tmx nowhere art art/tiles.tsx art/a.png red.gb a.zip a.asm "
                            "a.tiled-project"));
    write_file("p/mapc.yaml", "sources:\n  - lost.tmx\n  - 'maps/*.tmx'\n");
    all = format("%s%s", all, sources_of("p"));
    write_file("p/mapc.yaml", "sources: mapc.yaml\n");
    EXPECT_GOLDEN(format("%s%s", all, sources_of("p")), "project/bad-sources.txt");
}

static void what_may_not_be_read_says_so(void)
{
    const char *mortal =
        geteuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search" : "";
    touch("maps/a.tmx maps/shut/b.tmx");
    run("chmod 0 maps/a.tmx maps/shut");
    Run folder = run("%s mapc check maps", mortal), file = run("%s mapc check maps/a.tmx", mortal);
    run("chmod u+rwx maps/shut");
    EXPECT_STATUS(folder, 2);
    EXPECT_STATUS(file, 2);
    EXPECT_GOLDEN(format("%s%s", folder.err, file.err), "project/forbidden.txt");
}

static const char *repeated(const char *pattern, int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_autoptr(GString) item = g_string_new(pattern);
        g_autofree char *number = g_strdup_printf("%d", i);
        g_string_replace(item, "N", number, 0);
        g_string_append(text, item->str);
    }
    return keep_text(text);
}

static void bad_settings_say_why(void)
{
    const char *const files[] = {
        "soucres: maps\nnpc-rules: plain\nzebra: 1\nrules: a\nRules: b\n",
        "preset: [a]\nbudget: 1.5\nmap_tileset_size: 0\npush: wal\nconventions: maybe\n",
        "with: {a: b}\n",
        "severity: {pin: fatal}\nclasses: {a: {b: c}}\nlayers: [Walls]\nproperties: {a: }\n",
        "[k]: v\n",
        "sources:maps\n",
        "```yaml\nsources: maps\n```\n",
        "sources:\n\t- maps\n",
        "sources: *.tmx\n",
        "sources: *maps\n",
        "sources: \"maps\\q\"\n",
        "rules: a\nsources: [maps\n",
        "rules: a\nlang: \001\n",
        "rules: a\n---\nrules: b\n",
        format("sources: %s", repeated("[", 100000)),
        format("with:\n%s", repeated("- &aN x\n", 101)),
        format("properties:\n  a: &a {%s}\n%s", repeated("kN: 1, ", 5000),
               repeated("  pN: *a\n", 5000)),
        repeated("# Comment N\n", 30000),
    };
    const char *all = "";
    touch("a.tmx");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_file("mapc.yaml", files[i]);
        CU_ASSERT_PTR_NULL(open_project(""));
        all = format("%s%s\n", all, messages);
    }
    EXPECT_GOLDEN(all, "project/bad-settings.txt");
}

TEST_MAIN(TEST(every_key_is_read), TEST(settings_survive_windows_and_pasting),
          TEST(the_command_line_wins), TEST(folders_are_searched_in_order_and_files_come_once),
          TEST(games_and_packs_are_recognised), TEST(with_no_source_there_are_defaults),
          TEST(patterns_choose_and_exclude),
          TEST(sources_outside_the_settings_folder_are_excluded_too),
          TEST(one_map_borrows_its_projects_settings_but_not_its_sources),
          TEST(a_second_project_gives_only_its_sources), TEST(bad_sources_say_why),
          TEST(what_may_not_be_read_says_so), TEST(bad_settings_say_why))
