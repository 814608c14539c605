// Keeps the code in step with the form, and links its lines to the fields.

import { byId, closest, parse } from "./dom.js";
import { pathOf } from "./form-events.js";
import { isControl, morphChildren } from "./morph.js";
import { clearNotice, showNotice } from "./notices.js";
import { messageOf, request } from "./server.js";

/**
 * @import { Session } from "./session.js"
 * @typedef {{ path: string, first: number, last: number }} Span
 * @typedef {{ html: string, text: string, spans: Span[], diagnostics: unknown[], slug: string }} Code
 */

/** Dispatches "code" when the code has caught up with the form. */
export class CodePane extends EventTarget {
  #session;
  /** @type {Code | undefined} */
  #code;
  /** @type {Promise<void> | undefined} */
  #running;
  #outdated = true;
  #file = "";
  #litPath = "";

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    session.addEventListener("change", () => this.refresh());
    byId("code").addEventListener("change", (event) => {
      if (isControl(event.target)) this.#file = event.target.value;
      this.refresh();
    });
    byId("code").addEventListener("click", (event) => this.#revealField(event));
    byId("form").addEventListener("focusin", ({ target }) => target instanceof Element && this.light(pathOf(target)));
    let { selected } = session;
    session.addEventListener("render", () => {
      if (selected === session.selected) return;
      ({ selected } = session);
      byId("form").scrollTop = 0;
      this.light(selected);
    });
  }

  /** One request is out at a time, so replies cannot overtake each other. */
  refresh() {
    this.#outdated = true;
    this.#running ??= this.#catchUp().finally(() => (this.#running = undefined));
  }

  /** Returns the code of the form as it is now, or nothing when the server cannot give it. */
  async current() {
    if (this.#outdated) this.refresh();
    await this.#running;
    return this.#outdated || this.#session.isBehind ? undefined : this.#code;
  }

  /** A name for files, from the last code that arrived. */
  get slug() {
    return this.#code?.slug ?? "project";
  }

  async #catchUp() {
    try {
      while (this.#outdated) {
        // Let the edit be painted before the whole project is encoded.
        await new Promise((resume) => setTimeout(resume));
        this.#outdated = false;
        const query = new URLSearchParams({ target: this.#session.target, file: this.#file });
        const response = await request(`/ui/code?${query}`, { method: "POST", body: this.#session.project() });
        this.#show(await response.json());
      }
      clearNotice("code");
    } catch (error) {
      this.#outdated = true;
      showNotice("code", `The code is out of date. ${messageOf(error)} The form still works, and nothing is lost.`, { retry: () => this.refresh() });
    }
    byId("code").toggleAttribute("data-stale", this.#outdated);
  }

  /** @param {Code} code */
  #show(code) {
    this.#code = code;
    morphChildren(byId("code"), parse(code.html));
    this.light(this.#litPath, false);
    if (this.#outdated) return;
    this.#session.setGenerated(code.diagnostics);
    this.dispatchEvent(new CustomEvent("code", { detail: code.text }));
  }

  /**
   * Highlights the lines of a field, or scrolls to those of an item.
   * @param {string} path
   */
  light(path, scroll = true) {
    this.#litPath = path;
    const lines = [...byId("code-lines").children];
    const span = this.#code?.spans.find((span) => span.path === path);
    const isField = path.includes(".");
    lines.forEach((line, i) => line.classList.toggle("lit", !!span && isField && i + 1 >= span.first && i < span.last));
    if (span && scroll) scrollToLine(lines[span.first - 1]);
  }

  /** @param {MouseEvent} event */
  #revealField(event) {
    const line = closest(event, "#code-lines > div");
    if (!line || !getSelection()?.isCollapsed) return;
    const number = [...byId("code-lines").children].indexOf(line) + 1;
    const around = this.#code?.spans.filter((span) => span.first <= number && number <= span.last) ?? [];
    const innermost = around.sort((a, b) => b.path.length - a.path.length)[0];
    if (innermost) this.#session.send({ action: "reveal", path: innermost.path });
  }
}

/**
 * Scrolls up or down only, and only when the line is out of sight.
 * @param {Element | undefined} line
 */
function scrollToLine(line) {
  const pane = byId("code-scroll");
  const offset = (line?.getBoundingClientRect().top ?? 0) - pane.getBoundingClientRect().top;
  if (line && (offset < 0 || offset > pane.clientHeight - 40)) pane.scrollTop += offset - pane.clientHeight / 4;
}
