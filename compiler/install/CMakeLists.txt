# What `cmake --install` and CPack deliver. mappack installs itself.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mapc)
install(TARGETS mapc EXPORT mapc)
install(EXPORT mapc NAMESPACE mapc:: FILE mapc-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(mapc-config-version.cmake
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES mapc-config.cmake mapc-add-maps.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/mapc-config-version.cmake DESTINATION ${package_dir})

if(WIN32)
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME LICENSE.txt DESTINATION .)
    set(extension_dir tiled-extension)
else()
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright TYPE DOC)
    set(extension_dir ${CMAKE_INSTALL_DATADIR}/mapc/tiled-extension)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/compiler/editors/tiled/ DESTINATION ${extension_dir}
    OPTIONAL PATTERN CMakeLists.txt EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
# The manual's examples draw on the demo's tilesets.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/maps-src TYPE DOC)

# A game that has this checkout as a subdirectory gets the same names as one that finds the package.
add_executable(mapc::mapc ALIAS mapc)
include(mapc-add-maps.cmake)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_PACKAGE_CONTACT "The mapc project")
    set(CPACK_PACKAGE_DESCRIPTION "Compiles Tiled maps and ripped games into a runtime pack, graphs \
and atlases,\nand finds where NPCs can be pinned or can lock the player in.")
    set(CPACK_PACKAGE_FILE_NAME mapc-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_STRIP_FILES ON)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "graphviz, tiled")
    include(CPack)
endif()
