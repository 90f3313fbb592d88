# Each NAME_test.c in a folder here is one program and one CTest test, called FOLDER/NAME.
pkg_check_modules(cunit REQUIRED IMPORTED_TARGET cunit)

# Tests take longer to optimise than to run, but for the brute force in oracle/.
function(leave_unoptimised target)
    if(NOT target MATCHES "oracle")
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC support)
target_link_libraries(test_support PUBLIC mapc_base mappack PkgConfig::cunit PkgConfig::jansson)
target_compile_options(test_support PUBLIC -Wall -Wextra)
target_compile_definitions(test_support PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")

get_property(modules GLOBAL PROPERTY MAPC_MODULES)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(program IN LISTS programs)
    string(REGEX REPLACE "_test\\.c$" "" name ${program})
    string(REPLACE "/" "_" target "test_${name}")
    # A folder's other sources are its tests' helpers.
    cmake_path(GET program PARENT_PATH folder)
    file(GLOB helpers CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
    if(helpers AND NOT TARGET helpers_${folder})
        add_library(helpers_${folder} STATIC ${helpers})
        leave_unoptimised(helpers_${folder})
        target_link_libraries(helpers_${folder} PUBLIC test_support ${modules})
    endif()
    add_executable(${target} ${program})
    leave_unoptimised(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:helpers_${folder}> test_support
        ${modules})
    add_test(NAME ${name} COMMAND ${target})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

foreach(name IN ITEMS page page_findings)
    add_test(NAME html/${name}-firefox COMMAND test_html_${name})
    set_tests_properties(html/${name}-firefox PROPERTIES ENVIRONMENT MAPC_BROWSER=firefox
        SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

add_dependencies(test_manual_options manual)

add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(sanitizers)
