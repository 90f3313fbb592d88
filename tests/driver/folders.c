/* Helpers for the tests of whole builds. */
#include "folders.h"

enum {
    PATIENCE_SECONDS = 120, /* Only a failing test waits this long. */
    PAUSE_US = 10000
};

void write_rooms(const char *folder, int count, const char *diagram)
{
    for (int i = 0; i < count; i++)
        write_file(format("%s/room%d.txt", folder, i), diagram);
}

void copy_broken_game(void)
{
    EXPECT_STATUS(
        run("here=$PWD; cd \"$SOURCE\" && cp -r --parents " BROKEN " maps-src/tilesets \"$here\""),
        0);
}

bool eventually(const char *command)
{
    gint64 end = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
    while (g_get_monotonic_time() < end) {
        if (run("%s", command).status == 0)
            return true;
        g_usleep(PAUSE_US);
    }
    return EXPECT_STATUS(run("%s || { echo; tail -n 30 *.log; false; }", command), 0);
}

void start(const char *name, const char *command)
{
    run("n=%s; rm -f $n.pid $n.status; (%s >$n.log 2>&1 & echo $! >$n.pid; wait $!;"
        " echo $? >$n.tmp; mv $n.tmp $n.status) >/dev/null 2>&1 &",
        name, command);
    eventually(format("test -s %s.pid", name));
}

int finish(const char *name, const char *signal)
{
    if (signal)
        run("test -e %s.status || kill -%s $(cat %s.pid)", name, signal, name);
    if (!eventually(format("test -e %s.status", name)))
        run("kill -KILL $(cat %s.pid)", name);
    return (int)g_ascii_strtoll(read_file(format("%s.status", name), NULL), NULL, 10);
}

void copy_from_docs(const char *name)
{
    EXPECT_STATUS(run("sed -n '/^# %s$/,/^```/p' \"$SOURCE/docs/pipeline.md\" | sed '$d' >%s"
                      " && test -s %s",
                      name, name, name),
                  0);
}

void change(const char *command)
{
    EXPECT_STATUS(run("touch .a .b; until test .b -nt .a; do touch .b; done; %s", command), 0);
}
