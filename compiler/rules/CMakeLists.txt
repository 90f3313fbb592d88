mapc_module(rules mapc_world mappack)
