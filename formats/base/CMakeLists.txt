mapc_module(base PkgConfig::glib Threads::Threads m)
