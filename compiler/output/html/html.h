/* atlas.html: one file that holds a page, the world as the compiler computed it, and its art. */
#ifndef MAPC_HTML_H
#define MAPC_HTML_H

#include "renderer.h"

/* NULL after an error. */
GString *emit_html(const EmitInput *input, Renderer *renderer, Diags *diags);

#endif
