mapc_module(driver mapc_import mapc_rules mapc_emit mapc_fix)
