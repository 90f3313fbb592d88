mapc_module(ff4 mapc_base)
