# Each NAME_fuzz.c is a libFuzzer target under the "fuzz" preset. In other builds it is the test
# fuzz/NAME, which replays seeds/NAME, so that an input which once crashed is tried for ever.
option(MAPC_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)

file(GLOB helpers CONFIGURE_DEPENDS *.c)
list(FILTER helpers EXCLUDE REGEX "_fuzz\\.c$")
add_library(fuzz_support STATIC ${helpers})
target_link_libraries(fuzz_support PUBLIC test_support ${modules})

file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_fuzz.c)
foreach(program IN LISTS programs)
    string(REGEX REPLACE "_fuzz\\.c$" "" name ${program})
    add_executable(fuzz_${name} ${program})
    set_target_properties(fuzz_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
    if(MAPC_FUZZ)
        # libFuzzer's main comes first, so the one in replay.c is left out.
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
    endif()
endforeach()
