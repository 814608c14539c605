// Puts the module's HTML in the page, and the focus where it belongs.

import { parse } from "./dom.js";
import { morph } from "./morph.js";

const FOCUSABLE = "input, textarea, select, button";

/** @param {string[]} patches each has the ID of the element that it replaces */
export function applyPatches(patches) {
  const restoreFocus = noteFocus();
  for (const html of patches) {
    const next = parse(html).firstElementChild;
    // A playground lacks some parts of the editor.
    const shown = next && document.getElementById(next.id);
    if (shown) morph(shown, next);
  }
  markMenuChunks();
  restoreFocus();
}

/** A field is made anew when one above it pushes it into the next chunk. */
function noteFocus() {
  const before = document.activeElement;
  const caret = before instanceof HTMLTextAreaElement ? before.selectionEnd : 0;
  return () => {
    const after = before?.id && !before.isConnected && document.getElementById(before.id);
    if (after) after.focus({ preventScroll: true });
    if (after instanceof HTMLTextAreaElement) after.setSelectionRange(caret, caret);
  };
}

/** @type {Element[]} */
const menuChunks = [];

function markMenuChunks() {
  for (const chunk of menuChunks.splice(0)) chunk.classList.remove("holds-menu");
  for (let chunk = document.getElementById("menu")?.closest(".chunk"); chunk; chunk = chunk.parentElement?.closest(".chunk")) {
    chunk.classList.add("holds-menu");
    menuChunks.push(chunk);
  }
}

/**
 * Reports whether there is such an element.
 * @param {string} id of a control, or of something that holds one
 * @param {number} [caret] where in its text the caret goes, if not to the end
 */
export function focus(id, caret) {
  const element = document.getElementById(id);
  const control = element?.matches(FOCUSABLE) ? element : element?.querySelector(FOCUSABLE);
  if (control instanceof HTMLElement) control.focus();
  if (control instanceof HTMLTextAreaElement) {
    // A made-up name is there to be replaced, and other text to be continued.
    const end = caret ?? control.value.length;
    control.setSelectionRange(control.closest("#settings") && id.endsWith(".name:control") ? 0 : end, end);
  }
  element?.scrollIntoView({ block: "nearest" });
  return element !== null;
}
