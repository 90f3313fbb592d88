mapc_module(diff mapc_lints)
