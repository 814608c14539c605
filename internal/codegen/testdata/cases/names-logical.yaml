name: names-logical
runtime: yaml
description: A logical name reaches the state unchanged, whatever the resource is called in code.
resources:
  renamed:
    type: shapes:Text
    name: The "old" name $$$1 $$$${x} \ {a}
  pulumi:
    type: shapes:Text
    properties:
      value: ${renamed.value}
outputs:
  value: ${pulumi.value}
