mapc_module(driver mapc_import mapc_lower mapc_fix mapc_report mapc_html mapc_folder)
