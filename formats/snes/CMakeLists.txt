mapc_module(snes mapc_base)
