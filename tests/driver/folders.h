/* Small games to build, and comparisons of output folders. */
#ifndef MAPC_FOLDERS_H
#define MAPC_FOLDERS_H

#include "harness.h"

#define ROOM "#####\n#...#\n#.._#\n#####\n"
#define OTHER_ROOM "######\n#....#\n#_.,,#\n######\n"

/* Writes FOLDER/room0.txt and so on. */
void write_rooms(const char *folder, int count, const char *diagram);

/* Copies docs/examples/broken to BROKEN, with the tilesets that it uses. */
#define BROKEN "docs/examples/broken"
void copy_broken_game(void);

/* Saves the code block of docs/pipeline.md that begins with the comment "# NAME". */
void copy_from_docs(const char *name);

/* Runs a command that changes a file, late enough for the file to count as newer. */
void change(const char *command);

/* Runs a command until it succeeds. False, and a failed assertion, if it never does. */
bool eventually(const char *command);

/* Starts a command line. Its process id goes to the file NAME.pid, all that it prints to NAME.log,
 * and in the end its status to NAME.status. */
void start(const char *name, const char *command);

/* Sends it a signal, such as "TERM", unless that is NULL; and waits for its status. */
int finish(const char *name, const char *signal);

#define EXPECT_SAME_FOLDERS(a, b) EXPECT_STATUS(run("diff -r %s %s", a, b), 0)

#endif
