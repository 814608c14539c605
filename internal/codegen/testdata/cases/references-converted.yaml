name: references-converted
runtime: yaml
description: Outputs that need converting to fit their input.
resources:
  source:
    type: shapes:Source
  converted:
    type: shapes:Scalars
    properties:
      text: ${source.count} ${source.ratio} ${source.enabled} ${source.color} ${source.optionalCount}
      ratio: ${source.count}
      texts: ["${source.count}", "${source.enabled}", "${source.color}", "${source.data}"]
  open:
    type: shapes:Choices
    properties:
      colorOrText: ${source.text}
