mapc_module(lints mapc_findings mapc_graph)
