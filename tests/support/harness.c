/* Runs CUnit tests in scratch folders, and runs commands for them. */
#include "harness.h"

#include <CUnit/Basic.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

typedef struct Kept {
    void *thing;
    GDestroyNotify destroy;
} Kept;

static GArray *kept;
static const char *scratch;

void *keep(void *thing, GDestroyNotify destroy)
{
    Kept item = {thing, destroy};
    if (!kept) /* A fuzz target runs no tests. */
        kept = g_array_new(FALSE, FALSE, sizeof(Kept));
    if (thing)
        g_array_append_val(kept, item);
    return thing;
}

const char *keep_text(GString *text)
{
    return keep(g_string_free(text, FALSE), g_free);
}

const char *format(const char *pattern, ...)
{
    va_list args;
    va_start(args, pattern);
    char *text = g_strdup_vprintf(pattern, args);
    va_end(args);
    return keep(text, g_free);
}

static void enter_scratch(void)
{
    kept = g_array_new(FALSE, FALSE, sizeof(Kept));
    scratch = keep(g_dir_make_tmp("mapc-test-XXXXXX", NULL), g_free);
    if (!scratch || g_chdir(scratch) != 0)
        g_error("cannot make a scratch folder");
}

static void leave_scratch(void)
{
    if (g_chdir("/") == 0)
        run("chmod -R u+rwX '%s'; rm -rf '%s'", scratch, scratch);
    for (guint i = kept->len; i-- > 0;)
        g_array_index(kept, Kept, i).destroy(g_array_index(kept, Kept, i).thing);
    g_array_unref(kept);
}

int run_tests(const Test *tests, size_t count, int argc, char **argv)
{
    const char *other = g_getenv("MAPC_TEST_PATH"); /* A folder with another mapc to test. */
    g_autofree char *path =
        g_strconcat(other ? other : BUILD_DIR "/bin", ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_setenv("SOURCE", SOURCE_DIR, TRUE);

    CU_initialize_registry();
    CU_pSuite suite =
        CU_add_suite_with_setup_and_teardown(argv[0], NULL, NULL, enter_scratch, leave_scratch);
    const char *left_out = g_getenv("MAPC_TESTS_LEFT_OUT"); /* Names, each between spaces. */
    for (size_t i = 0; i < count; i++) {
        g_autofree char *word = g_strdup_printf(" %s ", tests[i].name);
        if (left_out && strstr(left_out, word))
            printf("skipped: %s\n", tests[i].name);
        else if (argc < 2 || strstr(tests[i].name, argv[1]))
            CU_add_test(suite, tests[i].name, tests[i].function);
    }
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();
    bool passed = CU_get_number_of_failures() == 0 && CU_get_number_of_asserts() > 0;
    CU_cleanup_registry();
    return passed ? 0 : 1;
}

int run_corpus_tests(const Test *tests, size_t count, int argc, char **argv)
{
    const char *corpus = g_getenv("MAPC_CORPUS");
    if (!corpus || !*corpus) {
        puts("skipped: MAPC_CORPUS does not name a folder of real games");
        return TEST_SKIPPED;
    }
    g_autofree char *absolute = g_canonicalize_filename(corpus, NULL);
    g_setenv("MAPC_CORPUS", absolute, TRUE);
    return run_tests(tests, count, argc, argv);
}

const char *format_diags(const Diags *diags)
{
    GString *out = g_string_new(NULL);
    diags_format(out, diags, false);
    return keep_text(out);
}

const char *corpus_path(const char *relative)
{
    return format("%s/%s", g_getenv("MAPC_CORPUS"), relative);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    g_remove(path); /* Some versions of GLib would leave the tail of a longer file. */
    if (!g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666, NULL))
        g_error("cannot write %s", path);
}

char **corpus_rows(const char *relative)
{
    return split_lines(read_file(corpus_path(relative), NULL)) + 1;
}

char **fields_of(const char *row, const char *separator)
{
    return keep(g_strsplit(row, separator, -1), (GDestroyNotify)g_strfreev);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static bool verdict(bool passed, const char *file, int line, const char *why)
{
    return CU_assertImplementation(passed, line, why, file, "", CU_FALSE);
}

const char *read_file(const char *path, size_t *size)
{
    char *bytes = NULL;
    if (size)
        *size = 0;
    if (g_file_get_contents(path, &bytes, size, NULL))
        return keep(bytes, g_free);
    verdict(false, __FILE__, __LINE__, format("cannot read %s", path));
    return "";
}

char **split_lines(const char *text)
{
    char **lines = fields_of(text, "\n");
    guint count = g_strv_length(lines);
    if (count > 0 && !*lines[count - 1])
        g_clear_pointer(&lines[count - 1], g_free);
    return lines;
}

static void release_json(void *json)
{
    json_decref(json);
}

json_t *keep_json(json_t *json)
{
    return keep(json, release_json);
}

const char *json_compact(const json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
    return text ? keep(text, free) : "";
}

json_t *parse_json(const char *text)
{
    json_error_t error;
    json_t *json = keep_json(json_loads(text, 0, &error));
    if (!json)
        verdict(false, __FILE__, __LINE__, format("not JSON: %s\n%.200s", error.text, text));
    return json ? json : json_null();
}

Run run(const char *pattern, ...)
{
    va_list args;
    va_start(args, pattern);
    g_autofree char *command = g_strdup_vprintf(pattern, args);
    va_end(args);

    char *argv[] = {"/bin/sh", "-c", command, NULL}, *out, *err;
    int status;
    if (!g_spawn_sync(NULL, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err, &status, NULL))
        g_error("cannot run %s", command);
    status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return (Run){status, keep(out, g_free), keep(err, g_free)};
}

const char *transcript_of(int status, const char *const *commands)
{
    const char *text = "";
    for (; *commands; commands++) {
        Run result = run("%s", *commands);
        EXPECT_STATUS(result, status);
        text = format("%s$ %s\n%s%s\n", text, *commands, result.err, result.out);
    }
    return text;
}

bool expect_int(long long actual, long long expected, const char *what, const char *file, int line)
{
    bool same = actual == expected;
    return verdict(same, file, line,
                   same ? "" : format("%s is %lld, not %lld", what, actual, expected));
}

bool expect_text(const char *actual, const char *expected, const char *file, int line)
{
    bool same = g_strcmp0(actual, expected) == 0;
    return verdict(same, file, line,
                   same ? "" : format("got:\n%s\nexpected:\n%s", actual, expected));
}

bool expect_part(const char *text, const char *part, bool wanted, const char *file, int line)
{
    bool right = text && (strstr(text, part) != NULL) == wanted;
    return verdict(right, file, line,
                   right ? ""
                         : format("'%s' is %s:\n%.4000s", part, wanted ? "not in" : "in", text));
}

bool expect_status(Run result, int expected, const char *file, int line)
{
    bool same = result.status == expected;
    return verdict(same, file, line,
                   same ? ""
                        : format("status %d, not %d:\n%.4000s%.4000s", result.status, expected,
                                 result.out, result.err));
}

bool expect_golden(const char *actual, const char *name, const char *file, int line)
{
    const char *path = format(SOURCE_DIR "/tests/golden/%s", name);
    if (g_getenv("MAPC_UPDATE_GOLDEN"))
        write_file(path, actual);
    return expect_text(actual, read_file(path, NULL), file, line);
}
