# The world borrows the pack's vocabulary: directions, cell flags and object kinds.
mapc_module(world mapc_base mappack)
