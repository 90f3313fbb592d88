mapc_module(emit mapc_world mapc_analysis PkgConfig::jansson)
