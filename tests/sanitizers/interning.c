/* GLib abandons its table of interned strings each time it grows, on purpose, so that reading it
 * needs no lock. A suppression cannot single that out: the leak's stack ends at g_malloc. */
#include <sanitizer/lsan_interface.h>

const char *real_intern(const char *text) __asm__("__real_g_intern_string");
const char *intern_unchecked(const char *text) __asm__("__wrap_g_intern_string");

const char *intern_unchecked(const char *text)
{
    __lsan_disable();
    const char *interned = real_intern(text);
    __lsan_enable();
    return interned;
}

/* The first table is made as the library loads, which is between these two. */
__attribute__((used,
               section(".preinit_array"))) static void (*before_libraries)(void) = __lsan_disable;

__attribute__((constructor)) static void after_libraries(void)
{
    __lsan_enable();
}
