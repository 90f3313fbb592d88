mapc_module(cdecl mapc_base)
