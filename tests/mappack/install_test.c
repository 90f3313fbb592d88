/* The library as its users get it, installed or copied, building the manual's examples. */
#include "stage.h"

#define EXAMPLES "\"$SOURCE/docs/examples\""

/* Leaves the demo's pack in out/, and returns the presses from its start to the cave. */
static const char *way_to_the_cave(void)
{
    stage_build("\"$SOURCE/maps-src\"");
    Run result = run("mapc route out/world.mappack town:5,8 cave --format json");
    return json_string_value(json_object_get(parse_json(result.out), "moves"));
}

static void expect_to_stroll(const char *program, const char *presses)
{
    Run result = run("echo %s | tr UDLR wsad | %s out/world.mappack town 5 8", presses, program);
    EXPECT_STATUS(result, 0);
    EXPECT_HAS(result.out, "@");
    EXPECT_HAS(result.out, "\ncave:");
}

/* From a build of its own, since this one may be instrumented. */
static void the_examples_run_against_an_installed_tree_that_has_moved(void)
{
    const char *presses = way_to_the_cave();
    EXPECT_STATUS(
        run("unset CFLAGS LDFLAGS; cmake -S \"$SOURCE/formats/mappack\" -B library -G Ninja"
            " -DCMAKE_INSTALL_LIBDIR=lib && cmake --build library &&"
            " cmake --install library --prefix first && mv first usr"),
        0);
    EXPECT_STATUS(run("cc " EXAMPLES "/stroll.c -o stroll"
                      " $(PKG_CONFIG_PATH=usr/lib/pkgconfig pkg-config --cflags --libs mappack)"),
                  0);
    expect_to_stroll("LD_LIBRARY_PATH=usr/lib ./stroll", presses);
    EXPECT_STATUS(run("cmake -S " EXAMPLES " -B game -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/usr\" &&"
                      " cmake --build game"),
                  0);
    expect_to_stroll("game/stroll", presses);

    const char *python = "LD_LIBRARY_PATH=usr/lib python3 " EXAMPLES "/route.py out/world.mappack";
    EXPECT_TEXT(run("%s town:5,8 cave surf cut", python).out, format("%s\n", presses));
    EXPECT_TEXT(run("%s town:5,8 town:0,0", python).err, "there is no route\n");
    EXPECT_TEXT(run("LD_LIBRARY_PATH=usr/lib python3 -B " EXAMPLES
                    "/bot.py out/world.mappack town:5,8 cave")
                    .out,
                "arrived in 50 of 50 runs\n");
    EXPECT_TEXT(run("nm -D --defined-only usr/lib/libmappack.so >exported;"
                    " grep -oh 'mp_[a-z_]*(' usr/include/*.h | tr -d '(' |"
                    " while read -r name; do grep -q \" $name$\" exported || echo \"$name\"; done")
                    .out,
                "");
    EXPECT_TEXT(run("nm -D --defined-only usr/lib/libmappack.so | awk '$2 == \"T\" { print $3 }' |"
                    " while read -r name; do grep -q \"[ *]$name(\" usr/include/mappack.h ||"
                    " echo \"$name\"; done")
                    .out,
                "");
}

static void a_copy_of_the_folder_builds_with_libc_alone_and_serves_cpp(void)
{
    const char *presses = way_to_the_cave();
    EXPECT_STATUS(run("cp -r \"$SOURCE/formats/mappack\" . && cd mappack &&"
                      " cc -std=c11 -pedantic -Wall -Wextra -Werror -fno-pie -c *.c"),
                  0);
    /* It calls nothing that allocates or prints, and has no variable outside a function's frame. */
    EXPECT_TEXT(run("nm -u mappack/*.o | grep ' U ' | grep -Ev ' "
                    "(mp_|mem|str(len|n?cmp|chr|spn)$|abs$|__)'")
                    .out,
                "");
    EXPECT_TEXT(run("nm mappack/*.o | grep -i ' [bcd] '").out, "");
    EXPECT_STATUS(run("cc -no-pie -Imappack " EXAMPLES "/stroll.c mappack/*.o -o stroll"), 0);
    expect_to_stroll("./stroll", presses);

    write_file("game.cpp", "#include <cstdio>\n"
                           "#include \"mappack.h\"\n"
                           "alignas(4) static char bytes[1 << 20], scratch[1 << 20];\n"
                           "int main() {\n"
                           "    MpPack pack;\n"
                           "    mp_open(&pack, bytes, std::fread(bytes, 1, sizeof bytes, stdin));\n"
                           "    MpQuery query{};\n"
                           "    query.player.abilities = mp_assumed_abilities(&pack);\n"
                           "    query.from = mp_find_place(&pack, \"town\", 5, 8);\n"
                           "    query.to = {mp_find_map(&pack, \"cave\"), MP_NONE};\n"
                           "    MpRoute route;\n"
                           "    mp_route(&pack, &query, scratch, sizeof scratch, &route);\n"
                           "    std::fputs(route.presses, stdout);\n"
                           "}\n");
    Run result = run("c++ -std=c++11 -pedantic -Wall -Wextra -Werror -no-pie -Imappack game.cpp"
                     " mappack/*.o -o game && ./game < out/world.mappack");
    EXPECT_STATUS(result, 0);
    EXPECT_TEXT(result.out, presses);
}

TEST_MAIN(TEST(the_examples_run_against_an_installed_tree_that_has_moved),
          TEST(a_copy_of_the_folder_builds_with_libc_alone_and_serves_cpp))
