mapc_module(fix mapc_lower mapc_analysis)
