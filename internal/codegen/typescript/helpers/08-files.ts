// helper: basename
export function basename(name: string): string {
  return path.posix.basename(name) || (name === "" ? "." : "/");
}

// helper: dirname
export function dirname(name: string): string {
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  return path.posix.normalize(folder).replace(/(?<=.)\/$/, "");
}

// helper: absPath
export function absPath(name: string): string {
  return path.resolve(name).replaceAll(path.sep, "/");
}

// helper: pathExpand
export function pathExpand(name: string): string {
  if (/^~[^/\\]/.test(name)) {
    fail(`${name} starts in another user's home folder.`);
  }
  return name.startsWith("~")
    ? path.resolve(os.homedir() + name.slice(1))
    : name;
}

// helper: file
export function file(name: string): string {
  return fromUtf8(fs.readFileSync(pathExpand(name)));
}

// helper: fileBase64
export function fileBase64(name: string): string {
  return fs.readFileSync(pathExpand(name), "base64");
}

// helper: fileDigest
export function fileDigest(
  algorithm: string,
  encoding: "hex" | "base64",
  name: string,
): string {
  return digest(algorithm, encoding, fs.readFileSync(pathExpand(name)));
}

// helper: fileExists
export function fileExists(name: string): boolean {
  const found = fs.statSync(pathExpand(name), { throwIfNoEntry: false });
  return (
    found !== undefined &&
    (found.isFile() || fail(`${name} is a folder or a device.`))
  );
}

// helper: fileSet
export function fileSet(folder: string, pattern: string): string[] {
  const whole = path.posix.join(folder, pattern);
  const wildcards: Record<string, string> = {
    "**/": "(.*/)?",
    "**": ".*",
    "*": "[^/]*",
    "?": "[^/]",
    "{": "(",
    "}": ")",
  };
  let depth = 0;
  const source = whole.replace(
    /(?<=^|\/)\*\*(\/|$)|\[[^\]]+\]|\\?[^]/gu,
    (part) => {
      depth += Number(part === "{") - Number(part === "}");
      if (part.startsWith("[")) {
        return part.replace("[!", "[^");
      }
      return part === "," && depth > 0
        ? "|"
        : (wildcards[part] ??
            part.replace(/^\\/, "").replace(/[$()*+.?[\\\]^{|}]/, "\\$&"));
    },
  );
  const wanted = new RegExp(`^${source}$`, "su");
  const start = dirname(whole.split(/[*?[{\\]/)[0]);
  if (!fs.existsSync(start)) {
    return [];
  }
  const names = fs
    .readdirSync(start, { recursive: true, encoding: "utf8" })
    .map((name) => path.posix.join(start, name.replaceAll(path.sep, "/")))
    .filter((name) => wanted.test(name) && fs.statSync(name).isFile());
  return sort(names.map((name) => path.posix.relative(folder, name)));
}

// helper: templateFile
/** Fills in each ${name}, and fails for any other directive. */
export function templateFile(
  name: string,
  variables: Record<string, string>,
): string {
  return file(name).replace(
    /\$\$\{|%%\{|\$\{\s*([\p{L}_][\p{L}\p{N}_-]*)\s*\}|[$%]\{/gu,
    (found, variable) => {
      if (variable) {
        return entry(variables, variable);
      }
      return found.length > 2
        ? found.slice(1)
        : fail(`${name} has a directive that is more than a name.`);
    },
  );
}
