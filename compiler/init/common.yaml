
# The heading of the atlases, in place of this folder's name.
# title: My Game

# The abilities that the player is sure to have. Others are tried with and without.
# with: [surf, cut]

# What makes the exit status 1: error, warning or never.
# fail_on: error

# A finding's severity: error, warning, note or off.
# severity: {pin: error, no-return: off}
