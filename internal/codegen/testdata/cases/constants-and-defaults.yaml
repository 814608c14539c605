name: constants-and-defaults
runtime: yaml
description: What an SDK fills in may be written or left out.
resources:
  written:
    type: shapes:Presets
    properties:
      kind: Presets
      probe: {scheme: http, port: 8080}
  leftOut:
    type: shapes:Presets
    properties:
      probe: {}
