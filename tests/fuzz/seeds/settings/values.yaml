exclude: &e ["**/a*/**", ../x]
sources: *e
budget: 0x1_0
push: obstacle
conventions: no
sym: a\b.sym
