/* What each message code means. The one copy of that is the manual's docs/messages.md, which is
 * built into the program. Its row
 *
 *     | `trap` | error | The player can reach a place with no way out. | Open a way back. |
 *
 * gives the code "trap" a meaning and a remedy. */
#ifndef MAPC_MESSAGES_H
#define MAPC_MESSAGES_H

/* In Markdown. */
typedef struct MessageHelp {
    const char *meaning, *remedy;
} MessageHelp;

/* Every code, in the page's order, ended by NULL. */
const char *const *message_codes(void);

/* Both texts are empty for a code that has no row. */
MessageHelp message_help(const char *code);

#endif
