// The editor page: starts the session and connects the parts around it.

import { watchAddDialog } from "./add-dialog.js";
import { Autosave } from "./autosave.js";
import { CodePane } from "./code-pane.js";
import { watchCodeText } from "./code-text.js";
import { watchConnectDialog } from "./connect-dialog.js";
import { byId, closest } from "./dom.js";
import { watchExports } from "./export.js";
import { watchForm } from "./form-events.js";
import { watchImportDialog } from "./import-dialog.js";
import { showNotice } from "./notices.js";
import { openAddress } from "./opening.js";
import { ignoreRepeatedPresses } from "./repeats.js";
import { at } from "./server.js";
import { commonHeaders } from "./server.js";
import { Session } from "./session.js";
import { watchShare } from "./share.js";

/** @type {import("./session.js").Boot} */
const boot = JSON.parse(byId("boot").textContent);
const session = new Session(boot);
const pane = new CodePane(session);
ignoreRepeatedPresses();
watchPanes();
watchForm(session);
watchChoices();
watchAddDialog(session);
watchConnectDialog(session);
watchImportDialog(session);
watchCodeText(session, pane);
addEventListener("hashchange", () => location.reload());

if (boot.disk) {
  const { disk } = boot;
  commonHeaders["Formwork-Token"] = disk.token;
  const opened = session.start();
  watchExports(session, pane);
  const [{ watchDisk }] = await Promise.all([import("./disk.js"), opened]);
  watchDisk(session, disk);
} else {
  await startInBrowser();
}

/** Opens the project that the address names, and keeps it in this browser. */
async function startInBrowser() {
  watchShare(session);
  const opened = await openAddress(location.hash);
  // The server painted an empty project, as it never sees the fragment.
  byId("editor").toggleAttribute("data-opening", opened.project !== undefined);
  const autosave = new Autosave(session, opened, boot.pasted);
  watchExports(session, pane, (project) => autosave.markDownloaded(project));
  addEventListener("upgrade", () => {
    // Saving gives the page the address of its work.
    const action = { label: "Reload", run: () => (autosave.save(), location.reload()) };
    showNotice("upgrade", "Formwork has been updated. You can go on here, or reload to get the new version with your saved work.", { action });
  });
  void session.start(opened.project);
}

/** Makes the title follow the form, and remembers a chosen language for other pages. */
function watchChoices() {
  document.addEventListener("click", (event) => {
    const target = closest(event, "[data-click=target]")?.getAttribute("value");
    if (target) document.cookie = `formwork-target=${target}; path=${at("/")}; max-age=31536000; samesite=lax`;
  }, true);
  session.addEventListener("render", () => {
    document.title = `${byId("project-name").textContent} · Formwork`;
  });
}

/** On a narrow screen the panes are tabs, and choosing an item, a problem or a line of code goes to the form. */
function watchPanes() {
  pane.addEventListener("reveal", () => showPane("form"));
  document.addEventListener("click", (event) => {
    const opensForm = closest(event, "[data-click=select], [data-click=reveal], [data-click=add], [data-type], [data-recipe], #module-form button, #import-form button");
    const name = opensForm ? "form" : closest(event, "[data-show-pane]")?.dataset.showPane;
    if (name) showPane(name);
  }, true);
}

/**
 * A hidden field cannot take the focus, so this has to come before the module's reply.
 * @param {string} name
 */
function showPane(name) {
  byId("editor").dataset.pane = name;
  for (const tab of document.querySelectorAll("[data-show-pane]")) {
    tab.ariaPressed = String(tab.getAttribute("data-show-pane") === name);
  }
}
