/* What the command line says to a mistake. */
#include "town.h"

static void bad_usage(void)
{
    write_game();
    EXPECT_GOLDEN(TRANSCRIPT(2, "mapc biuld", "mapc build --emti pack", "mapc build --emit pak",
                             "mapc build -j", "mapc build -j 5000", "mapc build --depfile-target x",
                             "mapc show maps --view plyer", "mapc show maps --plain",
                             "mapc dump maps --rules gen2", "mapc dump maps --fail-on always",
                             "mapc dump", "mapc route", "mapc --version >/dev/full"),
                  "cli/usage.txt");
}

static void help_is_for_every_command(void)
{
    Run help = run("mapc --help"), bare = run("mapc");
    EXPECT_STATUS(help, 0);
    EXPECT_STATUS(bare, 2);
    EXPECT_TEXT(bare.err, help.out);
    char **names =
        split_lines(run("mapc --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\).*/\\1/p'").out);
    CU_ASSERT_TRUE(g_strv_length(names) >= 8);
    for (; *names; names++) {
        Run own = run("mapc %s --help", *names);
        EXPECT_STATUS(own, 0);
        EXPECT_HAS(own.out, "Example");
        EXPECT_TEXT(run("mapc help %s", *names).out, own.out);
    }
}

static void unknown_names_and_places(void)
{
    write_game();
    write_file("start.yaml", "sources: maps\nstart: town:9,9\n");
    write_file("notes/readme.txt", "Nothing but words.\n");
    EXPECT_GOLDEN(
        format("%s%s",
               TRANSCRIPT(2, "mapc show maps --map twon", "mapc dump maps --map 'x*'",
                          "mapc route maps town:5,0 inn", "mapc dump start.yaml",
                          "mapc dump notes"),
               TRANSCRIPT(0, "mapc walk maps --with srf </dev/null",
                          "mapc build maps --map inn --emit pack --fail-on never >/dev/null")),
        "cli/names.txt");
}

static void a_bad_line_does_not_stop_a_walk(void)
{
    write_game();
    write_file("lines", "twon 0 0 R\ntown 9 0 R\ntown R\ntown 0 0 north\ntown 0 0 R level=5\n"
                        "town 0 0 R last=cave\ntown 0 0 R\n");
    EXPECT_GOLDEN(TRANSCRIPT(2, "mapc walk maps <lines"), "cli/walk.txt");
}

static void bad_packs(void)
{
    write_game();
    EXPECT_STATUS(run("mapc build maps --emit pack --fail-on never && cp out/world.mappack ."), 0);
    size_t size;
    char *bytes = (char *)read_file("world.mappack", &size);
    write_file("text.mappack", "version https://git-lfs.github.com/spec/v1\n");
    write_bytes("short.mappack", bytes, size / 2);
    bytes[size / 2] ^= 1;
    write_bytes("flipped.mappack", bytes, size);
    EXPECT_GOLDEN(TRANSCRIPT(2, "mapc dump text.mappack", "mapc dump short.mappack",
                             "mapc dump flipped.mappack", "mapc dump world.mappack maps",
                             "mapc dump world.mappack --rules ff4"),
                  "cli/packs.txt");
}

TEST_MAIN(TEST(bad_usage), TEST(help_is_for_every_command), TEST(unknown_names_and_places),
          TEST(a_bad_line_does_not_stop_a_walk), TEST(bad_packs))
