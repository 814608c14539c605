// Lets a person type in their own files, and opens their other modules. The server reads the files, and the form follows.

import { byId, closest, create, message } from "./dom.js";
import { announce } from "./notices.js";
import { reread } from "./reread.js";
import { messageOf } from "./server.js";

/** How many milliseconds of quiet make a pause in typing. */
const PAUSE = 300;

/**
 * @param {import("./session.js").Session} session
 * @param {import("./code-pane.js").CodePane} pane
 */
export function watchCodeText(session, pane) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("code-text"));
  let file = "";
  /** What the box held when it last agreed with the project. */
  let start = "";
  let timer = 0;

  async function send() {
    clearTimeout(timer);
    if (!session.hasDraft) return;
    try {
      const value = await reread(session, () => ({ file, start, text: box.value }));
      if (!session.hasDraft) return;
      start = box.value;
      settle();
      session.send({ action: "reread", path: "typed", value });
    } catch (error) {
      if (!session.hasDraft) return;
      const note = message("error", `${messageOf(error)} The form waits until this is corrected.`);
      const line = Number(/line (\d+)/i.exec(messageOf(error))?.[1]);
      if (line) note.append(create("button", { className: "link", onclick: () => goToLine(line) }, "Go there"));
      note.append(create("button", { className: "link", onclick: () => (settle(), pane.refresh()) }, "Discard my text"));
      // The note takes its room from the box, whose last lines must stay in view.
      const bottom = box.scrollTop + box.clientHeight;
      byId("code-error").replaceChildren(note);
      if (box.scrollTop > 0) box.scrollTop = bottom - box.clientHeight;
      holdForm(true);
    }
  }

  /** @param {number} line */
  function goToLine(line) {
    const lines = box.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    box.focus();
    box.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    box.scrollTop = (line / box.value.split("\n").length) * box.scrollHeight - box.clientHeight / 2;
  }

  function settle() {
    session.hasDraft = false;
    byId("code-error").replaceChildren();
    holdForm(false);
  }

  /**
   * An edit in the form would be lost when the text is taken.
   * @param {boolean} holds
   */
  function holdForm(holds) {
    for (const id of ["project-bar", "outline", "heading", "form", "targets", "code-tools", "problems-list", "import", "palette"]) byId(id).inert = holds;
  }

  box.addEventListener("input", () => {
    session.hasDraft = true;
    clearTimeout(timer);
    timer = setTimeout(() => (session.settled = send()), PAUSE);
  });
  box.addEventListener("blur", () => (session.settled = send()));
  pane.addEventListener("code", async () => {
    const code = await pane.current();
    if (!code) return;
    const wasHidden = box.hidden;
    box.hidden = pane.view !== "text" || !code.isOwn;
    byId("code-scroll").hidden = !box.hidden;
    const text = code.text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
    if (!box.hidden && (box.value !== text || file !== code.file)) [box.value, file] = [text, code.file];
    start = box.value;
    if (!wasHidden || box.hidden) return;
    box.setSelectionRange(0, 0);
    box.focus();
  });
  document.addEventListener("click", async (event) => {
    const folder = closest(event, "[data-folder]")?.dataset.folder;
    if (!folder) return;
    await session.settled;
    if (session.hasDraft) return;
    await reread(session, () => ({ folder })).then((value) => session.send({ action: "reread", value }), (error) => announce(messageOf(error)));
  });
}
