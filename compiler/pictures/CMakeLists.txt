mapc_module(pictures mapc_emit mapc_raster mapc_image)
