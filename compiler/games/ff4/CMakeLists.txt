mapc_module(game_ff4 mapc_import mapc_lower mapc_snes)
