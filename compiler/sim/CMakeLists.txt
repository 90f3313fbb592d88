mapc_module(sim mappack mapc_base)
