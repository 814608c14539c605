name: collections-empty
runtime: yaml
description: Empty collections and objects are sent, not left out.
resources:
  empty:
    type: shapes:Collections
    properties:
      texts: []
      labels: {}
      rows: []
      groups: {}
      objects: []
      objectsByName: {}
  emptyInside:
    type: shapes:Collections
    properties:
      rows: [[]]
      groups: {none: []}
      records: [{}]
      tables: {none: {}}
      objects: [{}]
      objectsByName: {none: {}}
  emptyObject:
    type: shapes:Structures
    properties:
      label: {}
  emptyUntyped:
    type: shapes:Untyped
    properties:
      data: {}
      document: []
      items: [[], {}]
      settings: {}
  noInputs:
    type: shapes:Collections
outputs:
  list: []
  map: {}
