/* The built-in functions, and the formats of STRFMT and of interpolation, such as "02x". */
#include <math.h>

#include "rgbds_private.h"

enum {
    FRACTION_BITS = 16,
    MAX_WIDTH = 255
};

static const RgbdsValue unknown = {0};

bool rgbds_format(GString *out, const char *format, size_t length, RgbdsValue value)
{
    static const char types[] = "duxXbos";
    static const int bases[] = {10, 10, 16, 16, 2, 8, 0};
    static const char *const prefixes[] = {"", "", "$", "$", "%", "&", ""};
    size_t flags = MIN(strspn(format, "+ #-0"), length);
    char *end = (char *)format + flags;
    uint64_t width = g_ascii_isdigit(*end) ? g_ascii_strtoull(end, &end, 10) : 0;
    const char *type = end + 1 == format + length && *end ? strchr(types, *end) : NULL;
    if (!type || width > MAX_WIDTH || !value.known || (*type == 's') != (value.text != NULL))
        return false;

    g_autoptr(GString) digits = g_string_new(value.text);
    bool negative = *type == 'd' && value.number < 0;
    uint32_t rest = negative ? 0U - (uint32_t)value.number : (uint32_t)value.number;
    for (int base = bases[type - types]; base && (rest || !digits->len); rest /= base)
        g_string_prepend_c(digits,
                           (*type == 'x' ? "0123456789abcdef" : "0123456789ABCDEF")[rest % base]);

    const char *sign = memchr(format, '+', flags) ? "+" : (memchr(format, ' ', flags) ? " " : "");
    g_autofree char *prefix = g_strconcat(
        negative ? "-" : sign, memchr(format, '#', flags) ? prefixes[type - types] : "", NULL);
    while (memchr(format, '0', flags) && strlen(prefix) + digits->len < width)
        g_string_prepend_c(digits, '0');
    g_string_prepend(digits, prefix);
    g_string_append_printf(out, "%*s", memchr(format, '-', flags) ? -(int)width : (int)width,
                           digits->str);
    return true;
}

/* ---- Numbers ---- */

static RgbdsValue call_integer_function(const char *name, uint32_t n)
{
    if (g_str_equal(name, "high"))
        return rgbds_integer((uint8_t)(n >> 8));
    if (g_str_equal(name, "low"))
        return rgbds_integer((uint8_t)n);
    if (g_str_equal(name, "bitwidth"))
        return rgbds_integer(g_bit_nth_msf(n, -1) + 1);
    if (g_str_equal(name, "tzcount"))
        return rgbds_integer(n ? g_bit_nth_lsf(n, -1) : 32);
    return unknown;
}

/* Angles are in turns. */
static RgbdsValue call_fixed_point_function(const char *name, const RgbdsValue *args, int count)
{
    const double one = 1 << FRACTION_BITS, turn = 2 * G_PI;
    double x = args[0].number / one, y = count > 1 ? args[1].number / one : 0;
    const struct {
        const char *name;
        int count;
        double result;
    } functions[] = {
        {"mul", 2, x * y},
        {"div", 2, y != 0 ? x / y : NAN},
        {"fmod", 2, fmod(x, y)},
        {"pow", 2, pow(x, y)},
        {"log", 2, log(x) / log(y)},
        {"round", 1, round(x)},
        {"ceil", 1, ceil(x)},
        {"floor", 1, floor(x)},
        {"sin", 1, sin(x * turn)},
        {"cos", 1, cos(x * turn)},
        {"tan", 1, tan(x * turn)},
        {"asin", 1, asin(x) / turn},
        {"acos", 1, acos(x) / turn},
        {"atan", 1, atan(x) / turn},
        {"atan2", 2, atan2(x, y) / turn},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (g_str_equal(name, functions[i].name) && count == functions[i].count &&
            fabs(functions[i].result * one) <= INT32_MAX)
            return rgbds_integer(llround(functions[i].result * one));
    return unknown;
}

/* ---- Strings ---- */

static bool append_formatted(GString *out, const RgbdsValue *args, int count)
{
    int next = 1;
    for (const char *at = args[0].text; *at; at++) {
        if (*at != '%' || *++at == '%') {
            g_string_append_c(out, *at);
            continue;
        }
        size_t length = strspn(at, "+ #-" G_CSET_DIGITS) + 1;
        if (next == count || !rgbds_format(out, at, length, args[next++]))
            return false;
        at += length - 1;
    }
    return true;
}

/* Characters count from 0, or from -1 at the end. */
static void append_slice(GString *out, const char *text, int64_t start, int64_t stop)
{
    int64_t length = g_utf8_strlen(text, -1);
    start = CLAMP(start < 0 ? start + length : start, 0, length);
    stop = CLAMP(stop < 0 ? stop + length : stop, start, length);
    g_autofree char *slice = g_utf8_substring(text, (glong)start, (glong)stop);
    g_string_append(out, slice);
}

/* `shape` has an 's' for each string argument and an 'n' for each number. */
static bool make_string(GString *out, const char *name, const char *shape, const RgbdsValue *args)
{
    int count = (int)strlen(shape);
    bool to_end = g_str_equal(shape, "sn"), is_range = to_end || g_str_equal(shape, "snn");
    if (g_str_equal(name, "strfmt"))
        return append_formatted(out, args, count);
    if (g_str_equal(name, "strcat") && !strchr(shape, 'n')) {
        for (int i = 0; i < count; i++)
            g_string_append(out, args[i].text);
    } else if (g_str_equal(name, "strupr") && count == 1) {
        g_string_ascii_up(g_string_append(out, args[0].text));
    } else if (g_str_equal(name, "strlwr") && count == 1) {
        g_string_ascii_down(g_string_append(out, args[0].text));
    } else if (g_str_equal(name, "strrpl") && g_str_equal(shape, "sss") && *args[1].text) {
        g_string_replace(g_string_append(out, args[0].text), args[1].text, args[2].text, 0);
    } else if (g_str_equal(name, "strslice") && is_range) {
        append_slice(out, args[0].text, args[1].number, to_end ? INT32_MAX : args[2].number);
    } else if (g_str_equal(name, "strsub") && is_range && args[1].number > 0) {
        int64_t start = args[1].number - 1; /* The older form counts from 1, and takes a length. */
        append_slice(out, args[0].text, start, to_end ? INT32_MAX : start + args[2].number);
    } else {
        return false;
    }
    return true;
}

static RgbdsValue measure_strings(const char *name, const char *shape, const RgbdsValue *args)
{
    const char *text = args[0].text;
    if (g_str_equal(shape, "s") && g_str_equal(name, "strlen"))
        return rgbds_integer(g_utf8_strlen(text, -1));
    if (g_str_equal(shape, "s") && g_str_equal(name, "bytelen"))
        return rgbds_integer((int64_t)strlen(text));
    if (!g_str_equal(shape, "ss"))
        return unknown;
    int order = strcmp(text, args[1].text);
    if (g_str_equal(name, "strcmp"))
        return rgbds_integer(CLAMP(order, -1, 1));
    bool last = g_str_equal(name, "strrfind") || g_str_equal(name, "strrin");
    if (!last && !g_str_equal(name, "strfind") && !g_str_equal(name, "strin"))
        return unknown;
    const char *found = last ? g_strrstr(text, args[1].text) : strstr(text, args[1].text);
    int first_index = g_str_has_suffix(name, "in") ? 1 : 0; /* The older two count from 1. */
    return rgbds_integer((found ? g_utf8_pointer_to_offset(text, found) : -1) + first_index);
}

RgbdsValue rgbds_call_function(Rgbds *source, const char *name, const RgbdsValue *args, int count)
{
    if (g_str_equal(name, "isconst"))
        return rgbds_integer(args[0].known);
    g_autofree char *shape = g_strnfill(count, 'n');
    for (int i = 0; i < count; i++) {
        if (!args[i].known)
            return unknown;
        shape[i] = args[i].text ? 's' : 'n';
    }
    if (args[0].text) {
        g_autoptr(GString) text = g_string_new(NULL);
        return make_string(text, name, shape, args) ? rgbds_string(source, text->str)
                                                    : measure_strings(name, shape, args);
    }
    RgbdsValue value = count == 1 ? call_integer_function(name, args[0].number) : unknown;
    return value.known || strchr(shape, 's') ? value : call_fixed_point_function(name, args, count);
}
