# Each folder here is a game. The table links them privately, so nothing else sees their headers.
mapc_module(games mapc_world)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "(.*)/.*" "mapc_game_\\1")
target_link_libraries(mapc_games PRIVATE ${folders})
