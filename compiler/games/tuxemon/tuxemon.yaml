# Tuxemon. Its collisions and events are scripts, which are read by code and not by rules.
title: Tuxemon
x-detect: [{has: {"act*": ["transition_teleport *", "create_npc *"]}}]
