// helper: fail
function fail(message: string): never {
  throw new Error(message);
}

// helper: required
/** Fails for null. */
export function required<T>(value: T | null | undefined): T {
  return value ?? fail("The value must not be null.");
}

// helper: unlessNull
/** Converts a value, and leaves null as it is. */
export function unlessNull<T>(
  value: unknown,
  convert: (value: unknown) => T,
): T | undefined {
  return value == null ? undefined : convert(value);
}

// helper: can
export function can(compute: () => unknown): boolean {
  try {
    compute();
    return true;
  } catch {
    return false;
  }
}

// helper: tryOr
/** Gives the fallback where the computation fails. */
export function tryOr<T>(compute: () => T, fallback: T): T {
  try {
    return compute();
  } catch {
    return fallback;
  }
}

// helper: tryEach
/** Gives the result of the first computation that does not fail. */
export function tryEach<T>(first: () => T, ...others: (() => T)[]): T {
  try {
    return first();
  } catch (error) {
    if (others.length === 0) {
      throw error;
    }
    return tryEach(others[0], ...others.slice(1));
  }
}

// helper: isMap
function isMap(value: unknown): value is Record<string, any> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// helper: toText
/** Writes a number with all its digits, and never with an exponent. */
export function toText(value: unknown): string {
  if (typeof value === "string" || typeof value === "boolean") {
    return String(value);
  }
  if (typeof value !== "number") {
    fail("The value must be text, a number or a bool.");
  }
  if (!Number.isFinite(value)) {
    return value > 0 ? "+Inf" : "-Inf";
  }
  return String(value).replace(/(\d)\.?(\d*)e(.*)/, (_, first, rest, power) =>
    power < 0
      ? `0.${"0".repeat(-power - 1)}${first}${rest}`
      : first + rest.padEnd(Number(power), "0"),
  );
}

// helper: toNumber
export function toNumber(value: unknown): number {
  if (typeof value === "number") {
    return value;
  }
  const text = toText(value);
  if (/^[+-]?[Ii]nf$/.test(text)) {
    return text.startsWith("-") ? -Infinity : Infinity;
  }
  const [, decimal, powerOfTwo] =
    /^([+-]?(?:\d+\.?\d*|\.\d+))(?:e[+-]?\d+|p([+-]?\d+))?$/i.exec(text) ??
    fail(`"${text}" is not a number.`);
  return powerOfTwo ? Number(decimal) * 2 ** Number(powerOfTwo) : Number(text);
}

// helper: toInteger
export function toInteger(value: unknown): number {
  const number = toNumber(value);
  return Number.isInteger(number)
    ? number
    : fail(`${number} is not a whole number.`);
}

// helper: toBoolean
export function toBoolean(value: unknown): boolean {
  if (value === true || value === "true" || value === "1") {
    return true;
  }
  if (value === false || value === "false" || value === "0") {
    return false;
  }
  fail("The value must be a bool.");
}

// helper: toList
export function toList(value: unknown): any[] {
  return Array.isArray(value) ? value : fail("The value must be a list.");
}

// helper: toMap
export function toMap(value: unknown): Record<string, any> {
  return isMap(value) ? value : fail("The value must be a map or an object.");
}

// helper: equal
/** Compares lists and maps by what they hold. */
export function equal(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((member, i) => equal(member, b[i]));
  }
  if (isMap(a) && isMap(b)) {
    return (
      Object.keys(a).length === Object.keys(b).length &&
      Object.keys(a).every(
        (key) => Object.hasOwn(b, key) && equal(a[key], b[key]),
      )
    );
  }
  return (a ?? null) === (b ?? null);
}

// helper: coalesce
/** Gives the first value that is neither null nor empty text. */
export function coalesce<T>(...candidates: (T | null | undefined)[]): T {
  return (
    candidates.find((value) => value != null && value !== "") ??
    fail("Each value is null or empty.")
  );
}
