# Each NAME_bench.c is a program that bench.py runs as the row NAME.
add_custom_target(benchmarks)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_bench.c)
foreach(program IN LISTS programs)
    string(REGEX REPLACE "_bench\\.c$" "" name ${program})
    add_executable(bench_${name} ${program})
    set_target_properties(bench_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(bench_${name} PRIVATE test_support ${modules})
    add_dependencies(benchmarks bench_${name})
endforeach()
