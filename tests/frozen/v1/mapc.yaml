# Every key of format 1. Those that this game has no use for are given their defaults.
title: Frozen Coast
sources: [maps]
exclude: [draft.tmx]
preset:
rules: layers
npc_rules: gen1-yellow
lang: en
sym:
with: [surf]
start: town:1,1
push: follow
map_tileset_size: 0x60
conventions: false
art: false
fail_on: warning
budget: 1000000
baseline: baseline.json
severity:
  pin: error
  no-return: off
properties:
  impassable: solid
  swamp: {requires: boots}
classes:
  Portal: warp
layers:
  Lake: water
