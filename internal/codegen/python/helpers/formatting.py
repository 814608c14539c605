import math
import re
from decimal import Context, Decimal
from fractions import Fraction

from convert import as_bool, as_int, as_number, as_text
from encoding import json_encode
from text import graphemes, text_length


# helper: format_text
def format_text(spec: str, *arguments: object) -> str:
    """Format as Terraform does, with verbs such as %s, %03d and %.2f."""
    position = highest = 0

    def fill(found: re.Match[str]) -> str:
        nonlocal position, highest
        if found[0] == "%%":
            return "%"
        flags, width, precision, chosen, verb = found.groups()
        position = int(chosen or position + 1)
        highest = max(highest, position)
        if not verb or position > len(arguments):
            raise ValueError(f"{found[0]} lacks a verb or an argument")
        places = None if precision is None else int(precision or 0)
        value = arguments[position - 1]
        return _format_value(value, verb, flags, int(width or 0), places)

    verbs = r"%%|%([-+ #0]*)(\d*)(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]?)"
    text = re.sub(verbs, fill, spec, flags=re.ASCII)
    if highest < len(arguments):
        raise ValueError("there are more arguments than the format uses")
    return text


# helper: format_list
def format_list(spec: str, *arguments: object) -> list[str]:
    """Format once for each position in the lists among the arguments."""
    count = next((len(a) for a in arguments if isinstance(a, list)), 1)
    columns = [a if isinstance(a, list) else [a] * count for a in arguments]
    rows = zip(range(count), *columns, strict=True)
    return [format_text(spec, *row[1:]) for row in rows]


# helper: _format_value
def _format_value(
    value: object, verb: str, flags: str, width: int, places: int | None
) -> str:
    if verb in "bdoxXeEfgG":
        return _format_number(as_number(value), verb, flags, width, places)
    if verb == "t":
        return as_text(as_bool(value))
    if verb in "sq":
        text = "".join(graphemes(as_text(value))[: places or None])
        text = json_encode(text) if verb == "q" else text
    elif verb != "v":
        raise ValueError(f"there is no verb %{verb}")
    elif "#" in flags or not isinstance(value, str | int | float):
        text = json_encode(value)
    elif isinstance(value, str | bool):
        text = as_text(value)
    else:
        text = _format_number(value, "g", "", 0, None)
    padding = ("0" if "0" in flags else " ") * (width - text_length(text))
    return text + padding if "-" in flags else padding + text


# helper: _format_number
def _format_number(
    number: float, verb: str, flags: str, width: int, places: int | None
) -> str:
    sign = "-" if number < 0 else "+" if "+" in flags else " " if " " in flags else ""
    pads_with_zeros = "0" in flags and "-" not in flags
    if verb in "eEfgG":
        digits = _format_fraction(abs(number), verb.lower(), places)
        digits = digits.upper() if verb.isupper() else digits
    elif number == 0 and places == 0:
        return ""
    else:
        digits = format(abs(as_int(number)), verb).zfill(places or 0)
        if "#" in flags:
            sign += {"d": "", "o": "0"}.get(verb, "0" + verb)
        pads_with_zeros = pads_with_zeros and places is None
    if pads_with_zeros:
        return sign + digits.zfill(width - len(sign))
    return (
        (sign + digits).ljust(width) if "-" in flags else (sign + digits).rjust(width)
    )


# helper: _format_fraction
def _format_fraction(number: float, verb: str, places: int | None) -> str:
    if number == 0:
        return format(0.0, verb if places is None else f".{places}{verb}")
    # Terraform holds a number in 512 bits, which decides which way a last 5 rounds.
    scale = 2 ** max(512 - math.frexp(number)[1], 0)
    held = Context(prec=200).divide(round(Fraction(repr(number)) * scale), scale)
    if verb == "g":
        limit = 6 if places is None else max(places, 1)
        rounded = Decimal(repr(number)) if places is None else held
        rounded = rounded.normalize(Context(prec=200 if places is None else limit))
        text = format(rounded, "f" if -4 <= rounded.adjusted() < limit else "e")
    else:
        text = format(held, f".{6 if places is None else places}{verb}")
    return re.sub(r"(e[+-])(\d)$", r"\g<1>0\2", text)
