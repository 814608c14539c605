// The palette's commands are the page's own controls: whatever has a data-command.

import { create } from "./dom.js";

const MAX_MATCHES = 6;

/**
 * Returns list items for the commands that have the query's words, the closest first.
 * @param {string} query
 * @param {() => void} beforeRun
 */
export function matchingCommands(query, beforeRun) {
  const wanted = query.toLowerCase().trim();
  const words = wanted.split(/\s+/);
  const distance = (/** @type {string} */ label) => label.length - (label.toLowerCase().startsWith(wanted) ? 100 : 0);
  const commands = [...document.querySelectorAll(/** @type {"button"} */ ("[data-command]:not([aria-disabled=true])"))]
    .map((control) => ({ control, label: control.dataset.command ?? "" }))
    .filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
  const shown = wanted ? commands.sort((a, b) => distance(a.label) - distance(b.label)).slice(0, MAX_MATCHES) : commands;
  return shown.map(({ control, label }) => {
    const onclick = () => {
      beforeRun();
      control.focus();
      control.click();
    };
    return create("li", {}, create("button", { onclick }, label));
  });
}
