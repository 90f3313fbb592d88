mapc_module(emit mapc_world mapc_analysis PkgConfig::jansson PkgConfig::libdeflate PkgConfig::zlib)
target_include_directories(mapc_emit SYSTEM PRIVATE ${STB_INCLUDE_DIR})
