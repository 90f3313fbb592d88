mapc_module(engine mapc_text)
target_include_directories(mapc_engine PRIVATE ${PROJECT_SOURCE_DIR}/formats/readers)
