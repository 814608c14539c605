name: plain-inputs
runtime: yaml
description: Inputs that take no outputs, on a component.
config:
  word:
    type: string
  size:
    type: integer
    default: 2
resources:
  source:
    type: shapes:Source
  literals:
    type: shapes:Plain
    properties:
      text: plain
      count: 1
      ratio: 2
      enabled: false
      color: red
      texts: [a, b]
      labels: {myKey: a}
      lateTexts: [a, "${source.text}"]
      limits: {maxCount: 3, unit: GiB, note: "${source.text}"}
      limitsList: [{maxCount: 4}]
      late: ${source.text}
  variables:
    type: shapes:Plain
    properties:
      text: ${word}-${size}
      count: ${size}
      texts: ["${word}"]
outputs:
  endpoint: ${literals.endpoint}
