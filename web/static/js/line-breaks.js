// Enter in a text box starts a new line, but people also press it to finish a name. So the first
// break waits in the box: it joins the value when a second line has text, and goes when the box is left.

import { announce } from "./notices.js";

/** The box in which Enter was pressed while it had a single line. @type {HTMLTextAreaElement | undefined} */
let waiting;

/**
 * Returns a control's value without the line breaks that are waiting.
 * @param {{ value: string }} control
 */
export function enteredValue(control) {
  if (control !== waiting) return control.value;
  const lines = control.value.split("\n");
  const filled = lines.filter((line) => line.trim());
  return filled.length > 1 ? control.value : (filled[0] ?? lines[0]);
}

/**
 * @param {{ value: string }} control
 * @param {string} value
 */
export function replaceValue(control, value) {
  if (control === waiting) waiting = undefined;
  control.value = value;
}

export function watchLineBreaks() {
  let isShiftEnter = false;
  let isMouseDown = false;
  /** What the box held before the line break that is being typed. @type {string | undefined} */
  let before;

  document.addEventListener("keydown", ({ key, shiftKey }) => {
    isShiftEnter = key === "Enter" && shiftKey;
    isMouseDown = false;
  });
  document.addEventListener("beforeinput", (event) => {
    const box = event.target;
    const isMeant = isShiftEnter;
    [before, isShiftEnter] = [undefined, false];
    if (!(box instanceof HTMLTextAreaElement) || !box.dataset.input || event.defaultPrevented) return;
    // What is pasted is taken as it is.
    if (event.inputType.startsWith("insertFrom") && event.data?.includes("\n")) waiting = undefined;
    if (!isLineBreak(event)) return;
    if ("oneLine" in box.dataset && event.cancelable) return event.preventDefault();
    if (isMeant) waiting = undefined;
    else if (!box.value.includes("\n")) waiting = box;
    if (box === waiting) before = enteredValue(box);
  });
  // Until the break counts, nothing has been entered, so the form does not hear of it.
  addEventListener("input", (event) => {
    if (event.target !== waiting || before !== enteredValue(waiting)) return;
    event.stopPropagation();
    announce("The line break counts once the next line has text.");
  }, { capture: true });

  // A box that shrank between the press and the release of a click would move what is being clicked.
  addEventListener("mousedown", () => (isMouseDown = true), { capture: true });
  addEventListener("mouseup", () => {
    isMouseDown = false;
    setTimeout(dropWaitingBreaks);
  }, { capture: true });
  document.addEventListener("focusout", () => isMouseDown || dropWaitingBreaks());
}

/** A box stays the active element while another window has the focus. */
function dropWaitingBreaks() {
  if (!waiting || waiting === document.activeElement) return;
  const value = enteredValue(waiting);
  if (waiting.value !== value) waiting.value = value;
  waiting = undefined;
}

/**
 * Virtual keyboards send no useful key, and some send the break as text, or with the word that it ends.
 * @param {InputEvent} event
 */
export function isLineBreak({ inputType, data }) {
  if (inputType === "insertCompositionText") return data?.endsWith("\n");
  return inputType === "insertLineBreak" || inputType === "insertParagraph" || (inputType === "insertText" && data === "\n");
}
