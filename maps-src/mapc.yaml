# The settings of the demo game. Every key is optional; docs/settings.md lists them all.

# The game is a small quest, which `mapc progress` proves can be won: take the biscuits to the
# hermit, open the garden with his key, and hand the ticket that lies there to the skipper.

# The heading of the atlases.
title: Harbour Town

# Layer 2 is the higher floor, and the deck of each bridge.
upper_level: 2

# The world places the town and the route side by side, which connects them along that edge.
sources:
  - overworld.world
  - house.tmx
  - cave.tmx

# The abilities that the player is sure to have. The garden gate asks for "key", which is not
# among them, so the checks prove that nobody needs it to get out of anywhere.
with: [surf, cut]

# How wandering NPCs move: plain, gen1-en, gen1-jp or gen1-yellow.
npc_rules: plain

# A pinned NPC is only a warning, but this game should have none.
fail_on: warning
