# grid-engine, for Phaser. Its stairs between character layers are in code, not in the maps.
read:
  - {has: {ge_collide: true}, solid: true, about: "'ge_collide'"}
  - {has: {ge_collide_up: true}, wall_up: true, about: "'ge_collide_up'"}
  - {has: {ge_collide_down: true}, wall_down: true, about: "'ge_collide_down'"}
  - {has: {ge_collide_left: true}, wall_left: true, about: "'ge_collide_left'"}
  - {has: {ge_collide_right: true}, wall_right: true, about: "'ge_collide_right'"}
  - {has: {ge_charLayer: $storey}}
