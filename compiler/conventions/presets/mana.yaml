# The Mana and ManaPlus clients, with tmwAthena or Manaserv. NPCs are in the server's scripts.
conventions: false
exclude: "*.world" # They are only for the editor.
x-detect: [{tile_layer: Collision}, {tile_layer: Fringe}, {class: warp, has: dest_map}]
read:
  - {kind: map, diagonals: true}
  - {tile: none, is: floor}
  - {tile_layer: Collision, unless: {tile: 0}, is: wall}
  - {class: warp, to_map: $dest_map, to_x: $dest_x, to_y: $dest_y, to: $dest_name}
  - {class: warp, has: {dest_x: 0, dest_y: 0}, land: anywhere}
  # Beings do not block one another.
  - {class: [spawn, npc, particle_effect, music], is: scenery}
