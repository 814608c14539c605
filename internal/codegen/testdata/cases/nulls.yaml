name: nulls
runtime: yaml
description: An explicit null sends nothing for a field and keeps its place in a list.
resources:
  fields:
    type: shapes:Scalars
    properties:
      text: null
      count: null
      texts: null
      enabled: true
  object:
    type: shapes:Structures
    properties:
      label: null
      cache: {maxAge: null}
  untyped:
    type: shapes:Untyped
    properties:
      data: {gone: null, list: [a, null, b]}
