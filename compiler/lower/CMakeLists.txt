mapc_module(lower mapc_world mappack PkgConfig::libdeflate)
