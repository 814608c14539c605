name: locals
runtime: yaml
description: Named values are replaced by what they stand for.
variables:
  prefix: app
  tags: {team: core, name: "${prefix}-${source.text}"}
resources:
  source:
    type: shapes:Source
  reader:
    type: shapes:Text
    properties:
      value: ${prefix}-web
      labels: ${tags}
      data: ${tags.team}
