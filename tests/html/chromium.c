/* The DevTools protocol is JSON messages, each ended by a NUL, on descriptors 3 and 4. */
#include "browser_engine.h"

#include <glib-unix.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    COMMAND_FD = 3,
    REPLY_FD = 4
};

static struct {
    GPid pid;
    FILE *commands, *replies;
    char *session;
    int last_id;
} browser;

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

/* Sends a command, whose parameters are given as for json_pack. Returns its result. */
static json_t *call(const char *method, const char *parameters, ...)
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

static void spawn(const char *program, const char *profile)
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

static void launch(const char *program, const char *profile)
{
    spawn(program, profile);
    attach_to_a_tab();
}

/* Chromium quits when its pipe closes. */
static void quit(void)
{
    fclose(browser.commands);
    waitpid(browser.pid, NULL, 0);
    fclose(browser.replies);
    g_free(browser.session);
}

static void navigate(const char *url)
{
    call("Page.navigate", "{s:s}", "url", url);
}

static void resize(int width, int height)
{
    call("Emulation.setDeviceMetricsOverride", "{s:i, s:i, s:i, s:b}", "width", width, "height",
         height, "deviceScaleFactor", 1, "mobile", false);
}

static void reduce_motion(bool reduced)
{
    call("Emulation.setEmulatedMedia", "{s:[{s:s, s:s}]}", "features", "name",
         "prefers-reduced-motion", "value", reduced ? "reduce" : "no-preference");
}

static const char *evaluate(const char *expression)
{
    json_t *reply =
        call("Runtime.evaluate", "{s:s, s:b}", "expression", expression, "awaitPromise", true);
    if (json_object_get(reply, "exceptionDetails"))
        EXPECT_TEXT(json_compact(reply), expression);
    return json_string_value(json_object_get(json_object_get(reply, "result"), "value"));
}

static void mouse(Gesture gesture, Spot spot, bool held)
{
    static const char *const types[] = {"mousePressed", "mouseMoved", "mouseReleased"};
    call("Input.dispatchMouseEvent", "{s:s, s:i, s:i, s:s, s:i}", "type", types[gesture], "x",
         spot.x, "y", spot.y, "button", held ? "left" : "none", "clickCount",
         gesture == GESTURE_MOVE ? 0 : 1);
}

static void touch(Gesture gesture, const Spot *fingers, size_t count)
{
    static const char *const types[] = {"touchStart", "touchMove", "touchEnd"};
    json_t *points = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(points, json_pack("{s:i, s:i, s:i}", "id", (int)i, "x", fingers[i].x,
                                                "y", fingers[i].y));
    call("Input.dispatchTouchEvent", "{s:s, s:o}", "type", types[gesture], "touchPoints", points);
}

static void wheel(Spot spot, int pixels)
{
    call("Input.dispatchMouseEvent", "{s:s, s:i, s:i, s:i, s:i}", "type", "mouseWheel", "x", spot.x,
         "y", spot.y, "deltaX", 0, "deltaY", pixels);
}

static void press(const char *key)
{
    /* What the browser itself does with a key goes by its code and its text. */
    const char *const coded[] = {['\t'] = "Tab", ['\r'] = "Enter", ['\033'] = "Escape"};
    int code = 0;
    for (int i = 0; i < (int)G_N_ELEMENTS(coded); i++)
        code = g_strcmp0(coded[i], key) == 0 ? i : code;
    const char *text = code == '\r' ? "\r" : g_utf8_strlen(key, -1) == 1 ? key : NULL;
    call("Input.dispatchKeyEvent", "{s:s, s:s, s:s*, s:i}", "type", "keyDown", "key", key, "text",
         text, "windowsVirtualKeyCode", code);
    call("Input.dispatchKeyEvent", "{s:s, s:s}", "type", "keyUp", "key", key);
}

const BrowserEngine chromium_engine = {
    "MAPC_CHROMIUM", {"chromium", "chromium-browser", "google-chrome"},
    launch,          quit,
    navigate,        resize,
    reduce_motion,   evaluate,
    mouse,           touch,
    wheel,           press};
