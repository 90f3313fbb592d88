mapc_module(game_ff5 mapc_import mapc_lower mapc_snes)
