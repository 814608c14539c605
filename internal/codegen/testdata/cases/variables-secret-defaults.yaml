name: variables-secret-defaults
runtime: yaml
description: Secret variables that have defaults.
config:
  text:
    type: string
    secret: true
    default: "default"
  count:
    type: integer
    secret: true
    default: 3
  texts:
    type: list<string>
    secret: true
    default: [a, b]
resources:
  direct:
    type: shapes:Scalars
    properties:
      text: ${text}
      count: ${count}
      texts: ${texts}
outputs:
  count: ${count}
