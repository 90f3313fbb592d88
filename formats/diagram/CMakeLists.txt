mapc_module(diagram mapc_base)
