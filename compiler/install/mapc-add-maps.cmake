# mapc_add_maps(<name> SOURCES <file or folder>...
#               [CONFIG <file>] [OUTPUT_DIRECTORY <folder>] [EMIT <kind>...] [OPTIONS <argument>...])
#
# Compiles a game's maps as part of its build, and again whenever a file that mapc read changes.
# A target that links <name> is built after the maps, and can include their header.
# Sets <name>_DIRECTORY to the output folder and <name>_PACK to the pack.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(mapc_add_maps name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "CONFIG;OUTPUT_DIRECTORY" "SOURCES;EMIT;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT (arg_SOURCES OR arg_CONFIG))
        message(FATAL_ERROR "Usage: mapc_add_maps(<name> SOURCES <path>... [CONFIG <file>] "
            "[OUTPUT_DIRECTORY <folder>] [EMIT <kind>...] [OPTIONS <argument>...])")
    endif()

    set(arguments)
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        list(APPEND arguments ${source})
    endforeach()
    if(arg_CONFIG)
        cmake_path(ABSOLUTE_PATH arg_CONFIG NORMALIZE)
        list(APPEND arguments --config ${arg_CONFIG})
    endif()
    if(arg_EMIT)
        list(JOIN arg_EMIT "," kinds)
        list(APPEND arguments --emit ${kinds})
    endif()

    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}-out)
    if(arg_OUTPUT_DIRECTORY)
        cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
            NORMALIZE OUTPUT_VARIABLE folder)
    endif()
    set(byproducts)
    if(NOT arg_EMIT OR kinds MATCHES "pack")
        list(APPEND byproducts ${folder}/world.mappack)
    endif()
    if(NOT arg_EMIT OR kinds MATCHES "headers")
        list(APPEND byproducts ${folder}/headers/maps.h)
    endif()

    # Unchanged outputs keep their times, so a stamp stands for the run. It lives with the outputs,
    # so that deleting their folder brings them back.
    set(stamp ${folder}/${name}.stamp)
    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${name}.d)
    add_custom_command(
        OUTPUT ${stamp}
        BYPRODUCTS ${byproducts}
        COMMAND mapc::mapc build ${arguments} -o ${folder}
            --depfile ${depfile} --depfile-target ${stamp} ${arg_OPTIONS}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        DEPENDS mapc::mapc
        DEPFILE ${depfile}
        COMMENT "Compiling the maps of ${name}"
        VERBATIM)
    add_library(${name} INTERFACE ${stamp})
    target_include_directories(${name} INTERFACE ${folder}/headers)

    set(${name}_DIRECTORY ${folder} PARENT_SCOPE)
    set(${name}_PACK ${folder}/world.mappack PARENT_SCOPE)
endfunction()

cmake_policy(POP)
