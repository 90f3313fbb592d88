mapc_module(cli mapc_driver mapc_sim mapc_init mapc_editors)
target_compile_definitions(mapc_cli PUBLIC MAPC_VERSION="${PROJECT_VERSION}")

add_executable(mapc main.c)
target_compile_options(mapc PRIVATE ${MAPC_WARNINGS})
target_link_libraries(mapc PRIVATE mapc_cli)
