mapc_module(analysis mapc_base mappack)
