name: comments
runtime: yaml
description: Comments and descriptions cannot end early or become code.
config:
  word:
    type: string
    description: "Ends */ a comment, has \"\"\" and C:\\users\\u000a,\nand a second line \\"
resources:
  # */ /* """ ''' ` ${x} %{y} <b>&</b>
  # C:\users\new \u000a class Broken {
  #
  # 日本語 🎉, and a final backslash \
  commented:
    type: shapes:Text
    properties:
      value: ${word}
