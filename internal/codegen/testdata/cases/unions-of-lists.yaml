name: unions-of-lists
runtime: yaml
description: A list in a union arrives or gets a diagnostic.
resources:
  source:
    type: shapes:Source
  literal:
    type: shapes:Unions
    properties:
      textOrTexts: [one, two]
  referenced:
    type: shapes:Unions
    properties:
      textOrTexts: ${source.texts}
