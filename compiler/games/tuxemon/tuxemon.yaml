# Tuxemon. Its collisions and events are scripts, which are read by code and not by rules.
x-detect: [{has: {"act*": ["transition_teleport *", "create_npc *"]}}]
