mapc_module(json mapc_base PkgConfig::jansson)
