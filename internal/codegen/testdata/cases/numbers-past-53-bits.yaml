name: numbers-past-53-bits
runtime: yaml
description: A number that a double cannot hold arrives whole or gets a diagnostic.
resources:
  numbers:
    type: shapes:Scalars
    properties:
      ratio: 9007199254740993
