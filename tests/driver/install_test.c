/* mapc as it is installed and packaged, used from outside the checkout. */
#include <stdio.h>

#include "folders.h"

#define GAME_MAIN                                                                                  \
    "#include <mappack.h>\n"                                                                       \
    "#include <stdio.h>\n"                                                                         \
    "#include \"maps.h\"\n"                                                                        \
    "int main(void) {\n"                                                                           \
    "    static uint32_t bytes[4096];\n"                                                           \
    "    MpPack pack;\n"                                                                           \
    "    FILE *file = fopen(PACK_FILE, \"rb\");\n"                                                 \
    "    if (mp_open(&pack, bytes, fread(bytes, 1, sizeof bytes, file)) == MP_OK)\n"               \
    "        printf(\"%u %u\", mp_map(&pack, 0).width, MAP_WIDTH_ROOM0);\n"                        \
    "    return fclose(file);\n"                                                                   \
    "}\n"

/* A library that was built with a sanitizer links only into a program that has it too. */
#define SAME_FLAGS "CFLAGS=$(sed -n 's/^CMAKE_C_FLAGS:STRING=//p' '" BUILD_DIR "/CMakeCache.txt') "

static void a_game_compiles_its_maps_once_and_after_each_edit(void)
{
    const char *generators[] = {"Ninja", "Unix Makefiles"};
    EXPECT_STATUS(run("cmake --install '" BUILD_DIR "' --prefix first && mv first moved"), 0);
    run("mkdir 'my game'");
    copy_from_docs("CMakeLists.txt");
    run("mv CMakeLists.txt 'my game'");
    write_file("my game/main.c", GAME_MAIN);
    for (size_t i = 0; i < G_N_ELEMENTS(generators); i++) {
        write_rooms("my game/maps-src", 1, ROOM);
        EXPECT_STATUS(run("rm -rf b; " SAME_FLAGS "cmake -S 'my game' -B b -G '%s'"
                          " -DCMAKE_PREFIX_PATH=\"$PWD/moved\"",
                          generators[i]),
                      0);
        EXPECT_HAS(run("cmake --build b").out, "Compiling the maps");
        EXPECT_TEXT(run("b/game").out, "5 5");

        const char *second = run("cmake --build b").out;
        EXPECT_LACKS(second, "Compiling");
        EXPECT_LACKS(second, "Linking");

        write_file("other.txt", OTHER_ROOM);
        change("cp other.txt 'my game/maps-src/room0.txt'");
        EXPECT_STATUS(run("cmake --build b"), 0);
        EXPECT_TEXT(run("b/game").out, "6 6");
    }

    /* A trap fails the build, and fails it again although nothing has changed since. */
    write_file("other.txt", "#######\n#+....#\n##v####\n##.####\n#######\n");
    change("cp other.txt 'my game/maps-src/room0.txt'");
    for (int again = 0; again < 2; again++)
        EXPECT_HAS(run("cmake --build b >log || cat log").out, "[trap]");
}

static void the_packages_hold_a_working_mapc(void)
{
    if (run("command -v dpkg-shlibdeps").status != 0) {
        puts("skipped: this system does not make Debian packages");
        return;
    }
    EXPECT_STATUS(run("cpack --config '" BUILD_DIR "/CPackConfig.cmake' -B ."), 0);
    const char *depends = run("dpkg-deb --field mapc_*.deb Depends").out;
    EXPECT_HAS(depends, "libglib2.0");
    EXPECT_HAS(depends, "libdeflate0");

    const char *files = run("dpkg-deb --contents mapc_*.deb").out;
    const char *wanted[] = {"/usr/share/man/man1/mapc.1",    "/bash-completion/completions/mapc",
                            "/vendor-completions/_mapc",     "/vendor_completions.d/mapc.fish",
                            "/usr/include/mappack.h",        "/libmappack.so.1",
                            "/cmake/mapc/mapc-config.cmake", "/usr/share/doc/mapc/copyright"};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        EXPECT_HAS(files, wanted[i]);

    write_rooms("maps-src", 2, ROOM);
    EXPECT_STATUS(run("mapc build && dpkg-deb --extract mapc_*.deb deb && tar xf mapc-*.tar.gz &&"
                      " deb/usr/bin/mapc build -o from-deb && mapc-*/bin/mapc build -o from-tar"),
                  0);
    EXPECT_SAME_FOLDERS("out", "from-deb");
    EXPECT_SAME_FOLDERS("out", "from-tar");
    EXPECT_STATUS(run("deb/usr/bin/mapc init game && deb/usr/bin/mapc build game -o game/out"), 0);
    EXPECT_STATUS(run("deb/usr/bin/mapc check deb/usr/share/doc/mapc/" BROKEN), 1);
}

TEST_MAIN(TEST(a_game_compiles_its_maps_once_and_after_each_edit),
          TEST(the_packages_hold_a_working_mapc))
