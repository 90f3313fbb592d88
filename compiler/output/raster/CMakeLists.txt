# Draws bitmaps and text. It knows nothing of maps.
mapc_module(raster mapc_image)
target_include_directories(mapc_raster SYSTEM PRIVATE ${STB_INCLUDE_DIR})
# The loops over rows are written to be vectorised, which GCC does in earnest only when asked.
target_compile_options(mapc_raster PRIVATE -ftree-vectorize)
