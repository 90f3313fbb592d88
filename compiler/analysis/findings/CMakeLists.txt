mapc_module(findings mapc_base mappack)
