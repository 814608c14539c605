name: names-colliding
runtime: yaml
description: Names that would become one identifier stay apart and keep their logical names.
resources:
  my-res:
    type: shapes:Text
  my_res:
    type: shapes:Text
  myRes:
    type: shapes:Text
  MyRes:
    type: shapes:Text
  "myRes2":
    type: shapes:Text
  "my res":
    type: shapes:Text
  "my.res":
    type: shapes:Text
  "my \"res\"":
    type: shapes:Text
  日本語:
    type: shapes:Text
  "🎉":
    type: shapes:Text
  reader:
    type: shapes:Text
    properties:
      values:
        - ${my-res.value}
        - ${my_res.value}
        - ${myRes.value}
        - ${MyRes.value}
        - ${myRes2.value}
        - "${[\"my res\"].value}"
        - "${[\"my.res\"].value}"
        - "${[\"my \\\"res\\\"\"].value}"
        - ${日本語.value}
        - ${🎉.value}
      value: ${my-res.value}-${my_res.value}
