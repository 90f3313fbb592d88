mapc_module(project mapc_world PkgConfig::yaml)
