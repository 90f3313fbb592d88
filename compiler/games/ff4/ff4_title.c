/* The titles that the game shows on entering a map: a number in, text such as "Misty Cave" out. */
#include "ff4.h"

#include <string.h>

/* Characters with consecutive codes. */
typedef struct Alphabet {
    int first;
    const char *characters;
} Alphabet;

static const Alphabet both_releases[] = {
    {0x42, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"},
    {0x80, "0123456789"},
    {0xC3, "…!?%/:"},
    {0xFF, " "},
    {0},
};

static const Alphabet english[] = {{0xC0, "'.-"}, {0xC9, ","}, {0}};

static const Alphabet japanese[] = {
    {0x0F, "ヴがぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽ"},
    {0x29, "ガギグゲゴザジズゼゾダヂヅデドバビブベボパピプペポ"},
    {0x79, "『』をっゃゅょ"},
    {0x8A, "あいうえおかきくけこさしすせそたちつてとなにぬねの"},
    {0xA3, "はひふへほまみむめもやゆよらりるれろわん"},
    {0xB7, "ァィ「ェォッャュョ゛。ー"},
    {0xC9, "」アイウエオカキクケコサシスセソタチツテトナニヌネノ"},
    {0xE3, "ハヒフヘホマミムメモヤユヨラリルレロワン"},
    {0},
};

/* 0 if none of them has the code. */
static gunichar look_up(const Alphabet *alphabet, int code)
{
    for (; alphabet->characters; alphabet++) {
        int index = code - alphabet->first;
        if (index >= 0 && index < g_utf8_strlen(alphabet->characters, -1))
            return g_utf8_get_char(g_utf8_offset_to_pointer(alphabet->characters, index));
    }
    return 0;
}

const uint8_t *ff4_title_codes(const Ff4Tables *tables, int number)
{
    const Ff4Item *titles = &tables->extras[FF4_TITLES];
    for (size_t at = 0; at < titles->size;) {
        const uint8_t *end = memchr(titles->bytes + at, 0, titles->size - at);
        if (!end)
            break;
        if (number-- == 0)
            return titles->bytes + at;
        at = (size_t)(end - titles->bytes) + 1;
    }
    return NULL;
}

/* LoadMapTitle. */
const char *ff4_title(const Ff4Tables *tables, int number)
{
    const uint8_t *code = number < FF4_TITLE_COUNT ? ff4_title_codes(tables, number) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (; code && *code; code++) {
        gunichar character = look_up(both_releases, *code);
        if (!character)
            character = look_up(tables->japanese ? japanese : english, *code);
        g_string_append_unichar(text, character ? character : '?');
    }
    return *g_strstrip(text->str) ? g_intern_string(text->str) : NULL;
}
