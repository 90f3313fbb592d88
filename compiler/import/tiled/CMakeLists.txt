# What every game that is made in Tiled shares.
mapc_module(import_tiled mapc_import mapc_tiled)
