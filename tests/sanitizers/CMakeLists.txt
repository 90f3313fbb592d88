# Tells the sanitizers what GLib does behind their backs, in every program that uses it.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=[^ ]*address")
    target_sources(mapc_base PRIVATE interning.c)
    target_link_options(mapc_base INTERFACE LINKER:--wrap=g_intern_string)
endif()
if(CMAKE_C_FLAGS MATCHES "-fsanitize=[^ ]*thread")
    target_sources(mapc_base PRIVATE locks.c)
    target_link_options(mapc_base INTERFACE LINKER:--wrap=g_mutex_lock,--wrap=g_mutex_unlock
        LINKER:--wrap=g_once_init_enter,--wrap=g_once_init_leave)
endif()
