// Saves every change in this browser. It never writes over what another tab has saved.

import { byId, create } from "./dom.js";
import { clearNotice, showNotice } from "./notices.js";
import { addressOf, keyOf, listSaved, newId, readSaved, VERSION, writeSaved } from "./storage.js";

/**
 * @import { Opened } from "./opening.js"
 * @import { Session } from "./session.js"
 */

/** How many milliseconds a change waits for the next, before it is saved. */
const DELAY = 250;
/** While typing goes on, saving follows a key this closely. It is then after that key's frame, and done before the next key. */
const AFTER_A_KEY = 45;

export class Autosave {
  #session;
  #id;
  #revision;
  /** Which copy of a project this is, or 0. */
  #copy;
  /** The last project that was written, or that the page's address brings back. */
  #written = "";
  /** The last project that can be had again with nothing missing. */
  #safe = "";
  #timer = 0;
  /** When the first change that is not saved was made. @type {number | undefined} */
  #waitsSince;
  #isDue = false;
  #toldOfSecrets = false;

  /**
   * @param {Session} session
   * @param {Opened} opened
   * @param {boolean} isPasted the page's address would not bring the project back
   */
  constructor(session, opened, isPasted) {
    this.#session = session;
    this.#id = opened.id;
    this.#revision = opened.revision;
    this.#copy = (opened.id && readSaved(opened.id)?.copy) || 0;
    session.addEventListener("open", () => {
      if (!isPasted) this.#written = this.#safe = session.unchanged;
      if (this.#id) showState("Saved");
    });
    session.addEventListener("render", () => this.#saveSoon());
    // The first save gives the page its address, which is too late for a reload that has begun.
    session.addEventListener("change", () => this.#id || this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      this.save();
      if (session.isBehind || (session.isOpen ? session.project() !== this.#safe : isPasted)) event.preventDefault();
    });
    addEventListener("storage", ({ key }) => {
      if (!this.#id || key !== keyOf(this.#id) || !this.#isOvertaken()) return;
      const action = { label: "Show that version", run: () => location.reload() };
      showNotice("tabs", "Another tab has changed this project. Changes here will be saved as a copy.", { action });
    });
  }

  /** @param {string} project has been downloaded whole */
  markDownloaded(project) {
    this.#safe = project;
  }

  #saveSoon() {
    if (this.#isDue) return;
    this.#waitsSince ??= performance.now();
    this.#isDue = performance.now() - this.#waitsSince >= DELAY;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), this.#isDue ? AFTER_A_KEY : DELAY);
  }

  save() {
    clearTimeout(this.#timer);
    [this.#waitsSince, this.#isDue] = [undefined, false];
    const whole = this.#session.project();
    const portable = whole !== this.#written && this.#session.portable();
    if (!portable) return;
    const isCopy = this.#isOvertaken();
    if (isCopy) this.#copy = 1 + Math.max(0, ...listSaved().map(({ saved }) => (saved.name === portable.name ? (saved.copy ?? 0) : 0)));
    const id = this.#id && !isCopy ? this.#id : newId();
    const saved = { version: VERSION, revision: newId(), savedAt: Date.now(), target: this.#session.target, ...portable, copy: this.#copy };
    try {
      writeSaved(id, saved);
    } catch {
      showState("Not saved");
      const advice = "Use Save project, or delete old projects on the home page in another tab.";
      showNotice("storage", `Your changes are not saved: this browser's storage is full or blocked. ${advice}`, { retry: () => this.save() });
      return;
    }
    if (!this.#revision) keepStorage();
    this.#showAddress(id);
    [this.#id, this.#revision, this.#written] = [id, saved.revision, whole];
    if (saved.leftOut.length === 0) this.#safe = whole;
    clearNotice("storage");
    showState(saved.leftOut.length === 0 ? "Saved" : "Saved without secrets");
    if (isCopy) showNotice("tabs", "Another tab has changed this project, so your changes are saved as a copy. The home page lists both.", { dismiss: true });
    this.#tellOfSecrets(saved.leftOut);
  }

  #isOvertaken() {
    const stored = this.#id ? readSaved(this.#id) : undefined;
    return stored !== undefined && stored.revision !== this.#revision;
  }

  /**
   * A link stays one step back in the history.
   * @param {string} id
   */
  #showAddress(id) {
    const change = !this.#id && location.hash ? history.pushState : history.replaceState;
    if (id !== this.#id || !location.search.endsWith(`=${this.#session.target}`)) change.call(history, null, "", addressOf(id, this.#session.target));
  }

  /** @param {string[]} leftOut */
  #tellOfSecrets(leftOut) {
    if (leftOut.length === 0) clearNotice("secrets");
    else if (!this.#toldOfSecrets) showNotice("secrets", "Secrets that are written out are left out of the autosave and of links. Use a secret variable.", { dismiss: true });
    this.#toldOfSecrets = leftOut.length > 0;
  }
}

const SAVED_MEANS = "Only this browser holds the project, and may clear it: Safari does after seven days without a visit. Use Save project for a file that lasts.";

/** @param {string} text */
function showState(text) {
  const explain = () => showNotice("saved", SAVED_MEANS, { dismiss: true });
  if (byId("saved").textContent === text) return;
  byId("saved").replaceChildren(text && create("button", { className: "quiet", title: SAVED_MEANS, onclick: explain }, text));
}

/** Asks the browser not to clear what is saved. It may refuse, and a page that is not secure cannot ask. */
function keepStorage() {
  void navigator.storage?.persist().catch(() => false);
}
