mapc_module(manifest mapc_base)
