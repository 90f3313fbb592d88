/* Writes a PNG that is too large to hold whole. */
#ifndef MAPC_PNG_BANDS_H
#define MAPC_PNG_BANDS_H

#include "picture.h"

GBytes *png_from_bands(const Picture *picture, int jobs);

#endif
