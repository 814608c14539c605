// What the editor says about itself: lasting notices, and a passing status line.

import { byId, closest } from "./dom.js";

/** @type {Map<string, { element: HTMLElement, retry?: () => unknown }>} */
const shown = new Map();

/**
 * Shows a notice until it is cleared. It replaces the one with the same topic.
 * @param {string} topic
 * @param {string} text
 * @param {() => unknown} [retry] also runs when the network comes back
 */
export function showNotice(topic, text, retry) {
  if (shown.get(topic)?.element.firstChild?.textContent === text) return;
  clearNotice(topic);
  const element = Object.assign(document.createElement("p"), { className: "notice", textContent: text });
  if (retry) element.append(Object.assign(document.createElement("button"), { textContent: "Try again", onclick: retry }));
  byId("notices").append(element);
  shown.set(topic, { element, retry });
}

/** @param {string} topic */
export function clearNotice(topic) {
  shown.get(topic)?.element.remove();
  shown.delete(topic);
}

byId("notices").addEventListener("click", (event) => closest(event, "[data-dismiss]")?.parentElement?.remove());
addEventListener("online", () => shown.forEach(({ retry }) => retry?.()));

let statusTimer = 0;

/** @param {string} text */
export function announce(text) {
  byId("status").textContent = text;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => (byId("status").textContent = ""), 2000 + 50 * text.length);
}
