from typing import TypeVar

# helper: T
T = TypeVar("T")
