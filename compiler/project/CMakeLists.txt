mapc_module(project mapc_manifest mapc_world PkgConfig::yaml)
