# Links mapc so that it needs no library at run time, and packs the licences of those inside it.
set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
string(APPEND CMAKE_EXE_LINKER_FLAGS " -static -Wl,--gc-sections")
set(PKG_CONFIG_ARGN --static)
set(ENV{PKG_CONFIG_PATH} ${MAPC_STATIC_LIBRARIES}/lib/pkgconfig)
if(WIN32)
    set(ENV{PKG_CONFIG_LIBDIR} ${MAPC_STATIC_LIBRARIES}/lib/pkgconfig)
    set(STB_INCLUDE_DIR /usr/include/stb CACHE PATH "stb is only headers, so the host's will do")
    # Windows gives the main thread 2 MB of stack, and other systems 8.
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--stack,8388608")
endif()
install(DIRECTORY ${MAPC_STATIC_LIBRARIES}/licences TYPE DOC)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/NOTICE.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
