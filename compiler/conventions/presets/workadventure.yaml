# WorkAdventure. A tile layer with exitUrl is a door on all its tiles, and lands on a layer there.
conventions: false
x-detect: [{tile_layer: start}, {has: [exitUrl, exitSceneUrl]}]
read:
  - {kind: map, diagonals: true}
  - {tile: none, is: floor}
  - {has: {collides: true}, solid: true}
  - {class: [variable, website], is: scenery}
  - {has: door, door: ~}
  # A door of the scripting extras is a layer of walls that comes and goes.
  - {has: closeLayer, scripted: true}
  - {tile_layer: start, is: entry}
  - {has: {startLayer: true}, is: entry}
  - {has: {/exit(Scene)?Url/: $to_map}, is: warp, to: start}
  - {has: {/exit(Scene)?Url/: "$to_map#$to"}}
  # Other worlds and other servers.
  - {has: {/exit(Scene)?Url/: ["*://*", "/?*"]}, outside: true}
