// The editor page: starts the session and connects the parts around it.

import { watchAddDialog } from "./add-dialog.js";
import { CodePane } from "./code-pane.js";
import { byId, closest } from "./dom.js";
import { watchExports } from "./export.js";
import { pathOf, watchForm } from "./form-events.js";
import { Session } from "./session.js";

const session = new Session(JSON.parse(byId("boot").textContent));
const pane = new CodePane(session);
watchPanes();
watchForm(session);
watchExports(session, pane);
watchSelection();
watchAddDialog(session);
void session.start();

/** Makes the code and the remembered language follow the form. */
function watchSelection() {
  let { selected, target } = session;
  session.addEventListener("render", () => {
    if (selected !== session.selected) {
      byId("form").scrollTop = 0;
      pane.light(session.selected);
    }
    if (target !== session.target) document.cookie = `formwork-target=${session.target}; path=/; max-age=31536000; samesite=lax`;
    ({ selected, target } = session);
  });
  byId("form").addEventListener("focusin", (event) => {
    if (event.target instanceof Element) pane.light(pathOf(event.target));
  });
}

/** On a narrow screen the panes are tabs, and choosing an item or a problem goes to the form. */
function watchPanes() {
  document.addEventListener("click", (event) => {
    const opensForm = closest(event, "[data-click=select], [data-click=reveal], [data-click=add], [data-type], #module-form button");
    const name = opensForm ? "form" : closest(event, "[data-show-pane]")?.dataset.showPane;
    if (!name) return;
    byId("editor").dataset.pane = name;
    for (const tab of document.querySelectorAll("[data-show-pane]")) {
      tab.ariaPressed = String(tab.getAttribute("data-show-pane") === name);
    }
  });
}
