import math
import string
from collections.abc import Sequence
from fractions import Fraction

from convert import as_int


# helper: _exact
def _exact(number: float) -> Fraction:
    """Take a number by its decimal digits, so that 0.1 + 0.2 is 0.3."""
    return Fraction(repr(number))


# helper: add
def add(left: float, right: float) -> float:
    return float(_exact(left) + _exact(right))


# helper: subtract
def subtract(left: float, right: float) -> float:
    return float(_exact(left) - _exact(right))


# helper: multiply
def multiply(left: float, right: float) -> float:
    return float(_exact(left) * _exact(right))


# helper: divide
def divide(left: float, right: float) -> float:
    return float(_exact(left) / _exact(right))


# helper: modulo
def modulo(left: float, right: float) -> float:
    """The result has the sign of the left side, unlike that of Python's operator."""
    if right == 0:
        return left
    return float(_exact(left) - _exact(right) * int(_exact(left) / _exact(right)))


# helper: total
def total(numbers: Sequence[float]) -> float:
    if not numbers:
        raise ValueError("an empty list has no sum")
    return float(sum(map(_exact, numbers)))


# helper: log
def log(number: float, base: float) -> float:
    return math.log(number) / math.log(base) if base else 0 * math.log(number)


# helper: signum
def signum(number: float) -> int:
    if not -(2**63) <= number < 2**63:
        raise ValueError("the number must fit in 64 bits")
    return max(-1, min(as_int(number), 1))


# helper: parse_int
def parse_int(text: str, base: int) -> float:
    if not 2 <= base <= 62:
        raise ValueError("the base must be between 2 and 62")
    digits = text[1:] if text.startswith(("+", "-")) else text
    if base <= 36 and digits.isascii():
        digits = digits.lower()
    alphabet = (string.digits + string.ascii_letters)[:base]
    if not digits or digits.strip(alphabet):
        raise ValueError(f"the text is not a whole number in base {base}")
    number = 0
    for digit in digits:
        number = number * base + alphabet.index(digit)
    return -number if text.startswith("-") else number


# helper: int_range
def int_range(start: int, limit: int, step: int) -> list[int]:
    if start == limit:
        return []
    numbers = range(start, limit, step)
    if (limit - start) * step < 0 or len(numbers) > 1024:
        raise ValueError("a range must reach its limit within 1024 steps")
    return list(numbers)


# helper: number_range
def number_range(start: float, limit: float, step: float) -> list[float]:
    if start == limit:
        return []
    steps = (_exact(limit) - _exact(start)) / _exact(step)
    if not 0 <= steps <= 1024:
        raise ValueError("a range must reach its limit within 1024 steps")
    return [float(_exact(start) + i * _exact(step)) for i in range(math.ceil(steps))]
