mapc_module(text mapc_world mapc_analysis PkgConfig::jansson)
