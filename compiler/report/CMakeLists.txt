mapc_module(report mapc_emit mapc_project)
