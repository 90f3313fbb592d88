mapc_module(gen1 mapc_base)
