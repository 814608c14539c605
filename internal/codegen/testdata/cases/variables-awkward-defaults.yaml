name: variables-awkward-defaults
runtime: yaml
description: Defaults that are empty, false or full of markers.
config:
  empty:
    type: string
    default: ""
  markers:
    type: string
    default: "$${x} a$$$$b %{y} \"q\" \\ `t`\nsecond line"
  digits:
    type: string
    default: "007"
  zero:
    type: integer
    default: 0
  whole:
    type: number
    default: 2
  large:
    type: integer
    default: 5000000
  disabled:
    type: boolean
    default: false
resources:
  reader:
    type: shapes:Scalars
    properties:
      text: ${zero} ${whole} ${large} ${disabled}
      texts: ["${empty}", "${markers}", "${digits}"]
      count: ${zero}
      ratio: ${whole}
      enabled: ${disabled}
