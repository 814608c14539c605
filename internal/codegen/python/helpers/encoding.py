import base64
import csv
import hashlib
import io
import json
import re
import uuid
from typing import Any, NoReturn
from urllib.parse import unquote_plus

from convert import as_text


# helper: json_encode
def json_encode(value: Any) -> str:
    """Write JSON as Terraform and Pulumi YAML do, so that the text stays the same."""
    if isinstance(value, dict):
        members = [json_encode(k) + ":" + json_encode(value[k]) for k in sorted(value)]
        return "{" + ",".join(members) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(json_encode, value)) + "]"
    if isinstance(value, float):
        return as_text(value)
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[<>&\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)


# helper: json_decode
def json_decode(text: str) -> Any:
    def refuse(word: str) -> NoReturn:
        raise ValueError(f"{word} is not JSON")

    return json.loads(text, parse_constant=refuse)


# helper: csv_decode
def csv_decode(text: str) -> list[dict[str, str]]:
    lines = io.StringIO(text.replace("\r\n", "\n"))
    header, *rows = filter(None, csv.reader(lines, strict=True))
    if len(set(header)) < len(header):
        raise ValueError("two columns have the same name")
    return [dict(zip(header, row, strict=True)) for row in rows]


# helper: base64_encode
def base64_encode(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


# helper: base64_decode
def base64_decode(text: str) -> str:
    joined = re.sub("[\r\n]", "", text)
    if len(joined) % 4 or joined.endswith("==="):
        raise ValueError("the text is not Base64")
    return base64.b64decode(joined, validate=True).decode()


# helper: url_decode
def url_decode(text: str) -> str:
    if re.search("%(?![0-9A-Fa-f]{2})", text):
        raise ValueError("a % must have two hexadecimal digits after it")
    return unquote_plus(text)


# helper: digest
def digest(algorithm: str, notation: str, content: str | bytes) -> str:
    data = content.encode() if isinstance(content, str) else content
    hashed = hashlib.new(algorithm, data).digest()
    return hashed.hex() if notation == "hex" else base64.b64encode(hashed).decode()


# helper: uuid_v5
def uuid_v5(namespace: str, name: str) -> str:
    known = {
        "dns": uuid.NAMESPACE_DNS,
        "url": uuid.NAMESPACE_URL,
        "oid": uuid.NAMESPACE_OID,
        "x500": uuid.NAMESPACE_X500,
    }
    return str(uuid.uuid5(known.get(namespace) or uuid.UUID(namespace), name))
