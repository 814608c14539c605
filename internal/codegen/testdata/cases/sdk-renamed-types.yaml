name: sdk-renamed-types
runtime: yaml
description: Resources, types and members that an SDK renames to avoid a collision.
config:
  word:
    type: string
resources:
  foo:
    type: names:Foo
    properties:
      value: ${word}
  fooMap:
    type: names:FooMap
    properties:
      value: ${foo.value}
  widget:
    type: names:Widget
    properties:
      widget: ${fooMap.value}
      spec:
        size: 2
      state:
        ready: true
      rule:
        rule: allow
  settings:
    type: names:Config
    properties:
      value: ${widget.widget}
outputs:
  rule: ${widget.rule.rule}
