name: enums
runtime: yaml
description: Enums that are optional, in collections, numeric, oddly spelled or open to other text.
resources:
  members:
    type: shapes:Choices
    properties:
      color: dark-blue
      colors: [red, LIGHT_GREEN]
      colorsByName: {sky: dark-blue}
      colorOrText: red
      colorsOrTexts: [red, mauve]
      mode: A,B
      modes: [read only, 1st, "*", v1.2, class, None, say "hi"]
      priority: 10
      scale: 0.5
      paint: {base: red, trim: dark-blue, priority: 1}
  others:
    type: shapes:Choices
    properties:
      colorOrText: mauve
      scale: 2
