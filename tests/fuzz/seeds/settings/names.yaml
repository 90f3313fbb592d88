sources: [maps]
exclude: [drafts, "*_old.tmx"]
start: town:4,7
with: [surf]

properties:
  impassable: solid        # our property takes the value of yours
  swamp: {requires: boots} # where yours is true, ours gets this value
classes:
  Portal: warp
layers:
  Walls: {layer: 0}        # for everything on that Tiled layer
  Lake: water

severity:
  pin: error
  no-return: off
