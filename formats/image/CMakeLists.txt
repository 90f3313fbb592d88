# Pixels: decodes images, blends them, and encodes PNG files.
mapc_module(image mapc_base)
target_link_libraries(mapc_image PRIVATE PkgConfig::libdeflate PkgConfig::zlib)
target_include_directories(mapc_image SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_compile_options(mapc_image PRIVATE -ftree-vectorize)
