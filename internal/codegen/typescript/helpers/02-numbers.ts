// helper: toDecimal
/** Splits a number into its shortest decimal digits and their power of ten. */
function toDecimal(value: number): [digits: bigint, power: number] {
  const [mantissa, power] = value.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return [BigInt(whole + fraction), Number(power) - fraction.length];
}

// helper: aligned
/** Gives the digits of two numbers for one power of ten. */
function aligned(a: number, b: number): [bigint, bigint, number] {
  const [[x, p], [y, q]] = [toDecimal(a), toDecimal(b)];
  const power = Math.min(p, q);
  return [x * 10n ** BigInt(p - power), y * 10n ** BigInt(q - power), power];
}

// helper: defined
function defined(result: number): number {
  return Number.isNaN(result) ? fail("The result is not a number.") : result;
}

// helper: add
/** Works on decimal digits, so that 0.1 + 0.2 is 0.3. */
export function add(a: number, b: number): number {
  if (!Number.isFinite(a + b)) {
    return defined(a + b);
  }
  const [x, y, power] = aligned(a, b);
  return Number(`${x + y}e${power}`);
}

// helper: subtract
export function subtract(a: number, b: number): number {
  return add(a, -b);
}

// helper: multiply
/** Works on decimal digits, so that 0.1 * 3 is 0.3. */
export function multiply(a: number, b: number): number {
  if (!Number.isFinite(a * b)) {
    return defined(a * b);
  }
  const [x, y, power] = aligned(a, b);
  return Number(`${x * y}e${2 * power}`);
}

// helper: divide
/** Works on decimal digits, so that 0.3 / 0.1 is 3. */
export function divide(a: number, b: number): number {
  if (!Number.isFinite(a / b) || !Number.isFinite(b)) {
    return defined(a / b);
  }
  const [x, y] = aligned(a, b);
  const places = String(y).length + 40;
  return Number(`${(x * 10n ** BigInt(places)) / y}e-${places}`);
}

// helper: modulo
/** Works on decimal digits. Nothing is taken away by a divisor of zero. */
export function modulo(a: number, b: number): number {
  if (b === 0) {
    return a;
  }
  const [x, y, power] = aligned(a, b);
  return Number(`${x % y}e${power}`);
}

// helper: log
export function log(value: number, base: number): number {
  return defined(Math.log(value) / Math.log(base));
}

// helper: pow
export function pow(base: number, power: number): number {
  // An integer's power is worked out in full, since ** may miss the nearest double.
  if (
    Number.isInteger(base) &&
    Number.isInteger(power) &&
    power >= 0 &&
    power < 1024
  ) {
    return Number(BigInt(base) ** BigInt(power));
  }
  return defined(base ** power);
}

// helper: signum
export function signum(value: number): number {
  if (value >= 2 ** 63 || value < -(2 ** 63)) {
    fail(`${value} needs more than 64 bits.`);
  }
  return Math.sign(toInteger(value));
}

// helper: parseInt
export function parseInt(text: string, base: number): number {
  const letters = "abcdefghijklmnopqrstuvwxyz";
  const alphabet = `0123456789${letters}${letters.toUpperCase()}`.slice(
    0,
    base,
  );
  const digits = [...text.replace(/^[+-]/, "")].map((digit) =>
    alphabet.indexOf(base <= 36 ? digit.toLowerCase() : digit),
  );
  if (
    base < 2 ||
    base > 62 ||
    !/^[+-]?\w+$/.test(text) ||
    digits.includes(-1)
  ) {
    fail(`"${text}" is not an integer in base ${base}.`);
  }
  const value = digits.reduce(
    (n, digit) => n * BigInt(base) + BigInt(digit),
    0n,
  );
  return Number(text.startsWith("-") ? -value : value);
}

// helper: nonEmpty
function nonEmpty<T>(list: T[]): T[] {
  return list.length > 0 ? list : fail("The list must not be empty.");
}

// helper: maxOf
export function maxOf(list: number[]): number {
  return Math.max(...nonEmpty(list));
}

// helper: minOf
export function minOf(list: number[]): number {
  return Math.min(...nonEmpty(list));
}

// helper: sum
export function sum(list: number[]): number {
  return nonEmpty(list).reduce(add);
}

// helper: range
export function range(start: number, limit: number, step = 1): number[] {
  if (step < 0 ? limit > start : limit < start) {
    fail("The step leads away from the limit.");
  }
  const list = [];
  for (let n = start; step < 0 ? n > limit : n < limit; n = add(n, step)) {
    if (list.push(n) > 1024) {
      fail("A range has at most 1024 numbers.");
    }
  }
  return list;
}
