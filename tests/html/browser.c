/* The DevTools protocol is JSON messages, each ended by a NUL, on descriptors 3 and 4. */
#include "browser.h"

#include <glib-unix.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    COMMAND_FD = 3,
    REPLY_FD = 4,
    PATIENCE_SECONDS = 60
};

static struct {
    GPid pid;
    FILE *commands, *replies;
    char *session;
    int last_id;
} browser;

/* ---- The pipe ---- */

static void check_event(const json_t *message, const char *text)
{
    const char *const complaints[] = {"Runtime.exceptionThrown", "Runtime.consoleAPICalled",
                                      "Log.entryAdded", NULL};
    const char *method = json_string_value(json_object_get(message, "method"));
    if (method && g_strv_contains(complaints, method))
        EXPECT_TEXT(text, "no complaint from the page");
}

/* Takes `parameters`, and returns a new reference to the reply. */
static json_t *exchange(const char *method, json_t *parameters)
{
    json_t *command = json_pack("{s:i, s:s, s:o, s:s*}", "id", ++browser.last_id, "method", method,
                                "params", parameters, "sessionId", browser.session);
    json_dumpf(command, browser.commands, JSON_COMPACT);
    json_decref(command);
    fputc('\0', browser.commands);
    fflush(browser.commands);
    for (;;) {
        g_autofree char *text = NULL;
        size_t room = 0;
        if (getdelim(&text, &room, '\0', browser.replies) < 0)
            g_error("Chromium has gone; set MAPC_CHROMIUM_LOG=1 to see why");
        json_t *message = json_loads(text, 0, NULL);
        if (json_integer_value(json_object_get(message, "id")) == browser.last_id)
            return message;
        check_event(message, text);
        json_decref(message);
    }
}

json_t *browser_call(const char *method, const char *parameters, ...)
{
    va_list args;
    va_start(args, parameters);
    json_t *reply = keep_json(exchange(method, json_vpack_ex(NULL, 0, parameters, args)));
    va_end(args);
    json_t *error = json_object_get(reply, "error");
    if (error)
        EXPECT_TEXT(json_compact(error), method);
    return json_object_get(reply, "result");
}

static void launch(const char *program, const char *profile)
{
    g_autofree char *profile_flag = g_strconcat("--user-data-dir=", profile, NULL);
    const char *const argv[] = {program,
                                "--headless",
                                "--remote-debugging-pipe",
                                "--disable-gpu",
                                "--no-sandbox", /* Containers have none; the pages are ours. */
                                "--host-resolver-rules=MAP * ~NOTFOUND",
                                "--disable-quic",
                                "--no-first-run",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync",
                                "--disable-dev-shm-usage",
                                profile_flag,
                                "about:blank",
                                NULL};
    int commands[2], replies[2];
    g_unix_open_pipe(commands, FD_CLOEXEC, NULL);
    g_unix_open_pipe(replies, FD_CLOEXEC, NULL);
    const int sources[] = {commands[0], replies[1]}, targets[] = {COMMAND_FD, REPLY_FD};
    GSpawnFlags quiet = g_getenv("MAPC_CHROMIUM_LOG") ? 0 : G_SPAWN_STDERR_TO_DEV_NULL;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async_with_pipes_and_fds(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | quiet, NULL,
                                          NULL, -1, -1, -1, sources, targets, 2, &browser.pid, NULL,
                                          NULL, NULL, &error))
        g_error("%s", error->message);
    close(commands[0]);
    close(replies[1]);
    browser.commands = fdopen(commands[1], "w");
    browser.replies = fdopen(replies[0], "r");
}

static void attach_to_a_tab(void)
{
    json_t *tab = exchange("Target.createTarget", json_pack("{s:s}", "url", "about:blank"));
    json_t *id = json_object_get(json_object_get(tab, "result"), "targetId");
    json_t *attached =
        exchange("Target.attachToTarget", json_pack("{s:O, s:b}", "targetId", id, "flatten", true));
    browser.session = g_strdup(
        json_string_value(json_object_get(json_object_get(attached, "result"), "sessionId")));
    json_decref(attached);
    json_decref(tab);
    json_decref(exchange("Runtime.enable", json_object()));
    json_decref(exchange("Log.enable", json_object()));
}

/* Chromium quits when its pipe closes. */
static void quit(const char *profile)
{
    fclose(browser.commands);
    waitpid(browser.pid, NULL, 0);
    fclose(browser.replies);
    g_free(browser.session);
    const char *argv[] = {"rm", "-rf", profile, NULL};
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                 NULL, NULL, NULL, NULL, NULL);
}

int run_browser_tests(const Test *tests, size_t count, int argc, char **argv)
{
    const char *const names[] = {g_getenv("MAPC_CHROMIUM"), "chromium", "chromium-browser",
                                 "google-chrome"};
    g_autofree char *program = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names) && !program; i++)
        program = names[i] ? g_find_program_in_path(names[i]) : NULL;
    if (!program) {
        puts("skipped: no Chromium on the PATH or in MAPC_CHROMIUM");
        return TEST_SKIPPED;
    }
    g_autofree char *profile = g_dir_make_tmp("mapc-browser-XXXXXX", NULL);
    launch(program, profile);
    attach_to_a_tab();
    int status = run_tests(tests, count, argc, argv);
    quit(profile);
    return status;
}

/* ---- Asking ---- */

static const char *quoted(const char *text)
{
    return json_compact(keep_json(json_string(text)));
}

static const char *evaluate(const char *expression)
{
    json_t *reply = browser_call("Runtime.evaluate", "{s:s, s:b}", "expression",
                                 format("(async () => String(await (%s)))()", expression),
                                 "awaitPromise", true);
    if (json_object_get(reply, "exceptionDetails"))
        EXPECT_TEXT(json_compact(reply), expression);
    const char *text =
        json_string_value(json_object_get(json_object_get(reply, "result"), "value"));
    return text ? text : "";
}

void browser_wait(const char *expression)
{
    const char *outcome =
        evaluate(format("new Promise((done) => { const end = Date.now() + %d000;"
                        "  const poll = () => (%s) ? done('true')"
                        "    : Date.now() > end ? done('never true') : setTimeout(poll, 5);"
                        "  poll(); })",
                        PATIENCE_SECONDS, expression));
    EXPECT_TEXT(format("%s: %s", expression, outcome), format("%s: true", expression));
}

static void settle(void)
{
    browser_wait("document.querySelector('#canvas')?.getAttribute('aria-busy') === 'false'");
}

const char *browser_ask(const char *expression)
{
    settle();
    return evaluate(expression);
}

const char *browser_text(const char *selector)
{
    return browser_ask(format("((found) => found?.checkVisibility() ? found.innerText : '')"
                              "(document.querySelector(%s))",
                              quoted(selector)));
}

static Spot ask_spot(const char *expression)
{
    char *rest;
    double x = g_ascii_strtod(browser_ask(expression), &rest);
    return (Spot){(int)x, *rest ? (int)g_ascii_strtod(rest + 1, NULL) : 0};
}

Spot browser_element(const char *selector)
{
    return ask_spot(format("((found) => { found.scrollIntoView({block: 'nearest'});"
                           "  const box = found.getBoundingClientRect();"
                           "  return [box.x + box.width / 2, box.y + box.height / 2];"
                           "})(document.querySelector(%s))",
                           quoted(selector)));
}

Spot browser_cell(const char *map, int x, int y)
{
    return ask_spot(format("(async () => {"
                           "  const { camera, canvas } = await import('atlas/camera.js');"
                           "  const { placements } = await import('atlas/scene.js');"
                           "  const at = placements().find(({ map }) => map.name === %s);"
                           "  const box = camera.toCanvas({x: at.x + %d.5, y: at.y + %d.5});"
                           "  const { left, top } = canvas.getBoundingClientRect();"
                           "  return [left + box.x, top + box.y]; })()",
                           quoted(map), x, y));
}

const char *browser_colour(Spot spot)
{
    return browser_ask(format("((canvas) => {"
                              "  const { left, top } = canvas.getBoundingClientRect();"
                              "  const probe = new OffscreenCanvas(1, 1).getContext('2d');"
                              "  probe.drawImage(canvas, Math.round(left) - %d,"
                              "                  Math.round(top) - %d);"
                              "  return probe.getImageData(0, 0, 1, 1).data.slice(0, 3);"
                              "})(document.querySelector('#canvas'))",
                              spot.x, spot.y));
}

/* ---- Acting ---- */

void browser_resize(int width, int height)
{
    browser_call("Emulation.setDeviceMetricsOverride", "{s:i, s:i, s:i, s:b}", "width", width,
                 "height", height, "deviceScaleFactor", 1, "mobile", false);
}

void browser_open(const char *path, const char *fragment)
{
    static int visit;
    const char *absolute = keep(g_canonicalize_filename(path, NULL), g_free);
    const char *uri = keep(g_filename_to_uri(absolute, NULL, NULL), g_free);
    /* The query keeps a change of fragment from passing for a jump within the page. */
    browser_call("Page.navigate", "{s:s}", "url", format("%s?%d%s", uri, ++visit, fragment));
    settle();
}

static void mouse(const char *type, Spot spot, bool held)
{
    bool moves = g_str_equal(type, "mouseMoved");
    browser_call("Input.dispatchMouseEvent", "{s:s, s:i, s:i, s:s, s:i}", "type", type, "x", spot.x,
                 "y", spot.y, "button", held ? "left" : "none", "clickCount", !moves);
}

void browser_point(Spot spot)
{
    mouse("mouseMoved", spot, false);
}

void browser_drag(Spot from, Spot to)
{
    mouse("mousePressed", from, true);
    if (from.x != to.x || from.y != to.y)
        mouse("mouseMoved", to, true);
    mouse("mouseReleased", to, true);
}

void browser_click(Spot spot)
{
    browser_drag(spot, spot);
}

void browser_press(const char *keys)
{
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name; name++) {
        const char *key = g_str_equal(*name, "Space") ? " " : *name;
        /* What the browser itself does with a key goes by its code and its text. */
        const char *const coded[] = {['\t'] = "Tab", ['\r'] = "Enter", ['\033'] = "Escape"};
        int code = 0;
        for (int i = 0; i < (int)G_N_ELEMENTS(coded); i++)
            code = g_strcmp0(coded[i], key) == 0 ? i : code;
        const char *text = code == '\r' ? "\r" : strlen(key) == 1 ? key : NULL;
        browser_call("Input.dispatchKeyEvent", "{s:s, s:s, s:s*, s:i}", "type", "keyDown", "key",
                     key, "text", text, "windowsVirtualKeyCode", code);
        browser_call("Input.dispatchKeyEvent", "{s:s, s:s}", "type", "keyUp", "key", key);
    }
}

void browser_type(const char *text)
{
    browser_call("Input.insertText", "{s:s}", "text", text);
}
