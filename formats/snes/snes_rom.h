/* The image of a Super NES cartridge: a file in; its bytes, without any copier header, and the
 * title in its own header out. */
#ifndef MAPC_SNES_ROM_H
#define MAPC_SNES_ROM_H

#include <stdint.h>

#include "diag.h"

enum {
    SNES_COPIER_HEADER_BYTES = 512,
    SNES_BANK_BYTES = 0x8000, /* Every image is a whole number of these. */
    SNES_TITLE_BYTES = 21
};

/* How a cartridge is wired, which decides where its header lies. */
typedef enum SnesMapping {
    SNES_LOROM,
    SNES_HIROM
} SnesMapping;

typedef struct SnesRom {
    const uint8_t *bytes;
    size_t size;
    char title[SNES_TITLE_BYTES + 1]; /* Trimmed, with '?' for all but ASCII; "" if cut off. */
    bool japanese;
    Loc loc;
    char *file_bytes; /* What `bytes` points into. */
} SnesRom;

/* NULL after an error, which is only that the file cannot be read. */
SnesRom *snes_rom_read(const char *path, SnesMapping mapping, Diags *diags);
void snes_rom_free(SnesRom *rom);

/* Whether bytes are all $00 or all $ff, as the unused parts of an image are. */
bool snes_is_blank(const uint8_t *bytes, size_t size);

static inline unsigned snes_word(const uint8_t *bytes)
{
    return bytes[0] | (unsigned)bytes[1] << 8;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnesRom, snes_rom_free)

#endif
