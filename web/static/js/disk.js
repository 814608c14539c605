// Saves to the folder of `formwork edit`, and follows what changes there.

import { byId, message, parse } from "./dom.js";
import { announce, clearNotice, showNotice } from "./notices.js";
import { messageOf, request } from "./server.js";

/** @typedef {{ revision: string, saved: string, project?: string, conflicts: string[] }} Reply */

/** How many milliseconds pass between looks at the disk. */
const INTERVAL = 1000;
/** How many milliseconds after the last change the files are compared. */
const PAUSE = 500;

/**
 * @param {import("./session.js").Session} session
 * @param {{ revision: string, language: string }} disk
 */
export function watchDisk(session, { revision, language }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("save-dialog"));
  /** The project that was last found to have no changes, and the one that the dialog shows. */
  let clean = session.unchanged;
  let reviewed = "";
  /** @type {string[]} */
  let conflicts = [];
  /** Saving and following take turns. @type {Promise<unknown>} */
  let turn = Promise.resolve();

  /**
   * @param {string} project
   * @returns {Promise<{ chunks: string[], changed: number, diagnostics: { message: string, leftOut?: boolean }[] }>}
   */
  async function changesOf(project) {
    return (await request(`/ui/code?target=${language}&view=changes`, { method: "POST", body: project })).json();
  }

  async function showState() {
    const project = session.project();
    const { changed, diagnostics } = await changesOf(project);
    if (project !== session.project()) return;
    if (changed === 0 && !diagnostics.some(({ leftOut }) => leftOut)) clean = project;
    byId("saved").textContent = clean === project ? "No unsaved changes" : "Unsaved changes";
  }

  async function follow(take = "") {
    const project = session.project();
    /** @type {Reply} */
    const reply = await (await request(`/ui/disk/sync?take=${take}`, { method: "POST", body: project })).json();
    if (project !== session.project() || session.hasDraft) return;
    ({ revision, conflicts } = reply);
    if (reply.project) {
      session.send({ action: "reread", path: take ? "taken" : "disk", value: reply.project });
      announce("The files have changed on disk, and the form has followed.");
      dialog.close();
    }
    if (reply.project || reply.conflicts.length === 0) session.send({ action: "saved", value: reply.saved });
    if (reply.conflicts.length === 0) return clearNotice("conflict");
    const action = { label: "Take the disk's version", run: () => inTurn(() => follow("disk")) };
    showNotice("conflict", `${reply.conflicts.join(" and ")} changed both here and on disk, and neither is overwritten. To keep your edits, first download their patch under Changes.`, { action });
  }

  /** @param {() => Promise<void>} work */
  function inTurn(work) {
    return (turn = turn.then(work).then(() => clearNotice("disk"), (error) => showNotice("disk", `The editor cannot follow the disk. ${messageOf(error)}`)));
  }

  async function look() {
    await inTurn(async () => {
      if (!document.hidden && !session.isBehind && revision !== (await (await request("/ui/disk")).text())) await follow();
    });
    setTimeout(look, INTERVAL);
  }

  async function review() {
    /** @type {HTMLElement | null} */ (document.querySelector("#code-text:focus"))?.blur();
    await session.settled;
    session.refuseWhenBehind();
    await inTurn(() => follow());
    reviewed = session.project();
    const { chunks, changed, diagnostics } = await changesOf(reviewed);
    const unwritten = diagnostics.find(({ leftOut }) => leftOut);
    if (unwritten) throw new Error(unwritten.message);
    if (conflicts.length > 0) throw new Error(`Nothing can be saved while ${conflicts.join(" and ")} differs on disk too.`);
    if (changed === 0) return announce("There is nothing to save.");
    const summary = byId("problems-summary");
    const hasErrors = ["error", "missing"].includes(summary.dataset.level ?? "");
    byId("save-lines").replaceChildren(parse(chunks.join("")));
    byId("save-notes").replaceChildren(...(hasErrors ? [message("warning", `It will not deploy yet: ${summary.textContent}.`)] : []));
    if (!dialog.open) dialog.showModal();
    byId("write").focus();
  }

  async function write() {
    try {
      if (!dialog.open) return;
      /** @type {Reply} */
      const reply = await (await request("/ui/disk/save", { method: "POST", body: reviewed })).json();
      dialog.close();
      session.send({ action: "saved", value: reply.saved });
      announce("Saved.");
    } catch (error) {
      byId("save-notes").replaceChildren(message("error", messageOf(error)));
    }
  }

  byId("review").addEventListener("click", () => review().catch((error) => announce(messageOf(error))));
  byId("write").addEventListener("click", () => inTurn(write));
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    byId("review").click();
  });
  addEventListener("beforeunload", (event) => (session.isBehind || (session.isOpen && session.project() !== clean)) && event.preventDefault());
  byId("code-text").addEventListener("input", () => (byId("saved").textContent = "Unsaved changes"));
  let timer = 0;
  session.addEventListener("change", () => {
    clearTimeout(timer);
    // Only the server can tell whether an edit changes a file.
    if (byId("saved").textContent !== "Unsaved changes") byId("saved").textContent = "Comparing…";
    // The code pane tells of a server that has gone.
    timer = setTimeout(() => showState().catch(() => {}), PAUSE);
  });
  byId("saved").textContent = clean === session.project() ? "No unsaved changes" : "Unsaved changes";
  void look();
}
