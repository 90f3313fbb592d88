mapc_module(folder mapc_text PkgConfig::libdeflate)
