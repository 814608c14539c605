name: variables-defaults
runtime: yaml
description: Variables of every type, left to their defaults.
config:
  text:
    type: string
    default: "default"
  count:
    type: integer
    default: 3
  ratio:
    type: number
    default: 0.5
  enabled:
    type: boolean
    default: true
  texts:
    type: list<string>
    default: [a, b]
  counts:
    type: list<integer>
    default: [1, 2]
  ratios:
    type: list<number>
    default: [1, 0.5]
  flags:
    type: list<boolean>
    default: [true, false]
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
