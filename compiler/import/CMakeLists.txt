mapc_module(import mapc_world mapc_project mapc_tiled mapc_diagram mapc_gen1 mapc_ff4 PkgConfig::yaml)
