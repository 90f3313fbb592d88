mapc_module(emit mapc_image mapc_raster mapc_world mapc_analysis PkgConfig::jansson)
