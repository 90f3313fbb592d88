mapc_module(locks mapc_findings mapc_graph)
