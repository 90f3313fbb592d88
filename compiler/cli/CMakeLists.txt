file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mapc ${sources})
target_compile_options(mapc PRIVATE ${MAPC_WARNINGS})
target_compile_definitions(mapc PRIVATE MAPC_VERSION="${PROJECT_VERSION}")
target_link_libraries(mapc PRIVATE mapc_driver PkgConfig::jansson PkgConfig::libdeflate
    $<TARGET_NAME_IF_EXISTS:mapc_sim>
    $<TARGET_NAME_IF_EXISTS:mapc_init>)
