mapc_module(tiled mapc_base mapc_image mapc_json
    PkgConfig::libxml2 PkgConfig::libdeflate PkgConfig::zstd)
