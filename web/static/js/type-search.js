// The search over the catalog, on the home page and in the editor's dialog.

import { byId, closest, moveWithArrows, parse } from "./dom.js";
import { messageOf, request } from "./server.js";

/**
 * Makes the results follow the search box.
 * @returns {() => void} searches for what the box holds now
 */
export function watchTypeSearch() {
  const input = /** @type {HTMLInputElement} */ (byId("type-query"));
  const results = byId("type-results");
  let latest = Promise.resolve();

  async function search() {
    const query = input.value;
    const content = await request(`/ui/types?${new URLSearchParams({ q: query })}`)
      .then(async (response) => parse(await response.text()))
      .catch((error) => Object.assign(document.createElement("p"), { className: "empty", textContent: messageOf(error) }));
    if (query === input.value) results.replaceChildren(content);
  }
  const startSearch = () => void (latest = search());

  input.addEventListener("input", startSearch);
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await latest;
    results.querySelector(/** @type {"a"} */ (".types a"))?.click();
  });
  results.addEventListener("click", (event) => {
    const query = closest(event, "[data-query]")?.dataset.query;
    if (query === undefined) return;
    event.preventDefault();
    input.value = query;
    input.focus();
    startSearch();
  });
  for (const element of [input, results]) {
    element.addEventListener("keydown", (event) => moveWithArrows(event, [input, ...results.querySelectorAll(".types a")]));
  }
  return startSearch;
}
