name: numbers-past-32-bits
runtime: yaml
description: An integer that some SDKs cannot hold arrives whole or gets a diagnostic.
resources:
  numbers:
    type: shapes:Scalars
    properties:
      count: 3000000000
