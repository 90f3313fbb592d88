mapc_module(init mapc_conventions)

# The starter's maps use the demo's tilesets and Tiled project, which are kept only there.
mapc_embed(mapc_init init_shared_files BASE ${PROJECT_SOURCE_DIR}
    maps-src/game.tiled-project
    maps-src/tilesets/palette.png maps-src/tilesets/palette.tsx
    maps-src/tilesets/people.png maps-src/tilesets/people.tsx
    maps-src/tilesets/world.png maps-src/tilesets/world.tsx)
mapc_embed(mapc_init init_starter_files BASE starter maps-src/house.tmx maps-src/town.tmx)
mapc_embed(mapc_init init_common_settings common.yaml)
