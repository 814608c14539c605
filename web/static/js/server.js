// Requests to the server. The window gets an "upgrade" event when another release answers than the one that sent the page.

/**
 * Returns the address of a path of the site, which may be under a prefix.
 * @param {string} path
 */
export function at(path) {
  return (document.documentElement.dataset.base ?? "") + path;
}

/** Goes with every request. @type {Record<string, string>} */
export const commonHeaders = {};

/**
 * Fetches a path. It fails with a sentence that can be shown, and the reply's status as the cause.
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function request(path, options) {
  const response = await fetch(at(path), { signal: AbortSignal.timeout(60_000), ...options, headers: { ...commonHeaders, ...options?.headers } }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const release = response.headers.get("Formwork-Static");
  if (release && release !== document.documentElement.dataset.static) dispatchEvent(new Event("upgrade"));
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new Error(body?.diagnostics?.[0]?.message ?? `The server answered with status ${response.status}.`, { cause: response.status });
}

/**
 * Returns the schemas of a project's types, as text for the module.
 * @param {string} project which can hold modules of its own
 * @param {string[]} [types] to ask for only some
 */
export async function fetchSchemas(project, types = []) {
  const response = await request(`/ui/schemas?${new URLSearchParams(types.map((type) => ["type", type]))}`, { method: "POST", body: project });
  return response.text();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
