name: zero-values
runtime: yaml
description: Empty text, zero and false are sent, also over a default.
resources:
  optional:
    type: shapes:Scalars
    properties:
      text: ""
      count: 0
      ratio: 0
      enabled: false
      texts: [""]
      flags: [false]
  mandatory:
    type: shapes:Mandatory
    properties:
      text: ""
      count: 0
      ratio: 0
      enabled: false
      texts: []
      labels: {}
      label: {}
      color: red
  overDefaults:
    type: shapes:Presets
    properties:
      region: ""
      retries: 0
      enabled: false
      probe: {path: "", port: 0}
