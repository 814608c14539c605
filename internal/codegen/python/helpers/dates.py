import re
from datetime import UTC, datetime, timedelta
from fractions import Fraction


# helper: _parse_time
def _parse_time(text: str) -> datetime:
    layout = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:[0-5]\d)"
    if not re.fullmatch(layout, text):
        raise ValueError(f"{text} is not a time such as 2030-01-31T12:00:00Z")
    return datetime.fromisoformat(text)


# helper: _write_time
def _write_time(time: datetime) -> str:
    return time.isoformat(timespec="seconds").replace("+00:00", "Z")


# helper: timestamp
def timestamp() -> str:
    return _write_time(datetime.now(UTC))


# helper: time_add
def time_add(time: str, duration: str) -> str:
    """Add a duration such as 1h30m or -10s."""
    nanoseconds = {"ns": 1, "us": 1000, "µs": 1000, "μs": 1000, "ms": 10**6}
    nanoseconds |= {"s": 10**9, "m": 60 * 10**9, "h": 3600 * 10**9}
    part = r"([0-9]+\.?[0-9]*|\.[0-9]+)(" + "|".join(nanoseconds) + ")"
    span = sum(Fraction(n) * nanoseconds[u] for n, u in re.findall(part, duration))
    if not re.fullmatch(f"[+-]?(0|({part})+)", duration) or span >= 2**63:
        raise ValueError(f"{duration} is not a duration such as 1h30m")
    span = -span if duration.startswith("-") else span
    return _write_time(_parse_time(time) + timedelta(microseconds=span // 1000))


# helper: time_compare
def time_compare(first: str, second: str) -> int:
    # Only here does Terraform take an hour of a single digit, or a decimal comma.
    left, right = (
        _parse_time(re.sub(r"T(\d):", r"T0\1:", time).replace(",", "."))
        for time in (first, second)
    )
    return (left > right) - (left < right)


# helper: format_date
def format_date(spec: str, time: str) -> str:
    """Write a time in a layout such as DD MMM YYYY 'at' hh:mm."""
    t = _parse_time(time)
    offset = t.isoformat()[-6:]
    fields = {
        "YYYY": f"{t.year:04}",
        "YY": f"{t:%y}",
        "MMMM": f"{t:%B}",
        "MMM": f"{t:%b}",
        "EEEE": f"{t:%A}",
        "EEE": f"{t:%a}",
        "AA": "AM" if t.hour < 12 else "PM",
        "aa": "am" if t.hour < 12 else "pm",
        "ZZZZZ": offset,
        "ZZZZ": f"{t:%z}",
        "ZZZ": f"{t:%z}" if t.utcoffset() else "UTC",
        "Z": offset if t.utcoffset() else "Z",
        "''": "'",
    }
    numbers = [t.month, t.day, t.hour, t.hour % 12 or 12, t.minute, t.second]
    for letter, number in zip("MDhHms", numbers):
        fields |= {letter: str(number), letter * 2: f"{number:02}"}

    def fill(found: re.Match[str]) -> str:
        if found[1]:
            return found[1].replace("''", "'")
        if found[0] not in fields:
            raise ValueError(f"{found[0]} means nothing in the layout of a date")
        return fields[found[0]]

    return re.sub(r"''|'((?:[^']|'')+)'(?!')|'|([A-Za-z])\2*", fill, spec)
