/* atlas.html: one file that holds a page, the world as the compiler computed it, and its art. */
#ifndef MAPC_HTML_H
#define MAPC_HTML_H

#include "gallery.h"

/* NULL after an error. */
GString *emit_html(const EmitInput *input, Gallery *gallery, Diags *diags);

#endif
