name: text-multiline
runtime: yaml
description: Line ends, indentation and trailing spaces arrive unchanged.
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
        - "one\ntwo\n"
        - "no final\nnewline"
        - "two final\nnewlines\n\n"
        - "\nleading newline"
        - "crlf\r\nlines\r\n"
        - "lone\rreturn"
        - "  common\n  indentation\n"
        - "\ttabbed\n\tlines\n"
        - "trailing  \nspaces \n"
        - "blank\n\n \nlines\n"
        - "has \"\"\"\nand ends with \""
        - "C:\\new\nends with \\"
        - "`tick` $${x} %{y} {z} 100%\nEOT\nEOF\n"
        - "\n"
  besideOutput:
    type: shapes:Text
    properties:
      values:
        - "one\ntwo\n${source.text}one\ntwo\n"
        - "no final\nnewline${source.text}no final\nnewline"
        - "two final\nnewlines\n\n${source.text}two final\nnewlines\n\n"
        - "\nleading newline${source.text}\nleading newline"
        - "crlf\r\nlines\r\n${source.text}crlf\r\nlines\r\n"
        - "lone\rreturn${source.text}lone\rreturn"
        - "  common\n  indentation\n${source.text}  common\n  indentation\n"
        - "\ttabbed\n\tlines\n${source.text}\ttabbed\n\tlines\n"
        - "trailing  \nspaces \n${source.text}trailing  \nspaces \n"
        - "blank\n\n \nlines\n${source.text}blank\n\n \nlines\n"
        - "has \"\"\"\nand ends with \"${source.text}has \"\"\"\nand ends with \""
        - "C:\\new\nends with \\${source.text}C:\\new\nends with \\"
        - "`tick` $${x} %{y} {z} 100%\nEOT\nEOF\n${source.text}`tick` $${x} %{y} {z} 100%\nEOT\nEOF\n"
        - "\n${source.text}\n"
  besideVariable:
    type: shapes:Text
    properties:
      values:
        - "one\ntwo\n${word}one\ntwo\n"
        - "no final\nnewline${word}no final\nnewline"
        - "two final\nnewlines\n\n${word}two final\nnewlines\n\n"
        - "\nleading newline${word}\nleading newline"
        - "crlf\r\nlines\r\n${word}crlf\r\nlines\r\n"
        - "lone\rreturn${word}lone\rreturn"
        - "  common\n  indentation\n${word}  common\n  indentation\n"
        - "\ttabbed\n\tlines\n${word}\ttabbed\n\tlines\n"
        - "trailing  \nspaces \n${word}trailing  \nspaces \n"
        - "blank\n\n \nlines\n${word}blank\n\n \nlines\n"
        - "has \"\"\"\nand ends with \"${word}has \"\"\"\nand ends with \""
        - "C:\\new\nends with \\${word}C:\\new\nends with \\"
        - "`tick` $${x} %{y} {z} 100%\nEOT\nEOF\n${word}`tick` $${x} %{y} {z} 100%\nEOT\nEOF\n"
        - "\n${word}\n"
outputs:
  texts:
    - "one\ntwo\n"
    - "no final\nnewline"
    - "two final\nnewlines\n\n"
    - "\nleading newline"
