mapc_module(import mapc_project mapc_lower)
