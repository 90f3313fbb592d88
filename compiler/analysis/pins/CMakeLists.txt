mapc_module(pins mapc_findings mapc_graph)
