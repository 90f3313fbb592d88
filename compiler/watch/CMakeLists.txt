mapc_module(watch mapc_driver)
