mapc_module(driver mapc_import mapc_rules mapc_fix mapc_report mapc_html mapc_outputs)
