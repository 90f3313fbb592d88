mapc_module(analysis mapc_lints mapc_locks mapc_pins mapc_progress)
