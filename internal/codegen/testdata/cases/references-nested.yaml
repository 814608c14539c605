name: references-nested
runtime: yaml
description: References that reach into objects, lists and maps.
resources:
  source:
    type: shapes:Source
  reader:
    type: shapes:Scalars
    properties:
      text: https://${source.status.hostName}:${source.status.port}/${source.history[0].owner.displayName}
      count: ${source.optionalStatus.port}
      texts:
        - ${source.texts[1]}
        - ${source.labels.myKey}
        - ${source.labels["a b.c"]}
        - ${source.optionalLabels["say \"hi\" {0} 100%"]}
        - in ${source.labels["it's \"{q}\""]} text
        - ${source.status.hostName}
        - ${source.optionalStatus.owner.displayName}
        - ${source.history[1].addresses[0]}
        - ${source.statusByZone["eu-1"].tags.MY_KEY}
        - ${source.data.innerKey[0]}
