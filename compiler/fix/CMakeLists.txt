mapc_module(fix mapc_rules mapc_analysis)
