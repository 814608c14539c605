name: numbers
runtime: yaml
description: Whole numbers fill doubles, and no digit is lost.
resources:
  numbers:
    type: shapes:Scalars
    properties:
      count: 5000000
      ratio: 5000000
      counts: [-2147483648, -1, 0, 2147483647]
      ratios: [-1, 0, 1, 0.1, -2.5, 1e-7, 1e21, 3000000000, 9007199254740991, 1.7976931348623157e308]
  untyped:
    type: shapes:Untyped
    properties:
      items: [1, 1.5, -1, 5000000, 3000000000, 1e21]
outputs:
  whole: 5000000
  large: 3000000000
  fraction: 0.1
