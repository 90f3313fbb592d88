mapc_module(game_gen3 mapc_import mapc_lower mapc_cdecl mapc_image mapc_json)
