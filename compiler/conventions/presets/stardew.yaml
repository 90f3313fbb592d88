# Stardew Valley and its mods. A warp may lead to a map of the base game, which is not loaded.
conventions: false
x-detect: [{tile_layer: Back}, {tile_layer: Buildings}, {tile_layer: Front}]
x-warp: &warp {is: warp, outside: true}
read:
  - {tile: none, is: floor}
  # Its water is only drawn as such: a tile on Buildings is what keeps the player out.
  - {has: Water, water: ~}
  - {tile_layer: Buildings, unless: {has: [Passable, Shadow]}, is: wall}
  - {tile_layer: Back, has: Passable, is: wall}
  - {name: TileData, is: scenery}
  - {object_layer: Buildings, has: Passable, is: floor}
  - {object_layer: Back, has: Passable, is: wall}
  - <<: *warp
    each: {Warp: '/(?<x>-?\d+)\s+(?<y>-?\d+)\s+(Custom_)?(?<to_map>\S+)\s+(?<to_x>-?\d+)\s+(?<to_y>-?\d+)/'}
  - <<: *warp
    has: {TouchAction: '/(LoadMap|MagicWarp|Warp)\s+(Custom_)?(?<to_map>\S+)\s+(?<to_x>-?\d+)\s+(?<to_y>-?\d+).*/'}
  - <<: *warp
    has: {Action: '/(Warp|LockedDoorWarp)\s+(?<to_x>-?\d+)\s+(?<to_y>-?\d+)\s+(Custom_)?(?<to_map>\S+).*/'}
    bump: true
