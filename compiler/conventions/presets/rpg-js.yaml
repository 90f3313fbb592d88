# RPG-JS.
read:
  - {has: {collision: true}, solid: true, about: "'collision'"}
