name: references
runtime: yaml
description: Outputs of every type fill inputs, before their resource is declared.
resources:
  direct:
    type: shapes:Scalars
    properties:
      text: ${source.text}
      count: ${source.count}
      ratio: ${source.ratio}
      enabled: ${source.enabled}
      texts: ${source.texts}
      counts: ${source.counts}
  source:
    type: shapes:Source
  optional:
    type: shapes:Mandatory
    properties:
      text: ${source.optionalText}
      count: ${source.optionalCount}
      ratio: ${source.ratio}
      enabled: ${source.enabled}
      texts: ["${source.id}", literal, "${source.urn}"]
      labels: ${source.optionalLabels}
      label: {name: "${source.id}"}
      color: ${source.color}
  inside:
    type: shapes:Collections
    properties:
      labels: {id: "${source.id}", literal: text}
      groups: {all: "${source.texts}", one: ["${source.text}"]}
      records: ["${source.labels}"]
  untyped:
    type: shapes:Untyped
    properties:
      data: ${source.data}
      items: ["${source.count}", {k: "${source.texts}"}]
  union:
    type: shapes:Unions
    properties:
      textOrLabel: ${source.text}
      countOrText: ${source.count}
