// What only a plain form has: its host's look, and the step that opens an existing call.

import { byId, message } from "./dom.js";
import { clearNotice, showNotice } from "./notices.js";
import { messageOf } from "./server.js";

/** @typedef {number[]} Colour red, green and blue */

/** The contrast that WCAG asks of text. */
const READABLE = 4.5;
const WHITE = [255, 255, 255];
const BLACK = [0, 0, 0];

/**
 * Colours arrive as numbers, and a font goes to a property that takes nothing else. Text that would be hard to read keeps our colour.
 * @param {{ accent?: Colour, background?: Colour, text?: Colour, font: string, standsOut: boolean, refused: string[] }} look
 */
export function takeLook({ accent, background, text, font, standsOut, refused }) {
  const root = document.documentElement;
  if (background) root.dataset.theme = contrast(background, WHITE) > contrast(background, BLACK) ? "dark" : "light";
  const page = background || (root.dataset.theme === "dark" ? BLACK : WHITE);
  const readable = (/** @type {Colour | undefined} */ colour) => colour && contrast(colour, page) >= READABLE && colour;
  const onAccent = accent && (contrast(accent, WHITE) >= READABLE ? WHITE : BLACK);
  for (const [name, colour] of Object.entries({ page: background, text: readable(text), accent: readable(accent), "accent-fill": accent, "on-accent": onAccent })) {
    root.style.setProperty(`--${name}`, colour ? `rgb(${colour.map(Number)})` : "");
  }
  if (accent && !readable(accent)) root.style.setProperty("--accent", "var(--text)");
  byId("editor").toggleAttribute("data-stands-out", standsOut);
  document.body.style.fontFamily = `${font}, system-ui, sans-serif`;
  if (refused.length > 0) showNotice("look", `${refused.join(", ")}: this is no CSS colour.`, { dismiss: true });
  else clearNotice("look");
}

/** @param {Colour[]} pair */
function contrast(...pair) {
  const [a, b] = pair.map((colour) => {
    const [red, green, blue] = colour.map((part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(a / b, b / a);
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("./code-pane.js").CodePane} pane
 * @param {Promise<unknown>} opened
 * @param {(text: string) => Promise<void>} importProject
 */
export function watchExistingCall(session, pane, opened, importProject) {
  const step = document.getElementById("existing");
  if (!step) return;
  const box = /** @type {HTMLTextAreaElement} */ (byId("existing-text"));
  /** The new call that a pasted one took the place of. @type {string | undefined} */
  let before;

  /** @param {() => Promise<void>} change */
  async function attempt(change) {
    await opened;
    const failure = await change().then(() => "", messageOf);
    byId("existing-error").replaceChildren(failure && message("error", failure));
    step?.toggleAttribute("open", Boolean(failure));
    if (!failure) step?.querySelector("summary")?.focus();
  }

  byId("existing-open").addEventListener("click", () => attempt(async () => {
    const current = byId("editing").hidden ? session.project() : before;
    if (!box.value.trim()) throw new Error("Paste the call first.");
    await importProject(box.value);
    before = current;
  }));
  byId("start-anew").addEventListener("click", () => attempt(() => session.replace(before ?? session.unchanged)));
  pane.addEventListener("code", (event) => (byId("editing").hidden = !(/** @type {CustomEvent} */ (event).detail.isOwn)));
}
