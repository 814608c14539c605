name: text-markers
runtime: yaml
description: What would start an interpolation or a format in some language stays text.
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
        - "$${x}"
        - "$$$${x}"
        - "a$$$$b"
        - "$$"
        - "%{x}"
        - "%%{x}"
        - "100%d"
        - "%s %"
        - "{a}"
        - "{{0}}"
        - "}{"
        - "`"
        - "#{x}"
        - "\\$${x}"
  besideOutput:
    type: shapes:Text
    properties:
      values:
        - "$${x}${source.text}$${x}"
        - "$$$${x}${source.text}$$$${x}"
        - "a$$$$b${source.text}a$$$$b"
        - "$$${source.text}$$"
        - "%{x}${source.text}%{x}"
        - "%%{x}${source.text}%%{x}"
        - "100%d${source.text}100%d"
        - "%s %${source.text}%s %"
        - "{a}${source.text}{a}"
        - "{{0}}${source.text}{{0}}"
        - "}{${source.text}}{"
        - "`${source.text}`"
        - "#{x}${source.text}#{x}"
        - "\\$${x}${source.text}\\$${x}"
  besideVariable:
    type: shapes:Text
    properties:
      values:
        - "$${x}${word}$${x}"
        - "$$$${x}${word}$$$${x}"
        - "a$$$$b${word}a$$$$b"
        - "$$${word}$$"
        - "%{x}${word}%{x}"
        - "%%{x}${word}%%{x}"
        - "100%d${word}100%d"
        - "%s %${word}%s %"
        - "{a}${word}{a}"
        - "{{0}}${word}{{0}}"
        - "}{${word}}{"
        - "`${word}`"
        - "#{x}${word}#{x}"
        - "\\$${x}${word}\\$${x}"
  keys:
    type: shapes:Text
    properties:
      labels:
        "$${x}": v0
        "$$$${x}": v1
        "a$$$$b": v2
        "$$": v3
        "%{x}": v4
        "%%{x}": v5
        "100%d": v6
        "%s %": v7
        "{a}": v8
        "{{0}}": v9
        "}{": v10
        "`": v11
        "#{x}": v12
        "\\$${x}": v13
outputs:
  texts:
    - "$${x}"
    - "$$$${x}"
    - "a$$$$b"
    - "$$"
