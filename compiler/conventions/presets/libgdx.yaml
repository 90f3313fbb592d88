# libGDX. Its tutorials ask only whether a tile has `blocked`.
read:
  - {has: blocked, unless: {has: {blocked: false}}, solid: true, about: "'blocked'"}
