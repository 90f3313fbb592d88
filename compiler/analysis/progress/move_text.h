/* One move of a solution or a witness, in words. */
#ifndef MAPC_MOVE_TEXT_H
#define MAPC_MOVE_TEXT_H

#include "play.h"

/* Appends what the move since `before` did: "spending 'key' at keep:5,1". */
void move_text_append(GString *out, const Play *play, PlayMark before, Press press);

#endif
