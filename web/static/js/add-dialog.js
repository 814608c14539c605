// The dialog that adds a resource from the catalog, or a module from its text.

import { byId, closest, onFilesDropped } from "./dom.js";
import { messageOf, request } from "./server.js";
import { watchTypeSearch } from "./type-search.js";

/** @param {import("./session.js").Session} session */
export function watchAddDialog(session) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("add-dialog"));
  const moduleText = /** @type {HTMLTextAreaElement} */ (byId("module-text"));
  const moduleName = /** @type {HTMLInputElement} */ (byId("module-name"));
  const search = watchTypeSearch();

  function open() {
    dialog.querySelector("form")?.reset();
    if (!dialog.open) dialog.showModal();
    search();
  }

  document.addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    open();
  });
  document.addEventListener("click", (event) => {
    if (closest(event, "#add-resource")) open();
    const type = closest(event, "[data-type]")?.dataset.type;
    if (!type) return;
    event.preventDefault();
    dialog.close();
    session.send({ action: "add", path: "resources", value: type });
  });

  onFilesDropped(async (files) => {
    moduleText.value = (await Promise.all([...files].map((file) => file.text()))).join("\n");
    open();
    byId("module-panel").toggleAttribute("open", true);
    moduleName.select();
  });
  byId("module-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await request("/ui/module", { method: "POST", body: moduleText.value });
    } catch (error) {
      const message = Object.assign(document.createElement("p"), { className: "message", textContent: messageOf(error) });
      message.dataset.level = "error";
      byId("module-error").replaceChildren(message);
      return;
    }
    byId("module-error").replaceChildren();
    dialog.close();
    session.send({ action: "module", path: moduleName.value, value: moduleText.value });
    moduleText.value = "";
  });
}
