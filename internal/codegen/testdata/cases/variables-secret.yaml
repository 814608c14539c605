name: variables-secret
runtime: yaml
description: Secret variables of every type.
config:
  text:
    type: string
    secret: true
  count:
    type: integer
    secret: true
  ratio:
    type: number
    secret: true
  enabled:
    type: boolean
    secret: true
  texts:
    type: list<string>
    secret: true
  counts:
    type: list<integer>
    secret: true
  ratios:
    type: list<number>
    secret: true
  flags:
    type: list<boolean>
    secret: true
resources:
  direct:
    type: shapes:Scalars
    properties:
      text: ${text}
      count: ${count}
      ratio: ${ratio}
      enabled: ${enabled}
      texts: ${texts}
      counts: ${counts}
      ratios: ${ratios}
      flags: ${flags}
  converted:
    type: shapes:Scalars
    properties:
      text: ${text} ${count} ${ratio} ${enabled}
      ratio: ${count}
      texts: ["${count}", "${enabled}", "${texts[1]}"]
      counts: ["${count}", 1]
  untyped:
    type: shapes:Untyped
    properties:
      data: ${texts}
      items: ["${text}", "${count}", "${ratio}", "${enabled}"]
outputs:
  count: ${count}
  texts: ${texts}
  flags: ${flags}
