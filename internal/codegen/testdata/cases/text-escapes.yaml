name: text-escapes
runtime: yaml
description: Quotes, backslashes and characters that cannot be seen arrive unchanged.
config:
  word:
    type: string
resources:
  source:
    type: shapes:Source
  alone:
    type: shapes:Text
    properties:
      values:
        - "C:\\new\\table"
        - "\"\"\""
        - "'''"
        - "ends with \""
        - "ends with \\"
        - "\\u0041"
        - "tab\there"
        - "\u0000\u0001\u001b[0m\u007f"
        - "\u0085\u2028\u2029"
        - "\ufeff\u00a0\u202e"
        - "日本語 🎉"
        - "é é"
        - " padded "
        - "*/ // #"
  besideOutput:
    type: shapes:Text
    properties:
      values:
        - "C:\\new\\table${source.text}C:\\new\\table"
        - "\"\"\"${source.text}\"\"\""
        - "'''${source.text}'''"
        - "ends with \"${source.text}ends with \""
        - "ends with \\${source.text}ends with \\"
        - "\\u0041${source.text}\\u0041"
        - "tab\there${source.text}tab\there"
        - "\u0000\u0001\u001b[0m\u007f${source.text}\u0000\u0001\u001b[0m\u007f"
        - "\u0085\u2028\u2029${source.text}\u0085\u2028\u2029"
        - "\ufeff\u00a0\u202e${source.text}\ufeff\u00a0\u202e"
        - "日本語 🎉${source.text}日本語 🎉"
        - "é é${source.text}é é"
        - " padded ${source.text} padded "
        - "*/ // #${source.text}*/ // #"
  besideVariable:
    type: shapes:Text
    properties:
      values:
        - "C:\\new\\table${word}C:\\new\\table"
        - "\"\"\"${word}\"\"\""
        - "'''${word}'''"
        - "ends with \"${word}ends with \""
        - "ends with \\${word}ends with \\"
        - "\\u0041${word}\\u0041"
        - "tab\there${word}tab\there"
        - "\u0000\u0001\u001b[0m\u007f${word}\u0000\u0001\u001b[0m\u007f"
        - "\u0085\u2028\u2029${word}\u0085\u2028\u2029"
        - "\ufeff\u00a0\u202e${word}\ufeff\u00a0\u202e"
        - "日本語 🎉${word}日本語 🎉"
        - "é é${word}é é"
        - " padded ${word} padded "
        - "*/ // #${word}*/ // #"
  keys:
    type: shapes:Text
    properties:
      labels:
        "C:\\new\\table": v0
        "\"\"\"": v1
        "'''": v2
        "ends with \"": v3
        "ends with \\": v4
        "\\u0041": v5
        "tab\there": v6
        "\u0000\u0001\u001b[0m\u007f": v7
        "\u0085\u2028\u2029": v8
        "\ufeff\u00a0\u202e": v9
        "日本語 🎉": v10
        "é é": v11
        " padded ": v12
        "*/ // #": v13
outputs:
  texts:
    - "C:\\new\\table"
    - "\"\"\""
    - "'''"
    - "ends with \""
