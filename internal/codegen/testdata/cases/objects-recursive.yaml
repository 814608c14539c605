name: objects-recursive
runtime: yaml
description: A type that holds itself.
resources:
  objects:
    type: shapes:Structures
    properties:
      tree:
        name: root
        left:
          name: left
          left: {name: leftmost}
        children:
          - name: child
            children: [{name: grandchild}]
