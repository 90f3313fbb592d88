# melonJS, and the many engines that likewise keep their walls on a layer named collision.
x-denial: &denial '/.*((?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))(no|non|not|without)[ _-]*collision.*|.*collision[ _-]*(less|free|off)(?![a-z]).*/'
read:
  - tile_layer: "*collision*"
    unless: {tile_layer: *denial}
    solid: true
    about: tile layers named collision
  - object_layer: "*collision*"
    class: ""
    unless: {object_layer: *denial}
    solid: true
    about: object layers named collision
  - {class: [collisions, collision], is: collision, about: the class collision}
