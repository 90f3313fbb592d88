/* The program's only signal handlers. */
#include "interrupt.h"

#include <glib.h>
#include <signal.h>
#include <unistd.h>

enum {
    GRACE_SECONDS = 3
};

static atomic_int caught; /* The first signal's number. */

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

static void give_up(int number G_GNUC_UNUSED)
{
    interrupt_resume();
}

static void note(int number)
{
    int none = 0;
    if (atomic_compare_exchange_strong(&caught, &none, number))
        alarm(GRACE_SECONDS);
}

const atomic_int *interrupt_defer(void)
{
    handle(SIGALRM, give_up);
    handle(SIGINT, note);
    handle(SIGTERM, note);
    return &caught;
}

void interrupt_resume(void)
{
    handle(SIGINT, SIG_DFL);
    handle(SIGTERM, SIG_DFL);
    if (caught)
        raise(caught);
}
