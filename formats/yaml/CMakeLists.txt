mapc_module(yaml mapc_base PkgConfig::yaml)
