import re
from collections.abc import Iterator


# helper: _scan
def _scan(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Unlike re.finditer, this passes over an empty match right after another."""
    compiled, position, last_end = re.compile(pattern), 0, -1
    while position <= len(text) and (found := compiled.search(text, position)):
        if found.end() != last_end:
            yield found
        last_end = found.end()
        position = last_end if found[0] else last_end + 1


# helper: first_match
def first_match(pattern: str, text: str) -> list[str | None]:
    """Return the whole match, and then each of its groups."""
    found = re.search(pattern, text)
    if not found:
        raise ValueError(f"the text does not match {pattern}")
    return [found[0], *found.groups()]


# helper: all_matches
def all_matches(pattern: str, text: str) -> list[list[str | None]]:
    return [[found[0], *found.groups()] for found in _scan(pattern, text)]


# helper: regex_replace
def regex_replace(pattern: str, text: str, replacement: str) -> str:
    """In the replacement, ${1} stands for a group and $$ for a dollar sign."""
    result, end = "", 0
    for found in _scan(pattern, text):
        result += text[end : found.start()] + re.sub(
            r"\$\$|\$\{(\d+)\}",
            lambda m, found=found: (found[int(m[1])] or "") if m[1] else "$",
            replacement,
        )
        end = found.end()
    return result + text[end:]
