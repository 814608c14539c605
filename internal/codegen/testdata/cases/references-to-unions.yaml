name: references-to-unions
runtime: yaml
description: An output that is a number or text stays what it is in an input that takes both.
resources:
  source:
    type: shapes:Source
  referenced:
    type: shapes:Unions
    properties:
      countOrText: ${source.countOrText}
