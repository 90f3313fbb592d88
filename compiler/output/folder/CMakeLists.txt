mapc_module(folder mapc_manifest PkgConfig::libdeflate)
