# mapc_embed(TARGET NAME [BASE FOLDER] FILES...)
#
# Compiles FILES into TARGET, in the order given, as the table that C declares with
#     #include "embedded.h"
#     extern const EmbeddedFile NAME[];
# Each is named by its path from FOLDER, by default the current source folder. Editing one rebuilds
# the table. TARGET must use mapc_base.
function(mapc_embed target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" BASE "")
    cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR "${arg_BASE}" OUTPUT_VARIABLE base)
    set(files "")
    foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${base}" NORMALIZE)
        list(APPEND files "${file}")
    endforeach()
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.c")
    add_custom_command(OUTPUT "${output}"
        COMMAND ${CMAKE_COMMAND} "-DNAME=${name}" "-DBASE=${base}" "-DFILES=${files}"
            "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding ${name}" VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()

# Run as a script by the command above, this file writes the table.
if(CMAKE_SCRIPT_MODE_FILE)
    set(arrays "")
    set(rows "")
    set(number 0)
    foreach(file IN LISTS FILES)
        file(READ "${file}" hex HEX)
        string(REGEX REPLACE ".." "0x\\0," bytes "${hex}")
        file(RELATIVE_PATH name "${BASE}" "${file}")
        string(APPEND arrays "static const unsigned char file_${number}[] = {${bytes}0};\n")
        string(APPEND rows
            "    {\"${name}\", (const char *)file_${number}, sizeof file_${number} - 1},\n")
        math(EXPR number "${number} + 1")
    endforeach()
    file(WRITE "${OUTPUT}" "#include \"embedded.h\"\n${arrays}"
        "const EmbeddedFile ${NAME}[] = {\n${rows}    {NULL, NULL, 0},\n};\n")
endif()
