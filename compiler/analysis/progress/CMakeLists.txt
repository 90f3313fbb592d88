mapc_module(progress mapc_findings)
