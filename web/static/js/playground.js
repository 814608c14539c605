// The page inside another site's frame. It uses no storage, and talks only to the host that its address names.

import { CodePane } from "./code-pane.js";
import { byId } from "./dom.js";
import { watchExports } from "./export.js";
import { watchForm } from "./form-events.js";
import { clearNotice, showNotice } from "./notices.js";
import { openLink } from "./open-link.js";
import { messageOf, request } from "./server.js";
import { Session } from "./session.js";
import { linkTo } from "./share.js";

/** @type {import("./session.js").Boot} */
const boot = JSON.parse(byId("boot").textContent);
const host = boot.host && URL.canParse(boot.host) && parent !== window ? new URL(boot.host).origin : undefined;
const session = new Session(boot);
const pane = new CodePane(session);
const opened = new Promise((resolve) => session.addEventListener("open", resolve));
/** Projects that the host sets are opened in turn. */
let setting = opened;
/** How many of those are still to come. Until then, the open project is no news to the host. */
let awaited = 0;

watchForm(session);
watchExports(session, pane);
byId("open").addEventListener("click", async () => {
  const shared = await linkTo(session);
  if (shared) open(shared.link, "_blank", "noopener");
});
if (boot.limits.readOnly) {
  lockControls();
  session.addEventListener("render", lockControls);
}
if (host) watchHost();

const { project } = location.hash ? await openLink(location.hash) : {};
byId("editor").toggleAttribute("data-opening", project !== undefined);
void session.start(project);

function lockControls() {
  for (const control of byId("form").querySelectorAll("textarea, input")) control.toggleAttribute("readonly", true);
  for (const control of byId("form").querySelectorAll("select, .segments button, .reference button")) control.toggleAttribute("disabled", true);
}

/**
 * @param {string} type
 * @param {object} [detail]
 */
function tell(type, detail) {
  if (host) parent.postMessage({ formwork: 1, type, detail }, host);
}

function watchHost() {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || origin !== host || data?.formwork !== 1) return;
    if (data.type === "theme") document.documentElement.dataset.theme = data.theme;
    if (data.type !== "project") return;
    awaited++;
    setting = setting.then(() => setProject(String(data.text))).finally(() => awaited--);
  });
  pane.addEventListener("code", (event) => {
    if (awaited > 0) return;
    const { dataset } = byId("problems-summary");
    const code = /** @type {CustomEvent<string>} */ (event).detail;
    tell("change", { project: session.project(true), target: session.target, code, valid: !["error", "missing"].includes(dataset.level ?? "") });
  });
  // A menu hangs below the content, and would be cut off by the frame.
  const tellHeight = () => {
    const bottoms = [byId("editor"), document.getElementById("menu")].map((element) => element?.getBoundingClientRect().bottom ?? 0);
    tell("height", { height: Math.ceil(Math.max(...bottoms) + scrollY) });
  };
  new ResizeObserver(tellHeight).observe(byId("editor"));
  session.addEventListener("render", tellHeight);
  tell("ready");
}

/** @param {string} text in any format that the editor imports */
async function setProject(text) {
  const body = new FormData();
  body.append("code", new Blob([text]), "project");
  try {
    const response = await request("/ui/import", { method: "POST", body });
    await session.replace((await response.json()).project);
    clearNotice("project");
  } catch (error) {
    showNotice("project", `This page's project cannot be opened. ${messageOf(error)}`);
    tell("error", { message: messageOf(error) });
  }
}
