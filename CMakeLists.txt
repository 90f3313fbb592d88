cmake_minimum_required(VERSION 3.21)
project(mapc VERSION 1.0.0 LANGUAGES C DESCRIPTION "A compiler for the maps of tile-based games")

option(MAPC_WERROR "Treat warnings in the product's source as errors" OFF)
option(MAPC_TESTS "Build the tests (needs CUnit)" OFF)
set(MAPC_STATIC_LIBRARIES "" CACHE PATH
    "Link mapc statically, with what compiler/install/package/build-libraries put in this folder")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)
include(formats/base/embed.cmake)

if(MAPC_STATIC_LIBRARIES)
    include(compiler/install/package/static.cmake)
endif()
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(libxml2 REQUIRED IMPORTED_TARGET libxml-2.0)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

set(MAPC_WARNINGS -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla)
if(MAPC_WERROR)
    list(APPEND MAPC_WARNINGS -Werror)
endif()

# Makes the current folder the library mapc_NAME. It sees only the headers of the targets listed
# after NAME and of what those use, so the build enforces the arrows in docs/architecture.md.
function(mapc_module name)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(mapc_${name} STATIC ${sources})
    target_include_directories(mapc_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_options(mapc_${name} PRIVATE ${MAPC_WARNINGS})
    target_link_libraries(mapc_${name} PUBLIC ${ARGN})
    set_property(GLOBAL APPEND PROPERTY MAPC_MODULES mapc_${name})
endfunction()

file(GLOB modules CONFIGURE_DEPENDS formats/*/CMakeLists.txt compiler/*/CMakeLists.txt
    compiler/*/*/CMakeLists.txt)
foreach(module IN LISTS modules)
    cmake_path(GET module PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS compiler/*.[ch] formats/*.[ch])
add_custom_command(OUTPUT includes-checked DEPENDS check_includes.cmake ${all_sources}
    COMMAND ${CMAKE_COMMAND} -E chdir ${PROJECT_SOURCE_DIR} ${CMAKE_COMMAND} -P check_includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch includes-checked COMMENT "Checking includes")
add_custom_target(check_includes DEPENDS includes-checked)
add_dependencies(mapc check_includes)

if(MAPC_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
