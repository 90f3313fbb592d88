file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mappack STATIC ${sources})
target_include_directories(mappack PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(mappack PRIVATE ${MAPC_WARNINGS})
