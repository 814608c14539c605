// Turns what happens in the form into the editor's events. Markup names the action in
// data-click, data-input, data-change or data-enter, and the field in the nearest data-path.

import { byId, closest, moveWithArrows } from "./dom.js";
import { enteredValue, isLineBreak, watchLineBreaks } from "./line-breaks.js";
import { isControl } from "./morph.js";
import { watchValuesFile } from "./reread.js";

/** @import { Session } from "./session.js" */

/** @param {Element} element */
export function pathOf(element) {
  return element.closest("[data-path]")?.getAttribute("data-path") ?? "";
}

/** @param {Session} session */
export function watchForm(session) {
  // This comes first, so that a line break which it takes is not also waited for.
  for (const kind of ["keydown", "beforeinput"]) document.addEventListener(kind, sendEnter);
  watchLineBreaks();
  watchAwaitedRows(session);
  watchValuesFile(session);
  let hasShift = false;
  /** The only box whose caret the person has placed. @type {EventTarget | null} */
  let lastTextBox = null;
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) lastTextBox = target;
  });

  /**
   * @param {HTMLElement} element
   * @param {string} kind
   */
  function send(element, kind) {
    const value = isControl(element) || element instanceof HTMLButtonElement ? enteredValue(element) : "";
    const box = element.closest(".row")?.querySelector(/** @type {"textarea"} */ (".value textarea"));
    const caret = box === lastTextBox ? box?.selectionEnd : box?.value.length;
    session.send({ action: element.dataset[kind] ?? "", path: pathOf(element), value, caret });
    if (element.dataset[kind] === "target") keepForReload(value);
  }

  /**
   * Enter goes on to the next box, unless this one has several lines. Shift+Enter starts a second line.
   * @param {Event} event
   */
  function sendEnter(event) {
    if (event instanceof KeyboardEvent) hasShift = event.shiftKey;
    const box = closest(event, "[data-enter]");
    if (!isControl(box) || box.value.includes("\n") || hasShift || !session.isOpen || event.defaultPrevented) return;
    // A virtual keyboard tells only what it inserts, and an <input> has no line break to insert.
    const isEnter = event instanceof KeyboardEvent ? event.key === "Enter" && !event.isComposing && box instanceof HTMLInputElement : event instanceof InputEvent && event.cancelable && isLineBreak(event);
    if (!isEnter) return;
    event.preventDefault();
    send(box, "enter");
  }

  for (const kind of ["click", "input", "change"]) {
    document.addEventListener(kind, (event) => {
      const element = closest(event, `[data-${kind}]`);
      if (element) send(element, kind);
      else if (kind === "click" && document.getElementById("menu") && !closest(event, "#menu")) session.send({ action: "close" });
    });
  }

  // What was entered before this script ran raised no event that it could hear.
  for (const control of byId("editor").querySelectorAll("[data-input], [data-change]")) {
    if (isControl(control) && control.value !== paintedValue(control)) send(control, control.dataset.input ? "input" : "change");
  }

  // Safari gives a pressed button no focus, and the list would close under the pointer.
  document.addEventListener("mousedown", (event) => closest(event, ".suggestions") && event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (event.isComposing || closest(event, "dialog")) return;
    const menu = document.getElementById("menu");
    if (menu) menuKey(event, menu, session);
    else suggestionKey(event);
    if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(event.key.toLowerCase()) && !closest(event, "[type=search], #code-text") && !session.hasDraft) {
      event.preventDefault();
      session.send({ action: event.shiftKey || event.key === "y" ? "redo" : "undo" });
    }
  });
}

/**
 * Tells the form when the focus has left a required field that is still empty.
 * @param {Session} session
 */
function watchAwaitedRows(session) {
  /** @type {Set<HTMLElement>} */
  const left = new Set();
  let isMouseDown = false;

  function tell() {
    for (const row of left) {
      left.delete(row);
      // A row stays the active element's while another window has the focus.
      const isLeft = row.isConnected && "awaited" in row.dataset && !row.contains(document.activeElement);
      if (isLeft && session.isOpen) session.send({ action: "leave", path: pathOf(row), value: row.parentElement?.id });
    }
  }

  document.addEventListener("focusout", (event) => {
    const row = closest(event, ".row[data-awaited]");
    if (!row) return;
    left.add(row);
    // A message that came between the press and the release of a click would move what is being clicked.
    if (!isMouseDown) setTimeout(tell);
  });
  addEventListener("mousedown", () => (isMouseDown = true), { capture: true });
  // The list of a <select> takes the release for itself.
  for (const kind of ["mouseup", "keydown", "change"]) {
    addEventListener(kind, () => {
      isMouseDown = false;
      tell();
    }, { capture: true });
  }
}

/** @param {KeyboardEvent} event */
function suggestionKey(event) {
  const choices = closest(event, ".value:has(.suggestions)")?.querySelectorAll(/** @type {"button"} */ ("textarea, .suggestions button"));
  if (!choices) return;
  const [box, first] = choices;
  if (!first.checkVisibility()) return;
  if (event.key === "Enter" && event.target === box) {
    event.preventDefault();
    first.click();
  } else if (event.key === "Escape") {
    box.focus();
    first.parentElement?.toggleAttribute("hidden", true);
  }
  moveWithArrows(event, choices);
}

/** @param {string} target */
function keepForReload(target) {
  const address = new URL(location.href);
  address.searchParams.set("target", target);
  history.replaceState(null, "", address);
}

/** @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control */
function paintedValue(control) {
  if (control instanceof HTMLSelectElement) return (control.querySelector(/** @type {"option"} */ ("[selected]")) ?? control.options[0])?.value;
  return control.defaultValue;
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} menu
 * @param {Session} session
 */
function menuKey(event, menu, session) {
  if (event.key === "Escape") {
    const opener = menu.parentElement?.querySelector(/** @type {"button"} */ (`.tools [data-click=${"picker" in menu.dataset ? "picker" : "menu"}]`));
    session.send({ action: "close" });
    opener?.focus();
  } else if (event.key === "Tab") {
    // The focus moves once the key has been handled.
    setTimeout(() => menu.isConnected && !menu.contains(document.activeElement) && session.send({ action: "close" }));
  } else if (event.key === "Enter" && closest(event, "#menu-query")) {
    event.preventDefault();
    menu.querySelector(/** @type {"button"} */ (".menu-items button"))?.click();
  } else if (closest(event, "#menu")) {
    moveWithArrows(event, menu.querySelectorAll("input, .menu-items button"));
  }
}
