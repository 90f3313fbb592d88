# Phaser. The name `collides` is the custom of its tutorials.
read:
  - {has: {collides: true}, solid: true, about: "'collides'"}
  - {kind: shape, solid: true, about: tile collision shapes}
  - {kind: shape, has: {collides: false}, solid: false}
