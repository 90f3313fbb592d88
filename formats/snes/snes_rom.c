#include "snes_rom.h"

#include "file.h"

enum {
    LOROM_HEADER = 0x7FC0,
    HIROM_HEADER = 0xFFC0,
    HEADER_COUNTRY = 0x19
};

SnesRom *snes_rom_read(const char *path, SnesMapping mapping, Diags *diags)
{
    size_t size;
    char *bytes = file_read(path, (Loc){0}, &size, diags);
    if (!bytes)
        return NULL;
    size_t skipped = size % 1024 == SNES_COPIER_HEADER_BYTES ? SNES_COPIER_HEADER_BYTES : 0;
    SnesRom *rom = g_new(SnesRom, 1);
    *rom = (SnesRom){.bytes = (const uint8_t *)bytes + skipped,
                     .size = size - skipped,
                     .loc = loc_at(path, 0),
                     .file_bytes = bytes};

    size_t header = mapping == SNES_LOROM ? LOROM_HEADER : HIROM_HEADER;
    if (rom->size <= header + HEADER_COUNTRY)
        return rom;
    for (int i = 0; i < SNES_TITLE_BYTES; i++) {
        char c = (char)rom->bytes[header + i];
        rom->title[i] = (char)(g_ascii_isprint(c) ? c : c ? '?' : ' ');
    }
    g_strchomp(rom->title);
    rom->japanese = rom->bytes[header + HEADER_COUNTRY] == 0;
    return rom;
}

void snes_rom_free(SnesRom *rom)
{
    g_free(rom->file_bytes);
    g_free(rom);
}

bool snes_is_blank(const uint8_t *bytes, size_t size)
{
    size_t same = 0;
    while (same < size && bytes[same] == bytes[0])
        same++;
    return size == 0 || (same == size && (bytes[0] == 0 || bytes[0] == UINT8_MAX));
}
