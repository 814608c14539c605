// helper: byCodePoints
function byCodePoints(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

// helper: sort
/** Sorts by code points. */
export function sort(list: string[]): string[] {
  return [...list].sort(byCodePoints);
}

// helper: keys
/** Lists a map's keys in the order of their code points. */
export function keys(map: object): string[] {
  return Object.keys(map).sort(byCodePoints);
}

// helper: values
/** Lists a map's values in the order of their keys. */
export function values<T>(map: Record<string, T>): T[] {
  return keys(map).map((key) => map[key]);
}

// helper: pairs
/** Lists a map's keys and values in the order of the keys. */
export function pairs<T>(map: Record<string, T>): [string, T][] {
  return keys(map).map((key) => [key, map[key]]);
}

// helper: entries
/** Lists the positions and values of a list, or the keys and values of a map. */
export function entries(value: unknown): any[][] {
  return Array.isArray(value) ? [...value.entries()] : pairs(toMap(value));
}

// helper: items
/** Lists the values of a list or a map. */
export function items(value: unknown): any[] {
  return Array.isArray(value) ? value : values(toMap(value));
}

// helper: splat
/** Makes a list of what is not one. Null gives an empty list. */
export function splat(value: unknown): any[] {
  return value == null ? [] : [value].flat();
}

// helper: item
/** Reads a list, and fails for a position that it lacks. */
export function item<T>(list: T[], position: number): T {
  return position in list
    ? list[position]
    : fail(`A list of ${list.length} has no position ${position}.`);
}

// helper: entry
/** Reads a map, and fails for a key that it lacks. */
export function entry<T>(map: Record<string, T>, key: string): T {
  return Object.hasOwn(map, key)
    ? map[key]
    : fail(`The map has no key "${key}".`);
}

// helper: get
/** Reads a list or a map, and fails for a position or a key that it lacks. */
export function get(value: unknown, key: unknown): any {
  return Array.isArray(value)
    ? item(value, toInteger(key))
    : entry(toMap(value), toText(key));
}

// helper: lookup
/** Gives the fallback only for a key that the map lacks. */
export function lookup<T>(map: Record<string, T>, key: string, fallback: T): T {
  return Object.hasOwn(map, key) ? map[key] : fallback;
}

// helper: find
/** Reads a map, and never what every object inherits. */
export function find<T>(map: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

// helper: length
/** Counts the characters of text, or what a list or a map holds. */
export function length(value: unknown): number {
  if (typeof value === "string") {
    return strLen(value);
  }
  return (Array.isArray(value) ? value : Object.keys(toMap(value))).length;
}

// helper: mapOf
/** Makes a map, and fails for a key that comes twice. */
export function mapOf<T>(rows: [string, T][]): Record<string, T> {
  const map = new Map<string, T>();
  for (const [key, value] of rows) {
    if (map.has(key)) {
      fail(`The key "${key}" comes twice.`);
    }
    map.set(key, value);
  }
  return Object.fromEntries(map);
}

// helper: groupsOf
/** Makes a map with a list of the values of each key. */
export function groupsOf<T>(rows: [string, T][]): Record<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const [key, value] of rows) {
    groups.set(key, [...(groups.get(key) ?? []), value]);
  }
  return Object.fromEntries(groups);
}

// helper: mergeAll
export function mergeAll<T>(maps: Record<string, T>[]): Record<string, T> {
  return Object.fromEntries(maps.flatMap((map) => Object.entries(map)));
}

// helper: zipMap
export function zipMap<T>(names: string[], list: T[]): Record<string, T> {
  if (names.length !== list.length) {
    fail("There must be as many keys as values.");
  }
  return Object.fromEntries(names.map((name, i) => [name, list[i]]));
}

// helper: transpose
export function transpose(
  map: Record<string, string[]>,
): Record<string, string[]> {
  return groupsOf(
    pairs(map).flatMap(([key, list]) =>
      list.map((value): [string, string] => [value, key]),
    ),
  );
}

// helper: chunkList
export function chunkList<T>(list: T[], size: number): T[][] {
  if (size < 0) {
    fail("The size must not be negative.");
  }
  const chunks = [];
  for (let start = 0; start < list.length; start += size || list.length) {
    chunks.push(list.slice(start, start + (size || list.length)));
  }
  return chunks;
}

// helper: coalesceList
export function coalesceList<T>(...lists: T[][]): T[] {
  return lists.find((list) => list.length > 0) ?? fail("Each list is empty.");
}

// helper: compact
export function compact(list: (string | undefined)[]): string[] {
  return list.flatMap((text) => text || []);
}

// helper: contains
export function contains(list: unknown[], value: unknown): boolean {
  return list.some((member) => equal(member, value));
}

// helper: index
export function index(list: unknown[], value: unknown): number {
  const position = list.findIndex((member) => equal(member, value));
  return position >= 0 ? position : fail("The list does not hold the value.");
}

// helper: distinct
export function distinct<T>(list: T[]): T[] {
  return list.filter((member, position) => index(list, member) === position);
}

// helper: toSet
/** Lists each value once, in the order in which Terraform goes through a set. */
export function toSet<T>(list: T[]): T[] {
  return distinct(list).sort((a, b) => {
    if (a == null || b == null) {
      return Number(a == null) - Number(b == null);
    }
    if (typeof a === "string" && typeof b === "string") {
      return byCodePoints(a, b);
    }
    return typeof a === "object" ? 0 : Number(a) - Number(b);
  });
}

// helper: element
/** Reads a list, and starts again after its end. */
export function element<T>(list: T[], position: number): T {
  return nonEmpty(list).at(position % list.length)!;
}

// helper: flatten
export function flatten(value: unknown): any[] {
  return toList(value).flat(Infinity);
}

// helper: one
export function one<T>(list: T[]): T | undefined {
  return list.length <= 1
    ? list[0]
    : fail("The list holds more than one value.");
}

// helper: slice
export function slice<T>(list: T[], start: number, end: number): T[] {
  if (start < 0 || start > end || end > list.length) {
    fail(`A list of ${list.length} has no part from ${start} to ${end}.`);
  }
  return list.slice(start, end);
}
