/* Ctrl-C and SIGTERM, held back for a moment so that a build can tidy up. */
#ifndef MAPC_INTERRUPT_H
#define MAPC_INTERRUPT_H

#include <stdatomic.h>

/* From now on those signals set the flag. A process that still runs a few seconds later dies. */
const atomic_int *interrupt_defer(void);

/* Lets the signals kill again, starting with one that was held back. */
void interrupt_resume(void);

#endif
