/* Firefox's Marionette takes WebDriver commands on a local port, as "LENGTH:[0, id, name, {...}]".
 */
#include <arpa/inet.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "browser_engine.h"

enum {
    WAIT_SECONDS = 120,
    POLL_US = 20000
};

static struct {
    GPid pid;
    FILE *commands, *replies;
    int last_id;
} browser;

/* Port 0 is any that is free. With no names to look up and no proxy, Firefox reaches no other host.
 */
static const char preferences[] = "user_pref('marionette.port', 0);\n"
                                  "user_pref('network.dns.disabled', true);\n"
                                  "user_pref('network.trr.mode', 5);\n"
                                  "user_pref('network.proxy.type', 0);\n"
                                  "user_pref('network.captive-portal-service.enabled', false);\n"
                                  "user_pref('network.connectivity-service.enabled', false);\n"
                                  "user_pref('ui.prefersReducedMotion', 1);\n"
                                  "user_pref('accessibility.tabfocus', 7);\n";

/* Takes `parameters`, and returns a new reference to the reply: [1, id, error, result]. */
static json_t *exchange(const char *name, json_t *parameters)
{
    if (name) {
        json_t *command = json_pack("[i, i, s, o]", 0, ++browser.last_id, name, parameters);
        g_autofree char *text = json_dumps(command, JSON_COMPACT);
        json_decref(command);
        fprintf(browser.commands, "%zu:%s", strlen(text), text);
        fflush(browser.commands);
    }
    g_autofree char *digits = NULL;
    size_t room = 0;
    if (getdelim(&digits, &room, ':', browser.replies) < 0)
        g_error("Firefox has gone");
    size_t size = g_ascii_strtoull(digits, NULL, 10);
    g_autofree char *reply = g_malloc(size);
    return json_loadb(reply, fread(reply, 1, size, browser.replies), 0, NULL);
}

static json_t *call(const char *name, json_t *parameters)
{
    json_t *reply = keep_json(exchange(name, parameters));
    if (!json_is_null(json_array_get(reply, 2)))
        EXPECT_TEXT(json_compact(json_object_get(json_array_get(reply, 2), "message")), name);
    return json_array_get(reply, 3);
}

static uint16_t wait_for_port(const char *profile)
{
    g_autofree char *file = g_build_filename(profile, "MarionetteActivePort", NULL);
    for (int i = 0; i < WAIT_SECONDS * (G_USEC_PER_SEC / POLL_US); i++, g_usleep(POLL_US)) {
        g_autofree char *text = NULL;
        if (g_file_get_contents(file, &text, NULL, NULL) && *text)
            return (uint16_t)g_ascii_strtoull(text, NULL, 10);
    }
    g_error("Firefox did not start");
}

static void launch(const char *program, const char *profile)
{
    g_autofree char *file = g_build_filename(profile, "user.js", NULL);
    write_file(file, preferences);
    const char *argv[] = {program, "--headless", "--marionette", "--no-remote", "--profile",
                          profile, NULL};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "HOME", profile, TRUE);
    GSpawnFlags flags =
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    if (!g_spawn_async(NULL, (char **)argv, environment, flags, NULL, NULL, &browser.pid, NULL))
        g_error("cannot run %s", program);

    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(wait_for_port(profile)),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int line = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(line, (struct sockaddr *)&address, sizeof address) != 0)
        g_error("cannot reach Firefox");
    browser.commands = fdopen(line, "w");
    browser.replies = fdopen(dup(line), "r");
    json_decref(exchange(NULL, NULL)); /* Its greeting. */
    json_decref(exchange("WebDriver:NewSession",
                         json_pack("{s:{s:i}}", "timeouts", "script", WAIT_SECONDS * 1000)));
}

static void quit(void)
{
    json_decref(exchange("Marionette:Quit", json_object()));
    fclose(browser.commands);
    fclose(browser.replies);
    waitpid(browser.pid, NULL, 0);
}

static json_t *execute(const char *script, const char *argument)
{
    return json_object_get(call("WebDriver:ExecuteScript",
                                json_pack("{s:s, s:[s]}", "script", script, "args", argument)),
                           "value");
}

/* Only a script of the page's own can import its modules. What the page throws is the answer. */
static const char *evaluate(const char *expression)
{
    return json_string_value(execute("const script = document.createElement('script');"
                                     "script.text = `window.answer = ${arguments[0]}`;"
                                     "document.head.append(script); script.remove();"
                                     "return window.thrown ?? window.answer;",
                                     expression));
}

static void navigate(const char *url)
{
    /* Marionette takes the same file with another fragment for a jump, and would not wait. */
    call("WebDriver:Navigate", json_pack("{s:s}", "url", "about:blank"));
    call("WebDriver:Navigate", json_pack("{s:s}", "url", url));
    evaluate("(onerror = (error) => { window.thrown = error; },"
             " onunhandledrejection = ({ reason }) => onerror(String(reason)), '')");
}

/* A window is at least 500 pixels wide, which is still the layout of a phone. */
static void resize(int width, int height)
{
    json_t *frame = execute("return [outerWidth - innerWidth, outerHeight - innerHeight]", "");
    call("WebDriver:SetWindowRect",
         json_pack("{s:I, s:I}", "width", width + json_integer_value(json_array_get(frame, 0)),
                   "height", height + json_integer_value(json_array_get(frame, 1))));
}

/* It is a preference, fixed at the start. */
static void reduce_motion(bool reduced G_GNUC_UNUSED)
{
}

static void perform(json_t *sources)
{
    call("WebDriver:PerformActions", json_pack("{s:o}", "actions", sources));
}

static json_t *pointer(const char *type, size_t number, Gesture gesture, Spot spot)
{
    json_t *actions = json_array();
    if (gesture != GESTURE_UP)
        json_array_append_new(
            actions, json_pack("{s:s, s:i, s:i}", "type", "pointerMove", "x", spot.x, "y", spot.y));
    if (gesture != GESTURE_MOVE)
        json_array_append_new(
            actions, json_pack("{s:s, s:i}", "type",
                               gesture == GESTURE_DOWN ? "pointerDown" : "pointerUp", "button", 0));
    return json_pack("{s:s, s:s, s:{s:s}, s:o}", "type", "pointer", "id",
                     format("%s%zu", type, number), "parameters", "pointerType", type, "actions",
                     actions);
}

static void mouse(Gesture gesture, Spot spot, bool held G_GNUC_UNUSED)
{
    perform(json_pack("[o]", pointer("mouse", 0, gesture, spot)));
}

static void touch(Gesture gesture, const Spot *fingers, size_t count)
{
    json_t *sources = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(sources, pointer("touch", i, gesture, fingers[i]));
    perform(sources);
}

static void wheel(Spot spot, int pixels)
{
    perform(json_pack("[{s:s, s:s, s:[{s:s, s:i, s:i, s:i, s:i}]}]", "type", "wheel", "id", "wheel",
                      "actions", "type", "scroll", "x", spot.x, "y", spot.y, "deltaX", 0, "deltaY",
                      pixels));
}

static void press(const char *key)
{
    static const char *const coded[][2] = {{"Backspace", "\uE003"},  {"Tab", "\uE004"},
                                           {"Enter", "\uE006"},      {"Escape", "\uE00C"},
                                           {"ArrowLeft", "\uE012"},  {"ArrowUp", "\uE013"},
                                           {"ArrowRight", "\uE014"}, {"ArrowDown", "\uE015"}};
    for (size_t i = 0; i < G_N_ELEMENTS(coded); i++)
        key = g_str_equal(key, coded[i][0]) ? coded[i][1] : key;
    perform(json_pack("[{s:s, s:s, s:[{s:s, s:s}, {s:s, s:s}]}]", "type", "key", "id", "keys",
                      "actions", "type", "keyDown", "value", key, "type", "keyUp", "value", key));
}

const BrowserEngine firefox_engine = {"MAPC_FIREFOX", {"firefox-esr", "firefox"},
                                      launch,         quit,
                                      navigate,       resize,
                                      reduce_motion,  evaluate,
                                      mouse,          touch,
                                      wheel,          press};
