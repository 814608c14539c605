name: names-variables
runtime: yaml
description: Variables and outputs keep their names, whatever they are called in code.
config:
  class:
    type: string
  config:
    type: string
  my-var:
    type: string
    default: dashed
  my_var:
    type: string
    default: underscored
  myVar:
    type: string
  1st:
    type: integer
    default: 1
  unused:
    type: string
    default: never read
resources:
  reader:
    type: shapes:Text
    properties:
      values:
        - ${class}
        - ${config}
        - ${my-var}
        - ${my_var}
        - ${myVar}
        - ${1st}
outputs:
  class: ${class}
  default: one
  reader: ${reader.value}
  my-out: two
  my_out: three
  myOut: four
  with "space": five
  1st: six
