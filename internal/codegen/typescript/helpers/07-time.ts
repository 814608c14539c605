// helper: timestamp
export function timestamp(): string {
  return new Date().toISOString().slice(0, 19) + "Z";
}

// helper: parseTime
/** Reads RFC 3339. The clock's UTC fields show the time in the zone. */
function parseTime(text: string): {
  clock: Date;
  nanoseconds: bigint;
  zone: string;
} {
  const [, time, fraction = "", zone] =
    /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/.exec(
      text,
    ) ?? [];
  const clock = new Date(`${time}Z`);
  if (!clock.toJSON()?.startsWith(time)) {
    fail(`"${text}" is not an RFC 3339 time.`);
  }
  const nanoseconds = BigInt(fraction.padEnd(9, "0").slice(0, 9));
  return { clock, nanoseconds, zone: zone.endsWith("00:00") ? "Z" : zone };
}

// helper: timeAdd
export function timeAdd(time: string, duration: string): string {
  if (!/^[+-]?(0|((\d+\.?\d*|\.\d+)([nuµμm]?s|m|h))+)$/.test(duration)) {
    fail(`"${duration}" is not a duration.`);
  }
  const units: Record<string, number> = {
    ns: 1,
    ms: 1e6,
    s: 1e9,
    m: 6e10,
    h: 36e11,
  };
  let total = 0n;
  for (const [, whole, fraction, unit] of duration.matchAll(
    /(\d*)\.?(\d*)([^\d.+-]+)/g,
  )) {
    total +=
      (BigInt(whole + fraction) * BigInt(units[unit] ?? 1e3)) /
      10n ** BigInt(fraction.length);
  }
  if (total >= 2n ** 63n) {
    fail(`"${duration}" is too long.`);
  }
  const { clock, nanoseconds, zone } = parseTime(time);
  const change = nanoseconds + (duration.startsWith("-") ? -total : total);
  const seconds =
    (change < 0n ? change - 999_999_999n : change) / 1_000_000_000n;
  return (
    new Date(clock.getTime() + Number(seconds) * 1000)
      .toISOString()
      .slice(0, -5) + zone
  );
}

// helper: timeCmp
export function timeCmp(a: string, b: string): number {
  const [first, second] = [a, b].map((time) => {
    // Terraform reads these less strictly than other timestamps.
    const strict = time.replace(/T(?=\d:)/, "T0").replace(",", ".");
    const { clock, nanoseconds, zone } = parseTime(strict);
    return (
      BigInt(Date.parse(clock.toISOString().replace("Z", zone))) * 1_000_000n +
      nanoseconds
    );
  });
  return Math.sign(Number(first - second));
}

// helper: formatDate
export function formatDate(template: string, time: string): string {
  const { clock, zone } = parseTime(time);
  const named = (options: Intl.DateTimeFormatOptions) =>
    clock.toLocaleString("en-US", { ...options, timeZone: "UTC" });
  const [year, hour] = [clock.toISOString().slice(0, 4), clock.getUTCHours()];
  const offset = zone === "Z" ? "+00:00" : zone;
  const verbs: Record<string, string> = {
    YYYY: year,
    YY: year.slice(2),
    MMMM: named({ month: "long" }),
    MMM: named({ month: "short" }),
    EEEE: named({ weekday: "long" }),
    EEE: named({ weekday: "short" }),
    AA: hour < 12 ? "AM" : "PM",
    aa: hour < 12 ? "am" : "pm",
    ZZZZZ: offset,
    ZZZZ: offset.replace(":", ""),
    ZZZ: zone === "Z" ? "UTC" : offset.replace(":", ""),
    Z: zone,
  };
  const numbers = {
    M: clock.getUTCMonth() + 1,
    D: clock.getUTCDate(),
    h: hour,
    H: hour % 12 || 12,
    m: clock.getUTCMinutes(),
    s: clock.getUTCSeconds(),
  };
  for (const [letter, number] of Object.entries(numbers)) {
    verbs[letter] = String(number);
    verbs[letter + letter] = String(number).padStart(2, "0");
  }
  return template.replace(
    /''|'((?:[^']|'')+)'|'|([A-Za-z])\2*/g,
    (found, quoted) =>
      found === "''"
        ? "'"
        : (quoted?.replaceAll("''", "'") ??
          verbs[found] ??
          fail(`${found} is no part of a date.`)),
  );
}
