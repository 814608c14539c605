from collections.abc import Callable, Sequence
from typing import Any

from _types import T

# helper: _NO_DEFAULT
_NO_DEFAULT: Any = object()


# helper: attempt
def attempt(*options: Callable[[], T], default: T = _NO_DEFAULT) -> T:
    """Return the result of the first option that does not fail."""
    for option in options:
        try:
            return option()
        except Exception:
            if option is options[-1] and default is _NO_DEFAULT:
                raise
    return default


# helper: can
def can(compute: Callable[[], object]) -> bool:
    try:
        compute()
    except Exception:
        return False
    return True


# helper: or_else
def or_else(value: T | None, default: T) -> T:
    return default if value is None else value


# helper: or_compute
def or_compute(value: T | None, compute: Callable[[], T]) -> T:
    return compute() if value is None else value


# helper: coalesce
def coalesce(*candidates: T | None) -> T:
    for candidate in candidates:
        if candidate is not None and candidate != "":
            return candidate
    raise ValueError("every candidate is null or empty")


# helper: coalesce_list
def coalesce_list(*candidates: Sequence[T]) -> Sequence[T]:
    for candidate in candidates:
        if candidate:
            return candidate
    raise ValueError("every list is empty")


# helper: fail
def fail(message: str) -> None:
    raise ValueError(message)
