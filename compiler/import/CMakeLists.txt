mapc_module(import mapc_world mapc_project PkgConfig::yaml
    $<TARGET_NAME_IF_EXISTS:mapc_tiled>
    $<TARGET_NAME_IF_EXISTS:mapc_diagram>
    $<TARGET_NAME_IF_EXISTS:mapc_gen1>
    $<TARGET_NAME_IF_EXISTS:mapc_ff4>)
