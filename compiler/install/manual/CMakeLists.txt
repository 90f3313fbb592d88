# A program that only the build runs. It writes the man page and the completions from mapc's own
# tables of commands, options and games.
if(NOT CMAKE_CROSSCOMPILING)
    add_executable(write_manual write_manual.c man_page.c completions.c)
    target_compile_options(write_manual PRIVATE ${MAPC_WARNINGS})
    target_link_libraries(write_manual PRIVATE mapc_cli)
    set_target_properties(write_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
    add_custom_command(OUTPUT mapc.1 mapc.bash mapc.fish mapc.zsh
        COMMAND write_manual DEPENDS write_manual COMMENT "Writing the man page and completions")
    add_custom_target(manual ALL DEPENDS mapc.1 mapc.bash mapc.fish mapc.zsh)

    set(here ${CMAKE_CURRENT_BINARY_DIR})
    set(data ${CMAKE_INSTALL_DATADIR})
    install(FILES ${here}/mapc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${here}/mapc.bash RENAME mapc DESTINATION ${data}/bash-completion/completions)
    install(FILES ${here}/mapc.fish DESTINATION ${data}/fish/vendor_completions.d)
    install(FILES ${here}/mapc.zsh RENAME _mapc DESTINATION ${data}/zsh/site-functions)
    # Under /usr, Debian's zsh looks only here.
    install(FILES ${here}/mapc.zsh RENAME _mapc DESTINATION ${data}/zsh/vendor-completions)
endif()
