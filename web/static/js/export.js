// Gets work out of the page: the clipboard, the runnable project and the project file.

import { byId, closest, copyText, parse, saveFile } from "./dom.js";
import { announce, clearNotice, showNotice } from "./notices.js";
import { propose } from "./propose.js";
import { messageOf, request } from "./server.js";

/**
 * @import { CodePane } from "./code-pane.js"
 * @import { Session } from "./session.js"
 */

/** How many files a notice names. */
const MAX_NAMED = 4;

/**
 * @param {Session} session
 * @param {CodePane} pane
 * @param {(project: string) => void} [onDownload]
 */
export function watchExports(session, pane, onDownload) {
  const form = /** @type {HTMLFormElement} */ (byId("snippet"));
  /** The item that the form is about. */
  let item = "";

  async function copy() {
    const code = await pane.current();
    if (!code) throw new Error("Nothing was copied, because the code is out of date.");
    await deliver(code.text, `${leftOut(code.diagnostics)} ${alsoNeeded(code.needs)}`.trim());
  }

  async function copySelected() {
    session.refuseWhenBehind();
    item = session.selected;
    const query = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form), ["target", session.target], ["item", item]]));
    const { text, problem, html } = await (await request(`/ui/snippet?${query}`, { method: "POST", body: session.project() })).json();
    const focused = document.activeElement?.id ?? "";
    form.replaceChildren(parse(html));
    form.hidden = !form.querySelector("button");
    document.getElementById(focused)?.focus();
    if (!text) throw new Error(problem);
    await deliver(text, problem);
  }

  /**
   * @param {string} text
   * @param {string} lacking
   */
  async function deliver(text, lacking) {
    if (!(await copyText(text))) throw new Error("This browser does not allow copying here. Select the code, or download it.");
    if (lacking) showNotice("export", `The copied code is not the whole project. ${lacking}`, { dismiss: true });
    announce(`Copied.${unfinished()}`);
  }

  async function closeForm() {
    form.hidden = true;
    byId("copy-selected").focus();
  }

  async function download() {
    session.refuseWhenBehind();
    const lacking = leftOut((await pane.current())?.diagnostics ?? []);
    if (lacking) return showNotice("export", `Nothing was downloaded, because the code is not the whole project. ${lacking}`, { dismiss: true });
    const { target } = session;
    const project = session.project();
    const response = await request(`/api/v1/export?${new URLSearchParams({ target })}`, { method: "POST", body: project });
    saveFile(`${pane.slug}-${target}.zip`, await response.blob());
    onDownload?.(project);
    announce(`Downloaded.${unfinished()}`);
  }

  async function save() {
    session.refuseWhenBehind();
    saveFile(`${pane.slug}.formwork.json`, new Blob([session.project(true)], { type: "application/json" }));
    onDownload?.(session.project());
  }

  async function downloadPatch() {
    const code = await pane.current();
    if (!code) throw new Error("Nothing was downloaded, because the code is out of date.");
    if (leftOut(code.diagnostics) || !code.text) throw new Error(leftOut(code.diagnostics) || "There are no changes yet.");
    saveFile(`${pane.slug}.patch`, new Blob([code.text], { type: "text/x-diff" }));
  }

  /** @type {Record<string, () => Promise<void>>} */
  const actions = { copy, propose: () => propose(pane), "copy-selected": copySelected, "copy-again": copySelected, "snippet-close": closeForm, download, "download-patch": downloadPatch, save };
  session.addEventListener("change", () => (clearNotice("export"), byId("proposal-note").replaceChildren(), (form.hidden = true)));
  session.addEventListener("render", () => (form.hidden ||= item !== session.selected));
  // Enter clicks the form's first button.
  form.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("click", async (event) => {
    const action = actions[closest(event, "button")?.id ?? ""];
    if (session.hasDraft) await session.settled;
    action?.().catch((error) => announce(messageOf(error)));
  });
}

/**
 * Says what the code lacks, or nothing when it has every resource and block.
 * @param {{ message: string, leftOut?: boolean }[]} diagnostics
 */
function leftOut(diagnostics) {
  const [first, ...more] = diagnostics.filter((diagnostic) => diagnostic.leftOut);
  return (first?.message ?? "") + (more.length > 0 ? ` The problems list has ${more.length} more.` : "");
}

/**
 * Names the other files that copied code needs, or nothing when it stands alone.
 * @param {string[]} [files]
 */
function alsoNeeded(files = []) {
  if (files.length === 0) return "";
  const named = files.length > MAX_NAMED ? [...files.slice(0, MAX_NAMED - 1), `${files.length - MAX_NAMED + 1} more files`] : files;
  return `It also needs ${new Intl.ListFormat("en-GB").format(named)}. Choose a file above the code to copy it, or use Download.`;
}

/** Code leaves the page with its mistakes, so say when it has some. */
function unfinished() {
  const summary = byId("problems-summary");
  return ["error", "missing"].includes(summary.dataset.level ?? "") ? ` It will not deploy yet: ${summary.textContent}.` : "";
}
