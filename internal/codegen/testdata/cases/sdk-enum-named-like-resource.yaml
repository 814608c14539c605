name: sdk-enum-named-like-resource
runtime: yaml
description: An enum that shares its name with a resource.
resources:
  tier:
    type: names:Tier
    properties:
      level: paid
