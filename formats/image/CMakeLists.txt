mapc_module(image mapc_base)
target_include_directories(mapc_image SYSTEM PRIVATE ${STB_INCLUDE_DIR})
