mapc_module(game_gen1 mapc_import mapc_lower mapc_rgbds)
