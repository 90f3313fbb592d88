/* GLib locks with futexes, which ThreadSanitizer cannot see. These tell it who holds what. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

void real_lock(GMutex *mutex) __asm__("__real_g_mutex_lock");
void real_unlock(GMutex *mutex) __asm__("__real_g_mutex_unlock");
gboolean real_enter(void *once) __asm__("__real_g_once_init_enter");
void real_leave(void *once, gsize result) __asm__("__real_g_once_init_leave");
void seen_lock(GMutex *mutex) __asm__("__wrap_g_mutex_lock");
void seen_unlock(GMutex *mutex) __asm__("__wrap_g_mutex_unlock");
gboolean seen_enter(void *once) __asm__("__wrap_g_once_init_enter");
void seen_leave(void *once, gsize result) __asm__("__wrap_g_once_init_leave");

void seen_lock(GMutex *mutex)
{
    real_lock(mutex);
    __tsan_acquire(mutex);
}

void seen_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    real_unlock(mutex);
}

gboolean seen_enter(void *once)
{
    gboolean first = real_enter(once);
    __tsan_acquire(once);
    return first;
}

void seen_leave(void *once, gsize result)
{
    __tsan_release(once);
    real_leave(once, result);
}
