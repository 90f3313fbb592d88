# tiled/ is the extension. The command carries a copy, which `mapc init --tiled` writes out.
mapc_module(editors mapc_base PkgConfig::jansson)
file(GLOB scripts CONFIGURE_DEPENDS tiled/*.mjs)
mapc_embed(mapc_editors tiled_extension_files BASE tiled ${scripts})
mapc_embed(mapc_editors tiled_project_file BASE ${PROJECT_SOURCE_DIR}/maps-src game.tiled-project)
