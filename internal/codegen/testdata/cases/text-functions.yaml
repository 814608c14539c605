name: text-functions
runtime: yaml
description: Joins, secrets and the text of files.
configuration:
  zones: {type: List<String>, default: [a, b]}
  folder: {type: String, default: scripts}
variables:
  script:
    fn::readFile: ${folder}/start.sh
resources:
  source:
    type: shapes:Source
  joined:
    type: shapes:Text
    properties:
      value:
        fn::join: [", ", "${source.texts}"]
      values:
        - fn::join: ["-", "${zones}"]
        - fn::join: ["\n", [first, "${source.text}", "${zones[0]}"]]
        - fn::join: ["", [plain, text]]
        - fn::join: [",", []]
  files:
    type: shapes:Text
    properties:
      value:
        fn::readFile: notes é.txt
      values: ["${script}", "#!/bin/sh\n${script}${source.text}"]
  hidden:
    type: shapes:Text
    properties:
      value:
        fn::secret: open sesame
      labels:
        key:
          fn::secret:
            fn::readFile: key.txt
      data:
        fn::secret: ${source.text}!
  component:
    type: shapes:Plain
    properties:
      text:
        fn::toJSON: {zones: "${zones}"}
      texts:
        - fn::join: [/, "${zones}"]
outputs:
  password:
    fn::secret: ${source.text}
