mapc_module(outputs mapc_emit PkgConfig::libdeflate)
