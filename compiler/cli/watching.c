/* What a watching build prints: everything once, and after that only what came or went. */
#include "watching.h"

#include "news.h"
#include "os.h"
#include "status_line.h"
#include "watch.h"

typedef struct Session {
    Cli *cli;
    Watch *watch;
    BuildOptions options;
    char *errors;         /* As last printed; NULL while all is well. */
    GHashTable *warnings; /* Those about the input that have been printed. */
    News news;
} Session;

/* Prints each warning once, since a map that is read again repeats its own. */
static void print_new_warnings(Session *session, const Diags *diags)
{
    for (size_t i = 0; i < diags->count; i++) {
        GString *text = g_string_new(NULL);
        diags_format(text, &(Diags){.items = &diags->items[i], .count = 1}, cli_colour(stderr));
        if (!g_hash_table_contains(session->warnings, text->str))
            fputs(text->str, stderr);
        g_hash_table_add(session->warnings, g_string_free(text, FALSE));
    }
}

/* A broken game is tried again and again, so its errors are printed only when they differ. */
static void print_errors(Session *session, const Diags *diags)
{
    GString *text = g_string_new(NULL);
    diags_format(text, diags, cli_colour(stderr));
    if (g_strcmp0(text->str, session->errors) != 0)
        fprintf(stderr, "%sleft the outputs as they were; watching for changes\n", text->str);
    g_free(session->errors);
    session->errors = g_string_free(text, FALSE);
}

static void print_findings(Session *session)
{
    const Game *game = watch_game(session->watch);
    if (!build_needs_checks(game, &session->options))
        return;
    EmitInput input = game_emit_input(game);
    g_autoptr(GString) text = g_string_new(NULL);
    news_tell(&session->news, text, &input, cli_colour(stdout));
    cli_print(text);
    fflush(stdout);
}

static void run_round(Session *session)
{
    g_auto(Diags) diags = {0};
    g_autoptr(StatusLine) status = status_line_new();
    status_line_show(status, "reading");
    WatchLoad load = watch_load(session->watch, &session->options, &diags);
    status_line_hide(status);
    if (load == WATCH_BROKEN)
        print_errors(session, &diags);
    if (load != WATCH_CHANGED)
        return;
    g_clear_pointer(&session->errors, g_free);
    print_new_warnings(session, &diags);
    diags_clear(&diags);
    print_findings(session);

    session->options.progress = status_line_show(status, "writing");
    bool emitted = watch_emit(session->watch, session->options, &diags);
    status_line_hide(status);
    if (emitted) {
        print_new_warnings(session, &diags);
        fprintf(stderr, "built in %.2f s; watching for changes (Ctrl-C stops)\n",
                status_line_seconds(status));
    } else if (diags.errors) {
        print_errors(session, &diags);
    }
}

void watching_run(Cli *cli, BuildOptions options)
{
    cli->request.project.sources = g_strdupv(cli->arguments);
    g_autoptr(Watch) watch = watch_new(&cli->request);
    g_autoptr(GHashTable) warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    options.stop = os_defer_interrupts();
    Session session = {.cli = cli, .watch = watch, .options = options, .warnings = warnings};
    do
        run_round(&session);
    while (watch_wait(watch, options.stop));
    g_free(session.errors);
    news_clear(&session.news);
}
