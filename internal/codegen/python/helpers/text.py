import posixpath
import re
import unicodedata


# helper: lower
def lower(text: str) -> str:
    """Change each letter by itself, and always into a single letter."""
    return "".join(letter.lower()[0] for letter in text)


# helper: upper
def upper(text: str) -> str:
    """Change each letter into a single letter, so that ß stays as it is."""
    return "".join(min(c.upper(), c.title(), c, key=len) for c in text)


# helper: title
def title(text: str) -> str:
    """Start each word with a capital, and leave its other letters as they are."""

    def ends_word(c: str) -> bool:
        return not (c.isalnum() or c == "_") if c.isascii() else c.isspace()

    return "".join(
        min(c.title(), c, key=len) if ends_word(before) else c
        for before, c in zip(" " + text, text)
    )


# helper: trim_space
def trim_space(text: str) -> str:
    """Unlike str.strip, this keeps the four separator characters of ASCII."""
    spaces = {c for c in text if c.isspace() and c not in "\x1c\x1d\x1e\x1f"}
    return text.strip("".join(spaces))


# helper: indent
def indent(spaces: int, text: str) -> str:
    if spaces < 0:
        raise ValueError("the number of spaces must not be negative")
    return text.replace("\n", "\n" + " " * spaces)


# helper: split
def split(separator: str, text: str) -> list[str]:
    return text.split(separator) if separator else list(text)


# helper: _grapheme_class
def _grapheme_class(c: str) -> str:
    """Name the part that a code point plays in Unicode's grapheme clusters."""
    for name, members in {
        "r": "\r",
        "n": "\n",
        "j": "\u200d",
        "e": "\u200c\uff9e\uff9f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f",
        "s": "\u0e33\u0eb3",
        "p": "\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e\U000110bd\U000110cd",
        "f": "\U0001f1e6-\U0001f1ff",
        "L": "\u1100-\u115f\ua960-\ua97c",
        "V": "\u1160-\u11a7\ud7b0-\ud7c6",
        "T": "\u11a8-\u11ff\ud7cb-\ud7fb",
        "i": "\xa9\xae\u203c\u2049\u2194-\u2199\u2600-\u27bf\u2b05-\u2b55"
        "\U0001f000-\U0001faff",
    }.items():
        if re.match(f"[{members}]", c):
            return name
    if "\uac00" <= c <= "\ud7a3":
        return "B" if (ord(c) - 0xAC00) % 28 else "A"
    classes = {"Mn": "e", "Me": "e", "Mc": "s"}
    classes |= dict.fromkeys(["Cc", "Cf", "Zl", "Zp"], "c")
    return classes.get(unicodedata.category(c), "x")


# helper: graphemes
def graphemes(text: str) -> list[str]:
    """Split text into what a reader sees as characters."""
    cluster = "rn|[rnc]|p*(?:L*(?:V+|AV*|B)T*|L+|T+|ff|i(?:e*ji)*|[^rnc])[ejs]*"
    classes = "".join(map(_grapheme_class, text))
    return [text[m.start() : m.end()] for m in re.finditer(cluster, classes)]


# helper: text_length
def text_length(text: str) -> int:
    return len(graphemes(text))


# helper: reverse_text
def reverse_text(text: str) -> str:
    return "".join(reversed(graphemes(text)))


# helper: substr
def substr(text: str, offset: int, count: int) -> str:
    rest = graphemes(text)[offset:]
    # Terraform takes a count of zero for all the rest when the offset is negative.
    return "".join(rest if count < 0 or (count == 0 and offset < 0) else rest[:count])


# helper: basename
def basename(path: str) -> str:
    return posixpath.basename(path.rstrip("/")) or path[:1] or "."


# helper: dirname
def dirname(path: str) -> str:
    return posixpath.normpath(re.sub("^/+", "/", posixpath.dirname(path)))
