mapc_module(lower mapc_world mappack)
