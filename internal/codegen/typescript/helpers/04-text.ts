// helper: characters
/** Splits text into what a reader takes for characters. */
function characters(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
}

// helper: strLen
export function strLen(text: string): number {
  return characters(text).length;
}

// helper: strRev
export function strRev(text: string): string {
  return characters(text).reverse().join("");
}

// helper: substr
/** A negative offset counts from the end, and a negative count takes the rest. */
export function substr(text: string, offset: number, count: number): string {
  const rest = characters(text).slice(offset);
  const takesRest = count < 0 || (count === 0 && offset < 0);
  return (takesRest ? rest : rest.slice(0, count)).join("");
}

// helper: lower
/** Maps each letter by itself, to one letter. */
export function lower(text: string): string {
  return Array.from(text, (letter) => [...letter.toLowerCase()][0]).join("");
}

// helper: upper
/** Maps each letter by itself, to one letter, so that ß stays. */
export function upper(text: string): string {
  return text.replace(/./gsu, (letter) => {
    const capital = letter.toUpperCase();
    if ([...capital].length === 1) {
      return capital;
    }
    // A Greek vowel keeps the iota below it.
    const [vowel, ...marks] = letter.normalize("NFD");
    const greek = (vowel.toUpperCase() + marks.join("")).normalize();
    return marks.includes("\u0345") && greek.length === 1 ? greek : letter;
  });
}

// helper: title
export function title(text: string): string {
  return text.replace(
    /(?<=^|[^\w\x80-\u{10ffff}]|\p{White_Space})./gsu,
    (letter) => {
      // Digraphs have a title case of their own, and Georgian has none.
      const digraph = [..."ǅǈǋǲ"].find((form) => upper(form) === upper(letter));
      return digraph ?? (/[ა-ჿ]/.test(letter) ? letter : upper(letter));
    },
  );
}

// helper: trim
export function trim(text: string, unwanted: string): string {
  const letters = [...text];
  const stays = letters.map((letter) => !unwanted.includes(letter));
  return letters
    .slice(stays.indexOf(true), stays.lastIndexOf(true) + 1)
    .join("");
}

// helper: trimPrefix
export function trimPrefix(text: string, prefix: string): string {
  return text.startsWith(prefix) ? text.slice(prefix.length) : text;
}

// helper: trimSuffix
export function trimSuffix(text: string, suffix: string): string {
  return text.endsWith(suffix)
    ? text.slice(0, text.length - suffix.length)
    : text;
}

// helper: trimSpace
export function trimSpace(text: string): string {
  return text.replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "");
}

// helper: chomp
export function chomp(text: string): string {
  return text.replace(/[\r\n]+$/, "");
}

// helper: indent
export function indent(spaces: number, text: string): string {
  return text.replaceAll("\n", "\n" + " ".repeat(spaces));
}

// helper: split
export function split(separator: string, text: string): string[] {
  return separator === "" ? [...text] : text.split(separator);
}

// helper: replace
export function replace(text: string, old: string, fresh: string): string {
  return (old === "" ? ["", ...text, ""] : text.split(old)).join(fresh);
}

// helper: matchesIn
/** Leaves out an empty match right after another, as Terraform does. */
function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  let end = -1;
  return [...text.matchAll(new RegExp(pattern, "gu"))].filter((match) => {
    const counts = match[0] !== "" || match.index !== end;
    end = match.index + match[0].length;
    return counts;
  });
}

// helper: firstMatch
/** Lists the whole match and then its groups. */
export function firstMatch(
  pattern: RegExp,
  text: string,
): (string | undefined)[] {
  return [
    ...(pattern.exec(text) ?? fail(`The text does not match ${pattern}.`)),
  ];
}

// helper: allMatches
/** Lists the whole match and then its groups, for each match. */
export function allMatches(
  pattern: RegExp,
  text: string,
): (string | undefined)[][] {
  return matchesIn(text, pattern).map((match) => [...match]);
}

// helper: regexReplace
/** In the replacement, ${1} is a group and $$ is a dollar sign. */
export function regexReplace(
  pattern: RegExp,
  text: string,
  replacement: string,
): string {
  let [result, end] = ["", 0];
  for (const match of matchesIn(text, pattern)) {
    result += text.slice(end, match.index);
    result += replacement.replace(/\$\$|\$\{(\d+)\}/g, (_, group) =>
      group ? (match[group] ?? "") : "$",
    );
    end = match.index + match[0].length;
  }
  return result + text.slice(end);
}
