// Keeps the code in step with the form, and links its lines to the fields.

import { byId, closest, parse } from "./dom.js";
import { pathOf } from "./form-events.js";
import { morph } from "./morph.js";
import { clearNotice, showNotice } from "./notices.js";
import { messageOf, request } from "./server.js";

/**
 * @import { Session } from "./session.js"
 * @typedef {{ path: string, first: number, last: number }} Span
 * @typedef {{ html: string, chunks: string[], text: string, program?: string, spans: Span[], diagnostics: { message: string, leftOut?: boolean }[], slug: string, file: string, isOwn: boolean, needs?: string[], proposal?: import("./propose.js").Proposal, forHost?: { valid: boolean, problems: { place: string }[] } }} Code
 */

/** How many characters of code make a project large. */
const LARGE_CODE = 5000;
/** A project file of more characters takes longer to send and answer than a key does to type. */
const HUGE_PROJECT = 300_000;
/** How many milliseconds without a change are a pause in typing. */
const PAUSE = 250;

/**
 * Dispatches "code" when the code has caught up with the form. Its detail is the Code.
 * Dispatches "reveal" before it moves the focus to a line's field.
 */
export class CodePane extends EventTarget {
  #session;
  /** @type {Code | undefined} */
  #code;
  /** @type {Promise<void> | undefined} */
  #running;
  #outdated = true;
  #typedAt = -Infinity;
  #sentLength = 0;
  #file = "";
  #awaitsScroll = true;
  #litPath = "";
  /** What a person's own files are shown as: "" for code, "changes" or "text". */
  view = "";
  /** @type {Element[]} */
  #lit = [];

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    session.addEventListener("change", () => this.refresh());
    byId("form").addEventListener("input", () => (this.#typedAt = performance.now()));
    byId("code").addEventListener("change", (event) => {
      if (!(event.target instanceof HTMLSelectElement)) return;
      this.#file = event.target.value;
      this.refresh();
    });
    byId("code").addEventListener("click", (event) => {
      const view = { changes: "changes", "edit-code": "text" }[closest(event, "button")?.id ?? ""];
      if (!view) return this.#revealField(event);
      this.view = this.view === view ? "" : view;
      // Typing may move the form to an item of another file.
      if (this.view === "text") this.#file = this.#code?.file ?? this.#file;
      this.refresh();
    });
    document.getElementById("outline")?.addEventListener("click", (event) => closest(event, "li, .add") && this.#code?.isOwn && this.#followForm());
    byId("form").addEventListener("focusin", ({ target }) => target instanceof Element && this.light(pathOf(target)));
    let { selected } = session;
    session.addEventListener("render", () => {
      if (selected === session.selected) return;
      ({ selected } = session);
      byId("form").scrollTop = 0;
      this.light(selected);
      if (this.#code?.isOwn && this.view !== "text" && !this.#code.spans.some((span) => span.path === selected)) this.#followForm();
    });
  }

  /** Shows the file of the item in the form. */
  #followForm() {
    this.#file = "";
    this.#awaitsScroll = true;
    queueMicrotask(() => this.refresh());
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
        await this.#makeWayForTyping();
        this.#outdated = false;
        const query = new URLSearchParams({ target: this.#session.target, file: this.#file, item: this.#session.selected, view: this.view });
        const body = this.#session.project();
        this.#sentLength = body.length;
        const response = await request(`/ui/code?${query}&${this.#session.options}`, { method: "POST", body });
        this.#show(await response.json());
      }
      clearNotice("code");
    } catch (error) {
      this.#outdated = true;
      showNotice("code", `The code is out of date. ${messageOf(error)} The form still works, and nothing is lost.`, { retry: () => this.refresh() });
    }
    byId("code").toggleAttribute("data-stale", this.#outdated);
  }

  /** Encoding a large project would hold up the edit's own frame, and a huge one the keys after it. */
  async #makeWayForTyping() {
    if ((this.#code?.text.length ?? 0) > LARGE_CODE) await afterPaint();
    const untilPause = () => this.#typedAt + PAUSE - performance.now();
    while (this.#sentLength > HUGE_PROJECT && untilPause() > 0) await new Promise((resume) => setTimeout(resume, untilPause()));
  }

  /** @param {Code} code */
  #show(code) {
    const shown = byId("code-lines").children;
    for (const part of code.html === this.#code?.html ? [] : [...parse(code.html).children]) morph(byId(part.id), part);
    code.chunks.forEach((html, i) => {
      const chunk = html === this.#code?.chunks[i] ? null : parse(html).firstElementChild;
      if (chunk && shown[i]) morph(shown[i], chunk);
      else if (chunk) byId("code-lines").append(chunk);
    });
    while (shown.length > code.chunks.length) shown[shown.length - 1].remove();
    this.#code = code;
    this.light(this.#litPath, this.#awaitsScroll && code.isOwn);
    if (this.#outdated) return;
    this.#awaitsScroll = false;
    if (this.view === "text") this.#file = code.file;
    this.#session.setGenerated(code.diagnostics);
    this.dispatchEvent(new CustomEvent("code", { detail: code }));
  }

  /**
   * Highlights the lines of a field, or scrolls to those of an item.
   * @param {string} path
   */
  light(path, scroll = true) {
    this.#litPath = path;
    const span = spanOf(path, this.#code?.spans ?? []);
    const lines = span ? linesOf(span) : [];
    const lit = path.includes(".") ? lines : [];
    for (const line of this.#lit) if (!lit.includes(line)) line.classList.remove("lit");
    for (const line of (this.#lit = lit)) line.classList.toggle("lit", true);
    if (span && scroll) scrollToLine(lines[0]);
  }

  /** @param {MouseEvent} event */
  #revealField(event) {
    const line = closest(event, "#code-lines li");
    if (!line || !getSelection()?.isCollapsed) return;
    const number = [...byId("code-lines").querySelectorAll("li")].findIndex((item) => item === line) + 1;
    const around = this.#code?.spans.filter((span) => span.first <= number && number <= span.last) ?? [];
    const innermost = around.sort((a, b) => b.path.length - a.path.length)[0];
    if (!innermost) return;
    this.dispatchEvent(new Event("reveal"));
    this.#session.send({ action: "reveal", path: innermost.path });
  }
}

/**
 * An argument or an item may have no lines of its own, and then has those of its call or its list.
 * @param {string} path
 * @param {Span[]} spans
 * @returns {Span | undefined}
 */
function spanOf(path, spans) {
  const outer = path.replace(/\[\d+\]$/, "");
  return spans.find((span) => span.path === path) ?? (outer.includes(".") && outer !== path ? spanOf(outer, spans) : undefined);
}

/** @param {Span} span */
function linesOf({ first, last }) {
  const lists = [...byId("code-lines").getElementsByTagName("ol")].filter(({ start, children }) => start <= last && first < start + children.length);
  return lists.flatMap(({ start, children }) => [...children].slice(Math.max(first - start, 0), last - start + 1));
}

/** A page that is out of sight paints no frames. */
function afterPaint() {
  return new Promise((resume) => {
    requestAnimationFrame(() => setTimeout(resume));
    setTimeout(resume, 100);
  });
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
