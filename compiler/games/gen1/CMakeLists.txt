mapc_module(game_gen1 mapc_import mapc_lower mapc_rgbds)
mapc_embed(mapc_game_gen1 gen1_presets pokered.yaml)
