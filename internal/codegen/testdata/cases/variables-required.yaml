name: variables-required
runtime: yaml
description: Variables of every type, given at deployment.
config:
  text:
    type: string
  count:
    type: integer
  ratio:
    type: number
  enabled:
    type: boolean
  texts:
    type: list<string>
  counts:
    type: list<integer>
  ratios:
    type: list<number>
  flags:
    type: list<boolean>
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
