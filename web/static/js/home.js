// The home page. Everything here also works, with one more click, without scripts.

import { byId } from "./dom.js";
import { watchTypeSearch } from "./type-search.js";

watchTypeSearch();

const file = /** @type {HTMLInputElement} */ (byId("file"));
file.addEventListener("change", () => file.form?.submit());
// A file left chosen from an earlier visit would win over pasted text.
addEventListener("pageshow", () => (file.value = ""));

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  file.files = event.dataTransfer.files;
  file.form?.submit();
});
