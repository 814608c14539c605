name: objects-and-maps
runtime: yaml
description: The schema decides between an object and a map, and only an object's keys are re-cased.
resources:
  objects:
    type: shapes:Structures
    properties:
      label: {name: same}
      labels: {name: same}
      cache:
        maxAge: 60
        tags: {myKey: a, MY_KEY: b, maxAge: c, max_age: d}
        keyRules:
          byHeader: {ignoreCase: true, headerNames: [Accept]}
        extra: {maxAge: 1, max_age: {innerKey: 2}}
      caches:
        - tags: {myKey: a}
