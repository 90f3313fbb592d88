# The runtime library. This folder stands alone: copy it, and add_subdirectory() it or compile its
# .c files. Link mappack::static, or mappack::mappack for the shared library.
cmake_minimum_required(VERSION 3.21)
project(mappack VERSION 1.1.0 LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(install_by_default OFF)
if(PROJECT_IS_TOP_LEVEL OR CMAKE_PROJECT_NAME STREQUAL "mapc")
    set(install_by_default ON)
endif()
option(MAPPACK_INSTALL "Install the mappack libraries, headers and packages" ${install_by_default})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mappack STATIC ${sources})
add_library(mappack_shared SHARED ${sources})
add_library(mappack::static ALIAS mappack)
add_library(mappack::mappack ALIAS mappack_shared)
set_target_properties(mappack PROPERTIES EXPORT_NAME static POSITION_INDEPENDENT_CODE ON)
set_target_properties(mappack_shared PROPERTIES EXPORT_NAME mappack OUTPUT_NAME mappack
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(target mappack mappack_shared)
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
    target_compile_features(${target} PRIVATE c_std_11)
    # Without the flag, position-independent code may not inline one public function into another.
    target_compile_options(${target} PRIVATE ${MAPC_WARNINGS}
        $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

if(MAPPACK_INSTALL)
    set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mappack)
    install(TARGETS mappack mappack_shared EXPORT mappack)
    install(FILES mappack.h mappack_format.h TYPE INCLUDE)
    install(EXPORT mappack NAMESPACE mappack:: FILE mappack-config.cmake DESTINATION ${package_dir})
    write_basic_package_version_file(mappack-config-version.cmake COMPATIBILITY SameMajorVersion)
    install(FILES ${PROJECT_BINARY_DIR}/mappack-config-version.cmake DESTINATION ${package_dir})

    # Paths start from the .pc file's own folder, so an installed tree can be moved.
    file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
        ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(mappack.pc.in mappack.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/mappack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
