name: names-modules
runtime: yaml
description: Resources named like modules hide no import, and modules of one name stay apart.
resources:
  storage:
    type: names:storage:Bucket
    properties:
      part:
        label: first
  names:
    type: names:storage:Bucket
    properties:
      value: ${storage.value}
  m:
    type: names:m:Thing
    properties:
      value: ${names.value}
      part:
        size: 1
      otherPart:
        label: other
  thing:
    type: acme-cloud:m:Thing
    properties:
      value: ${m.value}
      part:
        weight: 1.5
  v1:
    type: names:storage/v1:Bucket
    properties:
      value: ${thing.value}
  compute:
    type: names:compute/v1:Bucket
    properties:
      value: ${v1.value}
  function:
    type: names:lambda:Function
    properties:
      value: ${compute.value}
