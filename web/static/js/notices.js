// What the editor says about itself: lasting notices, and a passing status line.

import { byId, closest, create } from "./dom.js";

/** @type {Map<string, { element: HTMLElement, retry?: () => unknown }>} */
const shown = new Map();

/**
 * Shows a notice until it is cleared. It replaces the one with the same topic.
 * @param {string} topic
 * @param {string} text
 * @param {{ retry?: () => unknown, action?: { label: string, run: () => unknown }, dismiss?: boolean }} [buttons] retry also runs when the network comes back
 */
export function showNotice(topic, text, { retry, action, dismiss } = {}) {
  if (shown.get(topic)?.element.firstChild?.textContent === text) return;
  clearNotice(topic);
  const element = create("p", { className: "notice" }, text);
  if (retry) element.append(create("button", { onclick: retry }, "Try again"));
  if (action) element.append(create("button", { onclick: action.run }, action.label));
  if (dismiss) element.append(create("button", { onclick: () => clearNotice(topic) }, "Dismiss"));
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
