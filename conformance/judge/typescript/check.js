// Type-checks and compiles many programs at once, so that their SDKs are read only once.
// Usage: node check.js JOBS VERDICTS
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const prettier = require("prettier");
const ts = require("typescript");

/** @typedef {{dir: string, sources: string[], anyLayout: boolean}} Job */
/** @typedef {{failed?: string, message?: string}} Verdict */

/** @type {ts.CompilerOptions} */
const options = {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.CommonJS,
  moduleResolution: ts.ModuleResolutionKind.Node10,
  moduleDetection: ts.ModuleDetectionKind.Force,
  skipLibCheck: true,
  noUnusedLocals: true,
};

/** @param {readonly ts.Diagnostic[]} diagnostics */
function describe(diagnostics) {
  return ts.formatDiagnostics(diagnostics.slice(0, 5), {
    getCanonicalFileName: (name) => name,
    getCurrentDirectory: process.cwd,
    getNewLine: () => "\n",
  });
}

/**
 * Says where Prettier would first change a file, if it would.
 * @param {ts.SourceFile} file
 */
async function reformatted({ fileName, text }) {
  const lines = text.split("\n");
  const formatted = await prettier.format(text, { parser: "typescript" });
  const wanted = formatted.split("\n");
  const first = wanted.findIndex((line, i) => line !== lines[i]);
  return formatted === text
    ? ""
    : `Prettier changes line ${first + 1} of ${path.basename(fileName)} from\n${lines[first]}\nto\n${wanted.slice(first, first + 3).join("\n")}`;
}

/**
 * @param {ts.Program} program
 * @param {Job} job
 * @returns {Promise<Verdict>}
 */
async function check(program, job) {
  /** @type {ts.SourceFile[]} */
  const files = [];
  for (const name of job.sources) {
    const file = program.getSourceFile(path.join(job.dir, name));
    if (!file) {
      return { failed: "check", message: `${name} is not TypeScript` };
    }
    files.push(file);
  }
  const diagnostics = files.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  const errors = diagnostics.filter((found) => !found.reportsUnnecessary);
  if (errors.length > 0) {
    return { failed: "check", message: describe(errors) };
  }
  fs.mkdirSync(path.join(job.dir, "bin"));
  for (const file of files) {
    program.emit(file, (name, text) => {
      const compiled = file === files[0] ? "index.js" : path.basename(name);
      fs.writeFileSync(path.join(job.dir, "bin", compiled), text);
    });
  }
  if (job.anyLayout) {
    return {};
  }
  let untidy = describe(diagnostics);
  for (const file of files) {
    untidy ||= await reformatted(file);
  }
  return untidy ? { failed: "format", message: untidy } : {};
}

async function main() {
  /** @type {Job[]} */
  const jobs = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
  const roots = jobs.flatMap((job) =>
    job.sources.map((name) => path.join(job.dir, name)),
  );
  const program = ts.createProgram(roots, options);
  const verdicts = [];
  for (const job of jobs) {
    verdicts.push(await check(program, job));
  }
  fs.writeFileSync(process.argv[3], JSON.stringify(verdicts));
}

main();
