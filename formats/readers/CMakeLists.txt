# What an engine copies to read the outputs `json` and `compact`. mapc itself runs none of it.
install(FILES map.schema.json mapc.lua mapc.mjs mapc_compact.c mapc_compact.h
    DESTINATION ${CMAKE_INSTALL_DATADIR}/mapc/readers)
