mapc_module(project mapc_manifest mapc_world mapc_yaml)
