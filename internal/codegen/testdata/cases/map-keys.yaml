name: map-keys
runtime: yaml
description: Map keys are never re-cased or read as code.
resources:
  keys:
    type: shapes:Text
    properties:
      labels:
        "a b": v0
        "a.b": v1
        "for": v2
        "if": v3
        "$${k}": v4
        "myKey": v5
        "MY_KEY": v6
        "my-key": v7
        "my_key": v8
        "1st": v9
        "class": v10
        "constructor": v11
        "example.com/role": v12
        "two\nlines": v13
      data:
        "a b": 0
        "a.b": 1
        "for": 2
        "if": 3
        "$${k}": 4
        "myKey": 5
        "MY_KEY": 6
        "my-key": 7
        "my_key": 8
        "1st": 9
        "class": 10
        "constructor": 11
        "example.com/role": 12
        "two\nlines": 13
outputs:
  keys:
    a b: one
    myKey: two
