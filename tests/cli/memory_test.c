/* Under a limit on the address space, mapc works or says why not. */
#include <stdio.h>

#include "harness.h"

#ifndef __has_feature
#define HAS_FEATURE(name) 0
#else
#define HAS_FEATURE(name) __has_feature(name)
#endif

#define LIMITED "ulimit -v 400000; "

static void a_build_fits(void)
{
    EXPECT_STATUS(run(LIMITED "mapc build \"$SOURCE/maps-src\" -j 4 -o limited"), 0);
    EXPECT_STATUS(run("mapc build \"$SOURCE/maps-src\" -o free && diff -r free limited"), 0);
}

static void running_out_is_an_error(void)
{
    static const char png[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x3F\0\0\0\x3F\0\x08\x06\0\0\0crc."
                              "\0\0\0\1IDATxcrc.\0\0\0\0IENDcrc.";
    write_bytes("vast.png", png, sizeof png);
    write_file("vast.tmx", "<map width='4096' height='4096' tilewidth='1' tileheight='1'/>");
    write_file("sheet.tmx", "<map width='1' height='1' tilewidth='1' tileheight='1'><imagelayer>"
                            "<image source='vast.png'/></imagelayer></map>");
    EXPECT_HAS(TRANSCRIPT(2, LIMITED "mapc build vast.tmx"), "past the memory limit");
    EXPECT_GOLDEN(TRANSCRIPT(2, LIMITED "mapc build sheet.tmx --emit png"), "cli/memory.txt");
}

static int run_unless_sanitized(const Test *tests, size_t count, int argc, char **argv)
{
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__ ||                                 \
    HAS_FEATURE(address_sanitizer) || HAS_FEATURE(thread_sanitizer)
    puts("skipped: a sanitizer reserves more address space than the limit allows");
    return TEST_SKIPPED;
#endif
    return run_tests(tests, count, argc, argv);
}

TEST_MAIN_WITH(run_unless_sanitized, TEST(a_build_fits), TEST(running_out_is_an_error))
