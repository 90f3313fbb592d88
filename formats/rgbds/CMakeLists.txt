mapc_module(rgbds mapc_base)
