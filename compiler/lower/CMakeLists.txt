mapc_module(lower mapc_world mappack)
target_link_libraries(mapc_lower PRIVATE mapc_game_gen1)
