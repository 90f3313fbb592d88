mapc_module(atlas mapc_text mapc_raster mapc_image)
