# Builds stroll.c against an installed mappack: cmake -S docs/examples -B build/examples
cmake_minimum_required(VERSION 3.21)
project(stroll LANGUAGES C)

find_package(mappack 1 REQUIRED)
add_executable(stroll stroll.c)
target_link_libraries(stroll PRIVATE mappack::static) # Or mappack::mappack, the shared library.
