// Finds the project that the address names: a share link's, or one saved in this browser.

import { showNotice } from "./notices.js";
import { openLink } from "./open-link.js";
import { readSaved, VERSION } from "./storage.js";

/** @typedef {{ project?: string, id?: string, revision?: string }} Opened */

/**
 * Gives no project when the page's own is the one to edit.
 * @param {string} fragment
 * @returns {Promise<Opened>}
 */
export async function openAddress(fragment) {
  if (fragment.length < 2) return {};
  const id = /^#saved=(\w+)$/.exec(fragment)?.[1];
  return id ? openSaved(id) : openLink(fragment);
}

/** @param {string} id */
function openSaved(id) {
  const saved = readSaved(id);
  if (saved?.version !== VERSION) {
    const missing = "This address names a project that is not saved in this browser. To pass a project on, use Share.";
    showNotice("address", saved ? "This project was saved by a newer Formwork, and is left as it is." : missing, { dismiss: true });
    return {};
  }
  if (saved.leftOut.length > 0) showNotice("address", `Secrets are not saved, so enter these again: ${saved.leftOut.join(", ")}.`, { dismiss: true });
  return { project: saved.project, id, revision: saved.revision };
}
