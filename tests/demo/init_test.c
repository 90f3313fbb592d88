/* mapc init, in empty folders and among other people's maps. */
#include "harness.h"

#define PROPERTY(name, value) "<property name=\"" name "\" value=\"" value "\"/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define OBJECT(class, x, properties)                                                               \
    "<object type=\"" class "\" x=\"" x "\" y=\"0\"><point/>" PROPERTIES(properties) "</object>"

/* One row of four cells. The first has tile 1, whose insides are `tile`. */
static void write_map(const char *path, const char *tile, const char *layers)
{
    write_file(path, format("<map orientation=\"orthogonal\" width=\"4\" height=\"1\" "
                            "tilewidth=\"16\" tileheight=\"16\">\n"
                            "<tileset firstgid=\"1\" tilewidth=\"16\" tileheight=\"16\">"
                            "<image source=\"%s/maps-src/tilesets/palette.png\"/>"
                            "<tile id=\"1\">%s</tile></tileset>\n"
                            "<layer name=\"Ground\" width=\"4\" height=\"1\">"
                            "<data encoding=\"csv\">2,1,1,1</data></layer>\n%s</map>\n",
                            SOURCE_DIR, tile, layers));
}

static void an_empty_folder_gets_a_game_that_builds_clean(void)
{
    Run init = run("mapc init new/game");
    EXPECT_STATUS(init, 0);
    EXPECT_GOLDEN(format("%s---\n%s", init.out, read_file("new/game/mapc.yaml", NULL)),
                  "demo/init-empty.txt");
    EXPECT_STATUS(run("cd new/game && mapc build"), 0);
    json_t *report = parse_json(read_file("new/game/out/report.json", NULL));
    EXPECT_INT(json_array_size(json_object_get(report, "maps")), 2);
    EXPECT_INT(json_array_size(json_object_get(report, "findings")), 0);
    EXPECT_STATUS(run("diff -r new/game/maps-src/tilesets \"$SOURCE/maps-src/tilesets\""), 0);
}

static void the_starter_goes_only_into_an_empty_folder(void)
{
    write_file("app/package.json", "{\"name\": \"game\"}");
    write_file("app/notes.txt", "Draw the harbour next.\n");
    EXPECT_STATUS(run("mapc init app"), 2);
    EXPECT_TEXT(run("ls app").out, "notes.txt\npackage.json\n");
    write_file("fresh/.gitignore", "out\n");
    EXPECT_HAS(run("mapc init fresh").out, "wrote fresh/maps-src/town.tmx");
}

static void the_commands_for_tiled_work_where_tiled_runs_them(void)
{
    run("mapc init");
    json_t *project = parse_json(read_file("maps-src/game.tiled-project", NULL)), *command;
    size_t i;
    json_array_foreach (json_object_get(project, "commands"), i, command) {
        const char *program, *arguments, *folder;
        json_unpack(command, "{s:s, s:s, s:s}", "command", &program, "arguments", &arguments,
                    "workingDirectory", &folder);
        EXPECT_TEXT(folder, "%projectpath");
        g_autoptr(GString) line = g_string_new(arguments);
        g_string_replace(line, "%mapfile", "\"$PWD/town.tmx\"", 0);
        EXPECT_STATUS(run("cd maps-src && %s %s", program, line->str), 0);
    }
    EXPECT_INT(i, 2);
}

static void the_classes_for_tiled_change_no_meaning(void)
{
    write_map(
        "maps/a.tmx", PROPERTIES(PROPERTY("water", "true")),
        "<objectgroup>" PROPERTIES(PROPERTY("movement", "wander") PROPERTY("removable", "true"))
            OBJECT("cell", "0", PROPERTY("grass", "true")) OBJECT("npc", "16", "")
                OBJECT("cutscene", "32", "") OBJECT("warp", "48", "") "</objectgroup>");
    write_map("maps/b.tmx", "",
              "<objectgroup>" OBJECT("warp", "0", PROPERTY("to_map", "a")) "</objectgroup>");
    EXPECT_STATUS(run("mapc build maps/a.tmx --emit pack --fail-on never -o without"), 0);
    run("cp \"$SOURCE/maps-src/game.tiled-project\" maps");
    EXPECT_STATUS(run("mapc build maps/a.tmx --emit pack --fail-on never -o with"), 0);
    EXPECT_STATUS(run("cmp with/world.mappack without/world.mappack"), 0);
    EXPECT_STATUS(run("mapc dump maps/b.tmx"), 0);
}

static void nothing_is_overwritten(void)
{
    write_file("game/mapc.yml", "# mine");
    Run again = run("mapc init game && ls game");
    EXPECT_STATUS(again, 0);
    EXPECT_TEXT(again.out, "kept  game/mapc.yml\n\nThis is a project already, so nothing was "
                           "written.\nmapc.yml\n");
}

static void a_games_own_names_become_guesses_that_work(void)
{
    write_map("assets/maps/north/field.tmx", PROPERTIES(PROPERTY("isWall", "true")),
              "<objectgroup name=\"Things\">" OBJECT("Villager", "16", PROPERTY("roams", "true"))
                  OBJECT("Portal", "48",
                         PROPERTY("destMap", "hut") PROPERTY("dest_x", "2") PROPERTY("dest_y", "0")
                             PROPERTY("sound", "creak")) "</objectgroup>");
    write_map("assets/maps/hut.tmx",
              PROPERTIES(PROPERTY("Collides", "true")) "<objectgroup><object width=\"16\" "
                                                       "height=\"16\"/></objectgroup>",
              "<layer name=\"Lake 2\" width=\"4\" height=\"1\"><data encoding=\"csv\">0,1,0,0"
              "</data></layer><imagelayer name=\"Sky\"/><objectgroup name=\"Collisions\">" OBJECT(
                  "exit", "48", "") "</objectgroup>");
    Run init = run("mapc init && ls");
    EXPECT_GOLDEN(format("%s---\n%s", init.out, read_file("mapc.yaml", NULL)),
                  "demo/init-names.txt");
    EXPECT_TEXT(run("mapc show --plain --map field").out, "#..+\n");
    EXPECT_TEXT(run("mapc show --plain --map hut").out, "#..+\n");
    EXPECT_TEXT(run("echo field 2 0 R | mapc walk").out, "hut 2 0\n");
    EXPECT_HAS(run("mapc dump").out, "\"wander\"");
}

static void names_stay_text(void)
{
    GString *properties = g_string_new(PROPERTY("a&#10;preset: &quot;x\\", "1") PROPERTY(
        "b&#x2028;rules: x", "1") PROPERTY("wall", "yes&#10;rules: x"));
    for (int i = 0; i < 100; i++)
        g_string_append_printf(properties, PROPERTY("colour_%d", "red"), i);
    write_map("é: [#1]/a.tmx", format(PROPERTIES("%s"), properties->str), "");
    g_string_free(properties, TRUE);
    EXPECT_STATUS(run("mapc init"), 0);
    EXPECT_GOLDEN(read_file("mapc.yaml", NULL), "demo/init-odd-names.txt");
    EXPECT_STATUS(run("mapc dump"), 0);
}

static void known_games_are_recognised(void)
{
    write_map(
        "tuxemon/maps/a.tmx", "",
        "<objectgroup>" OBJECT("event", "0",
                               PROPERTY("act1", "transition_teleport a.tmx,1,0")) "</objectgroup>");
    write_file("pokemon/constants/map_constants.asm", "");
    write_file("ff4/map_prop_en.asm", "");
    write_file("diagrams/rooms/hall.txt", "#####\n#..+#\n#####\n");
    write_file("diagrams/all.world", "{\"maps\": []}");
    Run init = run("for game in tuxemon pokemon ff4 diagrams; do mapc init $game >/dev/null && "
                   "ls $game && sed '1d; /^# The abilities/,$d' $game/mapc.yaml; done");
    EXPECT_GOLDEN(init.out, "demo/init-games.txt");
    EXPECT_STATUS(run("mapc dump tuxemon"), 0);
}

static void the_source_is_the_deepest_folder_that_holds_every_map(void)
{
    write_file("assets/maps/a/deep/hall.txt", "#####\n#..+#\n#####\n");
    write_file("assets/maps/ab/inn.txt", "#####\n#..+#\n#####\n");
    EXPECT_STATUS(run("mapc init"), 0);
    EXPECT_HAS(read_file("mapc.yaml", NULL), "sources: [assets/maps]\n");
}

static void a_broken_map_does_not_stop_it(void)
{
    write_map("good.tmx", PROPERTIES(PROPERTY("solid", "true")), "");
    write_file("iso.tmx", "<map orientation=\"isometric\" width=\"1\" height=\"1\" "
                          "tilewidth=\"16\" tileheight=\"8\"/>");
    Run init = run("mapc init");
    EXPECT_STATUS(init, 0);
    EXPECT_GOLDEN(init.err, "demo/init-broken-map.txt");
    EXPECT_STATUS(run("mapc dump"), 0);
}

static void bad_folders_are_refused(void)
{
    write_file("file", "");
    write_file("outer/mapc.yaml", "sorces: [.]\n");
    write_file("outer/inner/notes", "");
    Run init = run("for dir in file file/below 'a b' outer/inner; do mapc init $dir 2>&1; "
                   "echo status $?; done");
    EXPECT_GOLDEN(init.out, "demo/init-refusals.txt");
}

static void a_file_that_is_cut_short_is_removed(void)
{
    Run init = run("trap '' XFSZ; ulimit -f 1; mapc init");
    EXPECT_STATUS(init, 2);
    EXPECT_HAS(init.err, "cannot write this file");
    EXPECT_TEXT(run("find . -name mapc.yaml -o -name '*.tiled-project'").out, "");
}

TEST_MAIN(TEST(an_empty_folder_gets_a_game_that_builds_clean),
          TEST(the_starter_goes_only_into_an_empty_folder),
          TEST(the_commands_for_tiled_work_where_tiled_runs_them),
          TEST(the_classes_for_tiled_change_no_meaning), TEST(nothing_is_overwritten),
          TEST(a_games_own_names_become_guesses_that_work), TEST(names_stay_text),
          TEST(known_games_are_recognised),
          TEST(the_source_is_the_deepest_folder_that_holds_every_map),
          TEST(a_broken_map_does_not_stop_it), TEST(bad_folders_are_refused),
          TEST(a_file_that_is_cut_short_is_removed))
