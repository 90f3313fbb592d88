# Simple Tiled Implementation, for LÖVE. A sensor is felt, but stops nothing.
read:
  - {has: {collidable: true}, solid: true, about: "'collidable'"}
  - {kind: shape, has: {collidable: false}, solid: false}
  - {has: {sensor: true}, solid: false}
