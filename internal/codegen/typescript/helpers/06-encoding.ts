// helper: jsonEncode
/** Writes JSON as Terraform and Pulumi YAML do, so that the text stays the same. */
export function jsonEncode(value: unknown): string {
  if (Array.isArray(value)) {
    return `[${value.map(jsonEncode).join(",")}]`;
  }
  if (isMap(value)) {
    const members = keys(value).map(
      (key) => `${jsonEncode(key)}:${jsonEncode(value[key])}`,
    );
    return `{${members.join(",")}}`;
  }
  if (typeof value === "number") {
    return Number.isFinite(value)
      ? toText(value)
      : fail("JSON has no infinity.");
  }
  return JSON.stringify(value ?? null).replace(
    /[<>&\u2028\u2029]/g,
    (found) => "\\u" + found.charCodeAt(0).toString(16).padStart(4, "0"),
  );
}

// helper: fromUtf8
function fromUtf8(bytes: Buffer): string {
  const text = bytes.toString();
  return bytes.equals(Buffer.from(text))
    ? text
    : fail("The bytes are not UTF-8.");
}

// helper: base64Decode
export function base64Decode(text: string): string {
  const digits = text.replace(/[\r\n]/g, "");
  if (digits.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(digits)) {
    fail("The text is not Base64.");
  }
  return fromUtf8(Buffer.from(digits, "base64"));
}

// helper: urlEncode
export function urlEncode(text: string): string {
  return encodeURIComponent(text)
    .replace(
      /[!'()*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    )
    .replaceAll("%20", "+");
}

// helper: urlDecode
export function urlDecode(text: string): string {
  if (/%(?![0-9a-f]{2})/i.test(text)) {
    fail("Two hexadecimal digits must follow each %.");
  }
  return text
    .replaceAll("+", " ")
    .replace(/(%..)+/g, (bytes) =>
      Buffer.from(bytes.replaceAll("%", ""), "hex").toString(),
    );
}

// helper: csvDecode
export function csvDecode(text: string): Record<string, string>[] {
  const source = text.replace(/\r\n|\r?$/g, "\n");
  const field = /(?:\x22((?:[^\x22]|\x22\x22)*)\x22|([^\x22,\n]*))(,|\n+)/y;
  const rows: string[][] = [[]];
  for (
    field.lastIndex = source.search(/[^\n]|$/);
    field.lastIndex < source.length;
  ) {
    const [, quoted, plain, end] =
      field.exec(source) ?? fail("A quotation mark is misplaced in the CSV.");
    rows[0].push(plain ?? quoted.replace(/\x22(.)/g, "$1"));
    if (end !== ",") {
      rows.unshift([]);
    }
  }
  const [header, ...records] = rows.slice(1).reverse();
  if (!header || new Set(header).size < header.length) {
    fail("The CSV must start with names that differ.");
  }
  return records.map((record) => zipMap(header, record));
}

// helper: digest
export function digest(
  algorithm: string,
  encoding: "hex" | "base64",
  data: string | Buffer,
): string {
  return crypto.createHash(algorithm).update(data).digest(encoding);
}

// helper: uuid
export function uuid(): string {
  return crypto.randomUUID();
}

// helper: uuidV5
export function uuidV5(namespace: string, name: string): string {
  const known = ["dns", "url", "oid", null, "x500"].indexOf(namespace);
  const digits =
    known >= 0
      ? `6ba7b81${known}9dad11d180b400c04fd430c8`
      : namespace.replace(
          /^(?:URN:UUID:|\{(?=.*\}$))?(.{8})-(.{4})-(.{4})-(.{4})-(.{12})\}?$/i,
          "$1$2$3$4$5",
        );
  if (!/^[0-9a-f]{32}$/i.test(digits)) {
    fail(`"${namespace}" is not a namespace.`);
  }
  const bytes = crypto
    .createHash("sha1")
    .update(digits, "hex")
    .update(name)
    .digest();
  bytes[6] = (bytes[6] & 0x0f) | 0x50;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes
    .toString("hex", 0, 16)
    .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
