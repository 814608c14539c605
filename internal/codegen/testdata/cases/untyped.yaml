name: untyped
runtime: yaml
description: Values of any shape where the schema leaves it open.
resources:
  nested:
    type: shapes:Untyped
    properties:
      data: {k: [x]}
      document: {Version: "1", Statement: [{Allow: true, Limit: 2, Ratio: 0.5}]}
      items: [text, 1, true, [nested], {k: v}]
      settings: {text: a, count: 1, list: [1, two], map: {k: v}}
  text:
    type: shapes:Untyped
    properties:
      data: text
      document: 5
  list:
    type: shapes:Untyped
    properties:
      data: [a, b]
      document: false
