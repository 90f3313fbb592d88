mapc_module(project mapc_base PkgConfig::yaml)
