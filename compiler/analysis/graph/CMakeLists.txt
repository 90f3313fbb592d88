mapc_module(graph mapc_base mappack)
