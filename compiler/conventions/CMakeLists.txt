mapc_module(conventions mapc_import_tiled mapc_yaml)

# In the order in which they apply. STI's sensors undo the walls of those before it.
set(defaults phaser.yaml grid-engine.yaml excalibur.yaml rpg-js.yaml libgdx.yaml melonjs.yaml
    sti.yaml)
file(GLOB presets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/presets presets/*.yaml)
mapc_embed(mapc_conventions default_presets BASE presets ${defaults})
mapc_embed(mapc_conventions engine_presets BASE presets ${presets})
