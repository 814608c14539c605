// helper: Verb
/** A placeholder such as %-8.2f. */
interface Verb {
  letter: string;
  flags: string;
  width: number;
  precision?: number;
}

// helper: format
export function format(template: string, ...given: unknown[]): string {
  let [next, used] = [0, 0];
  const text = template.replace(
    /%%|%([-+# 0]*)(\d*)(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]?)/g,
    (whole, flags, width, places, position, letter) => {
      if (whole === "%%") {
        return "%";
      }
      next = position ? Number(position) : next + 1;
      used = Math.max(used, next);
      const precision = places === undefined ? undefined : Number(places);
      return formatValue(
        { letter, flags, width: Number(width), precision },
        given[next - 1],
      );
    },
  );
  return used === given.length
    ? text
    : fail(`"${template}" takes ${used} arguments, not ${given.length}.`);
}

// helper: formatList
/** Formats once for each position of the lists among the values. */
export function formatList(template: string, ...given: unknown[]): string[] {
  const [first = [null], ...others] = given.filter(Array.isArray);
  if (others.some((list) => list.length !== first.length)) {
    fail("The lists differ in length.");
  }
  return first.map((_, i) =>
    format(
      template,
      ...given.map((value) => (Array.isArray(value) ? value[i] : value)),
    ),
  );
}

// helper: formatValue
function formatValue(verb: Verb, value: unknown): string {
  const padded = (text: string) => {
    const filler = verb.flags.includes("0") ? "0" : " ";
    const padding = filler.repeat(Math.max(0, verb.width - strLen(text)));
    return verb.flags.includes("-") ? text + padding : padding + text;
  };
  if (/[bdoxXeEfgG]/.test(verb.letter)) {
    return formatNumber(verb, toNumber(value));
  }
  if (/[sq]/.test(verb.letter)) {
    const text = substr(toText(value), 0, verb.precision || -1);
    return padded(verb.letter === "q" ? jsonEncode(text) : text);
  }
  if (verb.letter === "t") {
    return String(toBoolean(value));
  }
  if (verb.letter !== "v") {
    fail(`%${verb.letter} is not a verb.`);
  }
  if (typeof value === "number" && !verb.flags.includes("#")) {
    return padded(formatNumber({ letter: "g", flags: "", width: 0 }, value));
  }
  return padded(
    typeof value === "string" && !verb.flags.includes("#")
      ? value
      : jsonEncode(value),
  );
}

// helper: formatNumber
function formatNumber(
  { letter, flags, width, precision }: Verb,
  value: number,
): string {
  let sign =
    value < 0 ? "-" : ([..."+ "].find((flag) => flags.includes(flag)) ?? "");
  let fillsWithZeros = flags.includes("0") && !flags.includes("-");
  let digits: string;
  const radix = { b: 2, o: 8, d: 10, x: 16, X: 16 }[letter];
  if (radix) {
    digits = BigInt(toText(Math.abs(toInteger(value)))).toString(radix);
    if (precision !== undefined) {
      if (precision === 0 && value === 0) {
        return "";
      }
      [digits, fillsWithZeros] = [digits.padStart(precision, "0"), false];
    }
    if (flags.includes("#") && letter !== "d") {
      sign += letter === "o" ? "0" : `0${letter}`;
    }
  } else if (Number.isFinite(value)) {
    digits = formatFraction(letter.toLowerCase(), Math.abs(value), precision);
  } else {
    [sign, digits, fillsWithZeros] = [sign || "+", "Inf", false];
  }
  if (/[XEG]/.test(letter) && digits !== "Inf") {
    digits = digits.toUpperCase();
  }
  const text =
    sign + digits.padStart(fillsWithZeros ? width - sign.length : 0, "0");
  return flags.includes("-") ? text.padEnd(width) : text.padStart(width);
}

// helper: formatFraction
/** Writes a number that is not negative as %e, %f or %g. */
function formatFraction(
  letter: string,
  value: number,
  precision?: number,
): string {
  if (letter === "f") {
    const places = precision ?? 6;
    const digits = rounded(value, places).padStart(places + 1, "0");
    return places > 0
      ? `${digits.slice(0, -places)}.${digits.slice(-places)}`
      : digits;
  }
  const [shortest, lowest] = toDecimal(value);
  const count =
    letter === "e"
      ? (precision ?? 6) + 1
      : (precision ?? String(shortest).length) || 1;
  let power = lowest + String(shortest).length - 1;
  let digits = rounded(value, count - 1 - power).padEnd(count, "0");
  if (digits.length > count) {
    [digits, power] = [digits.slice(0, count), power + 1];
  }
  if (letter === "g") {
    if (power >= -4 && power < (precision === undefined ? 6 : count)) {
      return toText(Number(`${digits}e${power + 1 - count}`));
    }
    digits = digits.replace(/0+$/, "");
  }
  const exponent = String(Math.abs(power)).padStart(2, "0");
  return `${digits.replace(/^\d(?=\d)/, "$&.")}e${power < 0 ? "-" : "+"}${exponent}`;
}

// helper: rounded
/** Gives a number's digits up to a decimal place. Terraform rounds from 512 bits, which decides what looks like a tie. */
function rounded(value: number, places: number): string {
  const nearest = (dividend: bigint, divisor: bigint) => {
    const [quotient, twiceRest] = [
      dividend / divisor,
      2n * (dividend % divisor),
    ];
    return twiceRest + (quotient % 2n) > divisor ? quotient + 1n : quotient;
  };
  const tens = (power: number) => 10n ** BigInt(Math.max(power, 0));
  const [digits, power] = toDecimal(value);
  const shift = BigInt(511 - Math.floor(Math.log2(value || 1)));
  const [up, down] = shift > 0n ? [1n << shift, 1n] : [1n, 1n << -shift];
  const bits = nearest(digits * tens(power) * up, tens(-power) * down);
  return String(nearest(bits * down * tens(places), up * tens(-places)));
}
