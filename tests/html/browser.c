/* What a test does in a browser, whichever it is. */
#include <stdio.h>

#include "browser_engine.h"

enum {
    PATIENCE_SECONDS = 30
};

static const BrowserEngine *engine;

int run_browser_tests(const Test *tests, size_t count, int argc, char **argv)
{
    engine =
        g_strcmp0(g_getenv("MAPC_BROWSER"), "firefox") == 0 ? &firefox_engine : &chromium_engine;
    g_autofree char *program = g_strdup(g_getenv(engine->variable));
    for (const char *const *name = engine->programs; *name && !program; name++)
        program = g_find_program_in_path(*name);
    if (!program) {
        printf("skipped: no %s on the PATH or in %s\n", engine->programs[0], engine->variable);
        return TEST_SKIPPED;
    }
    g_autofree char *profile = g_dir_make_tmp("mapc-browser-XXXXXX", NULL);
    engine->launch(program, profile);
    int status = run_tests(tests, count, argc, argv);
    engine->quit();
    const char *remove[] = {"rm", "-rf", profile, NULL};
    g_spawn_sync(NULL, (char **)remove, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                 NULL, NULL, NULL, NULL, NULL, NULL);
    return status;
}

/* ---- Asking ---- */

static const char *quoted(const char *text)
{
    return json_compact(keep_json(json_string(text)));
}

static const char *evaluate(const char *expression)
{
    const char *text = engine->evaluate(format("(async () => String(await (%s)))()", expression));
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
    engine->resize(width, height);
}

void browser_reduce_motion(bool reduced)
{
    engine->reduce_motion(reduced);
}

void browser_open(const char *path, const char *fragment)
{
    static int visit;
    const char *absolute = keep(g_canonicalize_filename(path, NULL), g_free);
    const char *uri = keep(g_filename_to_uri(absolute, NULL, NULL), g_free);
    /* The query keeps a change of fragment from passing for a jump within the page. */
    engine->navigate(format("%s?%d%s", uri, ++visit, fragment));
    settle();
}

void browser_point(Spot spot)
{
    engine->mouse(GESTURE_MOVE, spot, false);
}

void browser_drag(Spot from, Spot to)
{
    engine->mouse(GESTURE_DOWN, from, true);
    if (from.x != to.x || from.y != to.y)
        engine->mouse(GESTURE_MOVE, to, true);
    engine->mouse(GESTURE_UP, to, true);
}

void browser_click(Spot spot)
{
    browser_drag(spot, spot);
}

void browser_wheel(Spot spot, int pixels)
{
    engine->wheel(spot, pixels);
}

void browser_pinch(Spot middle, int from, int to)
{
    const Spot before[] = {{middle.x - from, middle.y}, {middle.x + from, middle.y}};
    const Spot after[] = {{middle.x - to, middle.y}, {middle.x + to, middle.y}};
    engine->touch(GESTURE_DOWN, before, 2);
    engine->touch(GESTURE_MOVE, after, 2);
    engine->touch(GESTURE_UP, after, 2);
}

void browser_hold(Spot spot, const char *until)
{
    engine->touch(GESTURE_DOWN, &spot, 1);
    browser_wait(until);
    engine->touch(GESTURE_UP, &spot, 1);
}

void browser_press(const char *keys)
{
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name; name++)
        engine->press(g_str_equal(*name, "Space") ? " " : *name);
}

void browser_type(const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        engine->press(format("%.*s", (int)(g_utf8_next_char(at) - at), at));
}
