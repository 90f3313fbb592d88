/* A program that was compiled against the headers of library 1.0, and is linked with today's. */
#ifndef MAPC_OLD_PROGRAM_H
#define MAPC_OLD_PROGRAM_H

#include <stddef.h>
#include <stdint.h>

/* A hash of the library's answers about a pack: every move, walker's move and a route to each map.
 * 0 if the pack does not open, or the library wrote past one of the program's structs. */
uint32_t old_program_run(const void *bytes, size_t size);

#endif
