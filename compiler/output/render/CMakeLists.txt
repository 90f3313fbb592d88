# Draws one map: its art, its cells and what stands on them.
mapc_module(render mapc_text mapc_raster)
