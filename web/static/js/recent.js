// The home page's list of the projects saved in this browser.

import { byId, create } from "./dom.js";
import { addressOf, listSaved, removeSaved, writeSaved } from "./storage.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function watchRecent() {
  const show = () => {
    const projects = listSaved();
    byId("recent").hidden = projects.length === 0;
    byId("recent-list").replaceChildren(...projects.map(row));
  };
  show();
  addEventListener("storage", show);
  addEventListener("pageshow", ({ persisted }) => persisted && show());
}

/** @param {{ id: string, saved: import("./storage.js").Saved }} project */
function row({ id, saved }) {
  const name = saved.name || "Untitled";
  const detail = `${saved.resources} ${saved.resources === 1 ? "resource" : "resources"} · ${when.format(saved.savedAt)}`;
  const link = create("a", { href: addressOf(id, saved.target) }, create("strong", {}, name), create("small", {}, detail));
  const button = create("button", { className: "quiet", ariaLabel: `Delete ${name}` }, "Delete");
  button.addEventListener("click", () => {
    if (link.inert) writeSaved(id, saved);
    else removeSaved(id);
    link.inert = !link.inert;
    button.textContent = link.inert ? "Undo" : "Delete";
    button.ariaLabel = link.inert ? `Undo deleting ${name}` : `Delete ${name}`;
  });
  return create("li", {}, link, button);
}
