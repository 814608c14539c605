name: outputs
runtime: yaml
description: Stack outputs of every shape.
resources:
  source:
    type: shapes:Source
outputs:
  text: literal
  count: 1
  enabled: false
  id: ${source.id}
  optional: ${source.optionalText}
  texts: ${source.texts}
  labels: ${source.labels}
  url: https://${source.status.hostName}/
  list: [a, 1, "${source.count}"]
  map:
    myKey: ${source.text}
    nested: {list: ["${source.enabled}"]}
