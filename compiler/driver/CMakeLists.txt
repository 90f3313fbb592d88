mapc_module(driver mapc_import mapc_rules mapc_emit $<TARGET_NAME_IF_EXISTS:mapc_fix>)
