name: names-boilerplate
runtime: yaml
description: Resources named like the code around them can be referred to.
resources:
  ctx:
    type: shapes:Text
  err:
    type: shapes:Text
  config:
    type: shapes:Text
  args:
    type: shapes:Text
  context:
    type: shapes:Text
  main:
    type: shapes:Text
  fmt:
    type: shapes:Text
  json:
    type: shapes:Text
  len:
    type: shapes:Text
  str:
    type: shapes:Text
  values:
    type: shapes:Text
  std:
    type: shapes:Text
  Output:
    type: shapes:Text
  Map:
    type: shapes:Text
  List:
    type: shapes:Text
  Deployment:
    type: shapes:Text
  shapes:
    type: shapes:Text
  exports:
    type: shapes:Text
  reader:
    type: shapes:Text
    properties:
      values:
        - ${ctx.value}
        - ${err.value}
        - ${config.value}
        - ${args.value}
        - ${context.value}
        - ${main.value}
        - ${fmt.value}
        - ${json.value}
        - ${len.value}
        - ${str.value}
        - ${values.value}
        - ${std.value}
        - ${Output.value}
        - ${Map.value}
        - ${List.value}
        - ${Deployment.value}
        - ${shapes.value}
        - ${exports.value}
      value: ${ctx.value}-${err.value}
