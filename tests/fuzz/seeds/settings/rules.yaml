x-door: &door {is: warp, keep_offset: true}
read:
  - {<<: *door, has: {url: ["$to_map#$to", '/(?<to_map>.+)/']}, unless: [{tile: none}]}
  - {each: {Warp: $x $y $to_map}, is: warp, to: {id: "${an id}"}}
  - {at: "town:4,7", is: npc, movement: $ai, words: {IDLE: stay}}
