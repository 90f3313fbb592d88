/* What every test program shares. Each test runs in an empty folder of its own, with the mapc that
 * was just built first on PATH, and $SOURCE set to the checkout. Whatever the functions here return
 * lasts until the test ends. */
#ifndef MAPC_HARNESS_H
#define MAPC_HARNESS_H

#include <CUnit/CUnit.h>
#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#include "diag.h"

typedef struct Test {
    const char *name;
    void (*function)(void);
} Test;

// clang-format off
#define TEST(function) {#function, function}
// clang-format on

/* Runs the tests, or with an argument only those whose names contain it. */
int run_tests(const Test *tests, size_t count, int argc, char **argv);
/* The same, but skips them all, visibly, unless $MAPC_CORPUS names the real games. */
int run_corpus_tests(const Test *tests, size_t count, int argc, char **argv);

#define TEST_MAIN_WITH(runner, ...)                                                                \
    int main(int argc, char **argv)                                                                \
    {                                                                                              \
        static const Test tests[] = {__VA_ARGS__};                                                 \
        return runner(tests, G_N_ELEMENTS(tests), argc, argv);                                     \
    }
#define TEST_MAIN(...) TEST_MAIN_WITH(run_tests, __VA_ARGS__)
#define CORPUS_TEST_MAIN(...) TEST_MAIN_WITH(run_corpus_tests, __VA_ARGS__)

/* The exit status with which a program tells CTest that it was skipped. */
enum {
    TEST_SKIPPED = 77
};

/* Has `destroy` called on `thing` when the test ends. Returns `thing`. */
void *keep(void *thing, GDestroyNotify destroy);
const char *keep_text(GString *text);
json_t *keep_json(json_t *json);
const char *format(const char *pattern, ...) G_GNUC_PRINTF(1, 2);
/* Diagnostics as the command line prints them. */
const char *format_diags(const Diags *diags);

/* A path under $MAPC_CORPUS. */
const char *corpus_path(const char *relative);
/* The lines of a table there, without its heading. */
char **corpus_rows(const char *relative);
/* The parts of a row, as a NULL-terminated list. */
char **fields_of(const char *row, const char *separator);

/* These make the folders on the way. */
void write_file(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t size);
/* "" and a failed assertion if it cannot be read. `size` may be NULL. */
const char *read_file(const char *path, size_t *size);
/* The lines of a text, as a NULL-terminated list without a last empty one. */
char **split_lines(const char *text);
/* Null and a failed assertion if it is not JSON. */
json_t *parse_json(const char *text);
/* A value without spaces, or "" for NULL. */
const char *json_compact(const json_t *json);

typedef struct Run {
    int status; /* 128 + the signal, if one ended it. */
    const char *out, *err;
} Run;

/* Runs a command line in sh. */
Run run(const char *pattern, ...) G_GNUC_PRINTF(1, 2);

/* Each command line after "$ ", followed by what it printed. Each must end with `status`. */
const char *transcript_of(int status, const char *const *commands);
#define TRANSCRIPT(status, ...) transcript_of(status, (const char *const[]){__VA_ARGS__, NULL})

/* Assertions that show both sides when they fail. */
#define EXPECT_INT(actual, expected) expect_int(actual, expected, #actual, __FILE__, __LINE__)
#define EXPECT_TEXT(actual, expected) expect_text(actual, expected, __FILE__, __LINE__)
#define EXPECT_HAS(text, part) expect_part(text, part, true, __FILE__, __LINE__)
#define EXPECT_LACKS(text, part) expect_part(text, part, false, __FILE__, __LINE__)
#define EXPECT_STATUS(result, expected) expect_status(result, expected, __FILE__, __LINE__)
/* Compares with tests/golden/NAME. With $MAPC_UPDATE_GOLDEN set, rewrites that file instead. */
#define EXPECT_GOLDEN(actual, name) expect_golden(actual, name, __FILE__, __LINE__)

bool expect_int(long long actual, long long expected, const char *what, const char *file, int line);
bool expect_text(const char *actual, const char *expected, const char *file, int line);
bool expect_part(const char *text, const char *part, bool wanted, const char *file, int line);
bool expect_status(Run result, int expected, const char *file, int line);
bool expect_golden(const char *actual, const char *name, const char *file, int line);

#endif
