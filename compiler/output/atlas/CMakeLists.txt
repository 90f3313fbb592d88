# Lays maps out on pages, with legends.
mapc_module(atlas mapc_render)
target_include_directories(mapc_atlas SYSTEM PRIVATE ${STB_INCLUDE_DIR})
