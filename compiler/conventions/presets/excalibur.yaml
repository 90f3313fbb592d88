# Excalibur.
read:
  - {has: {solid: true}, solid: true, about: "'solid'"}
