name: json-documents
runtime: yaml
description: JSON text, with and without references.
configuration:
  team: {type: String, default: core}
  size: {type: Integer, default: 3}
  token: {type: String, secret: true}
variables:
  statement:
    Effect: Allow
    Resource: ${source.id}/*
resources:
  source:
    type: shapes:Source
  literal:
    type: shapes:Text
    properties:
      value:
        fn::toJSON:
          Version: "2012-10-17"
          text: "a \"quoted\" <b> & é $${x} \\ \n"
          numbers: [0, -1, 0.5, 5000000]
          nothing: null
          empty: {list: [], map: {}}
          enabled: false
          team: ${team}
          size: ${size}
      values:
        - fn::toJSON: [a]
        - fn::toJSON: plain text
  deferred:
    type: shapes:Text
    properties:
      value:
        fn::toJSON:
          Statement: ["${statement}"]
          count: ${source.count}
          enabled: ${source.enabled}
          texts: ${source.texts}
          labels: ${source.labels}
          host: ${source.status.hostName}
      labels:
        secret:
          fn::toJSON: {token: "${token}"}
      data:
        inner:
          fn::toJSON:
            document:
              fn::toJSON: {id: "${source.id}"}
outputs:
  document:
    fn::toJSON: {ratio: "${source.ratio}"}
