import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from _types import T


# helper: required
def required(value: T | None) -> T:
    if value is None:
        raise ValueError("a value is required here, but it is null")
    return value


# helper: unless_null
def unless_null(convert: Callable[[Any], T], value: object) -> T | None:
    return None if value is None else convert(value)


# helper: as_text
def as_text(value: object) -> str:
    """Write true rather than True, 5 rather than 5.0, and never an exponent."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return format(Decimal(repr(value)).normalize(), "f") if value else "0"
    raise TypeError(f"text is required, not {type(value).__name__}")


# helper: as_number
def as_number(value: object) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    numeral = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
    if isinstance(value, str) and re.fullmatch(numeral, value, re.ASCII):
        return float(value)
    raise ValueError("a number is required")


# helper: as_int
def as_int(value: object) -> int:
    number = as_number(value)
    if number != int(number):
        raise ValueError("a whole number is required")
    return int(number)


# helper: as_bool
def as_bool(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if value in ("true", "1", "false", "0"):
        return value in ("true", "1")
    raise ValueError("true or false is required")


# helper: as_list
def as_list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError(f"a list is required, not {type(value).__name__}")
    return value


# helper: as_map
def as_map(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise TypeError(f"a map is required, not {type(value).__name__}")
    return value
