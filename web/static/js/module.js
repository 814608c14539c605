// Loads the Go module, which holds the project, validates it and renders the form.

import { at, request } from "./server.js";

/**
 * @typedef {{ action: string, path?: string, value?: string, caret?: number, inputs?: string[] }} EditorEvent
 * @typedef {{ readOnly?: boolean, plain?: boolean }} Limits
 * @typedef {{ open?: { project: string, painted?: string, target: string, base: string, limits: Limits }, types?: string[], catalog?: string, generated?: unknown[], events?: EditorEvent[] }} Request
 * @typedef {{ path: string, query: string, type?: string }} TypeSearch
 * @typedef {{ changed?: boolean, focus?: string, caret?: number, announce?: string, refusal?: string, search?: TypeSearch }} Effects
 * @typedef {Effects & { patches: string[], missingTypes?: string[], missingProse?: string, unknownTypes?: string[], knowsAllTypes?: boolean, target: string, selected: string, error?: string }} Reply
 * @typedef {{ project?: string, name: string, resources: number, leftOut: string[] }} Portable
 * @typedef {{ handle(request: Request): Reply, project(indented: boolean): string, portable(forOthers: boolean): Portable | null }} Module
 */

/**
 * What Go's own loader and our module put on the global object.
 * @type {{
 *   Go?: new () => { importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void> },
 *   formworkModule: { handle(request: string): string, project(indented: boolean): string, portable(forOthers: boolean): string },
 * }}
 */
const globals = /** @type {any} */ (globalThis);

/**
 * @param {string} staticPath
 * @returns {Promise<Module>}
 */
export async function loadModule(staticPath) {
  const [response] = await Promise.all([request(`${staticPath}formwork.wasm`, { signal: null }), globals.Go ?? loadScript(at(`${staticPath}wasm_exec.js`))]);
  if (!globals.Go) throw new Error("Go's loader did not start.");
  const go = new globals.Go();
  const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
  void go.run(instance);
  const { handle, project, portable } = globals.formworkModule;
  return { handle: (message) => JSON.parse(handle(JSON.stringify(message))), project, portable: (forOthers) => JSON.parse(portable(forOthers)) };
}

/**
 * A script element can be tried again, while a browser remembers a failed import.
 * @param {string} src
 */
function loadScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("The server cannot be reached."));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}
