from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from _types import T
from convert import as_int, as_list, as_map, as_text
from text import text_length


# helper: equal
def equal(left: object, right: object) -> bool:
    """Compare at any depth. Unlike Python's operator, this tells True from 1."""
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(equal, left, right))
    if isinstance(left, dict) and isinstance(right, dict):
        same_keys = left.keys() == right.keys()
        return same_keys and all(equal(left[key], right[key]) for key in left)
    return left == right and isinstance(left, bool) == isinstance(right, bool)


# helper: length
def length(value: Any) -> int:
    return text_length(value) if isinstance(value, str) else len(value)


# helper: item_at
def item_at(items: Sequence[T], position: int) -> T:
    """Unlike Python's brackets, this never counts from the end."""
    if position < 0:
        raise IndexError(f"there is no item at {position}")
    return items[position]


# helper: item_or_none
def item_or_none(items: Sequence[T], position: int) -> T | None:
    return items[position] if 0 <= position < len(items) else None


# helper: element
def element(items: Sequence[T], position: int) -> T:
    """Start again at the first item when the position is past the last."""
    if not items:
        raise IndexError("an empty list has no items")
    return items[position % len(items)]


# helper: get
def get(collection: object, key: object) -> Any:
    if isinstance(collection, list):
        return item_at(collection, as_int(key))
    return as_map(collection)[as_text(key)]


# helper: entries
def entries(collection: object) -> list[list[Any]]:
    """List each position or key with its value."""
    if isinstance(collection, list):
        return [[position, item] for position, item in enumerate(collection)]
    return [[key, value] for key, value in sorted(as_map(collection).items())]


# helper: items_of
def items_of(collection: object) -> list[Any]:
    return [value for _, value in entries(collection)]


# helper: splat
def splat(value: object) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


# helper: values
def values(mapping: Mapping[str, T]) -> list[T]:
    """List the values in the order of their keys."""
    return [mapping[key] for key in sorted(mapping)]


# helper: merge_all
def merge_all(mappings: Iterable[Mapping[str, T]]) -> dict[str, T]:
    return {key: value for mapping in mappings for key, value in mapping.items()}


# helper: concat_all
def concat_all(lists: Iterable[Sequence[T]]) -> list[T]:
    return [item for items in lists for item in items]


# helper: unique_map
def unique_map(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Unlike dict, this refuses a key that comes twice."""
    mapping: dict[str, T] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"two items have the key {key!r}")
        mapping[key] = value
    return mapping


# helper: group_by_key
def group_by_key(pairs: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


# helper: transpose
def transpose(mapping: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    return group_by_key((item, key) for key in sorted(mapping) for item in mapping[key])


# helper: chunk_list
def chunk_list(items: Sequence[T], size: int) -> list[list[T]]:
    if size < 0:
        raise ValueError("the size of a chunk must not be negative")
    size = size or len(items) or 1
    return [list(items[i : i + size]) for i in range(0, len(items), size)]


# helper: contains
def contains(items: Sequence[object], wanted: object) -> bool:
    return any(equal(item, wanted) for item in items)


# helper: index_of
def index_of(items: Sequence[object], wanted: object) -> int:
    return [equal(item, wanted) for item in items].index(True)


# helper: distinct
def distinct(items: Sequence[T]) -> list[T]:
    return [item for i, item in enumerate(items) if not contains(items[:i], item)]


# helper: to_set
def to_set(items: Sequence[T]) -> list[T]:
    """List each item once, in the order that Terraform gives a set."""

    def rank(item: Any) -> tuple[int, Any]:
        for place, kind in enumerate([str, int | float]):
            if isinstance(item, kind):
                return place, item
        return 3 if item is None else 2, 0

    return sorted(distinct(items), key=rank)


# helper: flatten
def flatten(nested: object) -> list[Any]:
    return [
        leaf
        for item in as_list(nested)
        for leaf in (flatten(item) if isinstance(item, list) else [item])
    ]


# helper: one
def one(items: Sequence[T]) -> T | None:
    if len(items) > 1:
        raise ValueError("the list must have no more than a single item")
    return items[0] if items else None


# helper: sublist
def sublist(items: Sequence[T], start: int, end: int) -> list[T]:
    if not 0 <= start <= end <= len(items):
        raise IndexError(f"a list of {len(items)} has no items from {start} to {end}")
    return list(items[start:end])
