# find_package(mapc) gives the program as mapc::mapc, the function mapc_add_maps, and the targets of
# the mappack library.
include(CMakeFindDependencyMacro)
find_dependency(mappack CONFIG HINTS ${CMAKE_CURRENT_LIST_DIR}/../mappack)

include(${CMAKE_CURRENT_LIST_DIR}/mapc-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/mapc-add-maps.cmake)
