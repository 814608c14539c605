name: names-keywords
runtime: yaml
description: Resources named like keywords can be referred to.
resources:
  class:
    type: shapes:Text
  this:
    type: shapes:Text
  lambda:
    type: shapes:Text
  func:
    type: shapes:Text
  default:
    type: shapes:Text
  import:
    type: shapes:Text
  new:
    type: shapes:Text
  for:
    type: shapes:Text
  var:
    type: shapes:Text
  string:
    type: shapes:Text
  "null":
    type: shapes:Text
  "None":
    type: shapes:Text
  await:
    type: shapes:Text
  "1st":
    type: shapes:Text
  "_":
    type: shapes:Text
  reader:
    type: shapes:Text
    properties:
      values:
        - ${class.value}
        - ${this.value}
        - ${lambda.value}
        - ${func.value}
        - ${default.value}
        - ${import.value}
        - ${new.value}
        - ${for.value}
        - ${var.value}
        - ${string.value}
        - ${null.value}
        - ${None.value}
        - ${await.value}
        - ${1st.value}
        - ${_.value}
      value: ${class.value}-${this.value}
