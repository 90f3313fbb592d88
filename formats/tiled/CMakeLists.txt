mapc_module(tiled mapc_base mapc_image
    PkgConfig::libxml2 PkgConfig::jansson PkgConfig::libdeflate PkgConfig::zstd)
