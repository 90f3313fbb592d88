/* Builds a cartridge's image from a Final Fantasy IV rip, since the tests have no real one. */
#ifndef MAPC_FF4_IMAGE_H
#define MAPC_FF4_IMAGE_H

#include <stdbool.h>

/* `lang` is "en" or "jp". */
void write_ff4_image(const char *path, const char *rip, const char *lang, bool copier_header);

#endif
