# Fails the build if a source file includes what its folder may not. The build runs it
# from the top folder. docs/architecture.md gives the reasons for the rules.
cmake_minimum_required(VERSION 3.21)

# Pairs of patterns: the files, and the headers that they never include.
set(never
    "^formats/" "^compiler/"
    "^compiler/games/[^/]+/" "^compiler/(analysis|output|fix|sim|driver|cli)/"
    "^compiler/(analysis|sim)/" "^compiler/(world|project|import|lower|output)/")
set(missing_on_windows
    "^(unistd|pthread|fnmatch|dirent|termios|poll|glob|pwd|dlfcn|strings|alloca|sys/[a-z]+)\\.h$")

file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} compiler/*.[ch] formats/*.[ch])
foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    set(path_of_${name} ${file})
endforeach()

function(check_own_header file header)
    string(REGEX MATCH "^compiler/games/[^/]+/" game "${header}")
    if(game AND NOT file MATCHES "^${game}")
        message(SEND_ERROR "${file} includes ${header}, but only its GameModule leads into a game")
    elseif(header STREQUAL "compiler/games/games.h" AND NOT file MATCHES "^compiler/(driver/|games/games)")
        message(SEND_ERROR "${file} includes the table of games, which only the driver sees")
    elseif(file MATCHES "^formats/mappack/" AND NOT header MATCHES "^formats/mappack/")
        message(SEND_ERROR "${file} includes ${header}, but the runtime stands alone")
    endif()
    set(rules ${never})
    while(rules)
        list(POP_FRONT rules folder forbidden)
        if(file MATCHES "${folder}" AND header MATCHES "${forbidden}")
            message(SEND_ERROR "${file} may not include ${header}")
        endif()
    endwhile()
endfunction()

foreach(file IN LISTS files)
    file(STRINGS ${file} lines REGEX "^# *include")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE "^[^\"<]*.([^\">]*).*" "\\1" written "${line}")
        cmake_path(GET written FILENAME name)
        if(line MATCHES "\"" AND DEFINED path_of_${name})
            check_own_header(${file} ${path_of_${name}})
        elseif(written MATCHES "${missing_on_windows}" AND NOT file MATCHES "^formats/base/os_")
            message(SEND_ERROR "${file} includes <${written}>, which belongs in formats/base/os_*.c")
        endif()
    endforeach()
endforeach()
