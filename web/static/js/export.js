// Gets work out of the page: the clipboard, the runnable project and the project file.

import { byId, closest, copyText, saveFile } from "./dom.js";
import { announce } from "./notices.js";
import { messageOf, request } from "./server.js";

/**
 * @import { CodePane } from "./code-pane.js"
 * @import { Session } from "./session.js"
 */

/**
 * @param {Session} session
 * @param {CodePane} pane
 * @param {(project: string) => void} [onDownload]
 */
export function watchExports(session, pane, onDownload) {
  /** @param {string} [path] of the one item to copy */
  async function copy(path) {
    const code = await pane.current();
    if (!code) throw new Error("Nothing was copied, because the code is out of date.");
    const span = code.spans.find((span) => span.path === path);
    if (path !== undefined && !span) throw new Error("The item in the form has no lines of its own in this file.");
    const text = span ? `${code.text.split("\n").slice(span.first - 1, span.last).join("\n")}\n` : code.text;
    if (!(await copyText(text))) throw new Error("This browser does not allow copying here. Select the code, or download it.");
    announce((span ? `Copied lines ${span.first} to ${span.last}.` : "Copied.") + unfinished());
  }

  async function download() {
    refuseWhenBehind();
    const { target } = session;
    const project = session.project();
    const response = await request(`/api/v1/export?${new URLSearchParams({ target })}`, { method: "POST", body: project });
    await pane.current();
    saveFile(`${pane.slug}-${target}.zip`, await response.blob());
    onDownload?.(project);
    announce(`Downloaded.${unfinished()}`);
  }

  async function save() {
    refuseWhenBehind();
    saveFile(`${pane.slug}.formwork.json`, new Blob([session.project(true)], { type: "application/json" }));
    onDownload?.(session.project());
  }

  function refuseWhenBehind() {
    if (session.isBehind) throw new Error("The form has not loaded yet, so your changes would be missing.");
  }

  /** @type {Record<string, () => Promise<void>>} */
  const actions = { copy: () => copy(), "copy-selected": () => copy(session.selected), download, save };
  document.addEventListener("click", (event) => {
    actions[closest(event, "button")?.id ?? ""]?.().catch((error) => announce(messageOf(error)));
  });
}

/** Code leaves the page with its mistakes, so say when it has some. */
function unfinished() {
  const summary = byId("problems-summary");
  return ["error", "missing"].includes(summary.dataset.level ?? "") ? ` It will not deploy yet: ${summary.textContent}.` : "";
}
