mapc_module(report mapc_text mapc_project)
