// The page inside another site's frame. It uses no storage, and talks only to the host that its address names.

import { CodePane } from "./code-pane.js";
import { byId } from "./dom.js";
import { watchExports } from "./export.js";
import { watchForm } from "./form-events.js";
import { keepInSight } from "./in-sight.js";
import { clearNotice, showNotice } from "./notices.js";
import { openLink } from "./open-link.js";
import { ignoreRepeatedPresses } from "./repeats.js";
import { messageOf, request } from "./server.js";
import { Session } from "./session.js";
import { linkTo } from "./share.js";

/** @import { Code } from "./code-pane.js" */

/** @type {import("./session.js").Boot} */
const boot = JSON.parse(byId("boot").textContent);
/** A page that is opened from disk has no origin to name. */
const NO_ORIGIN = "null";
const host = parent === window ? undefined : boot.host && URL.canParse(boot.host) ? new URL(boot.host).origin : boot.host === NO_ORIGIN && NO_ORIGIN;
const plain = boot.limits.plain ? import("./plain.js") : undefined;
const session = new Session(boot);
const pane = new CodePane(session);
const opened = new Promise((resolve) => session.addEventListener("open", resolve));
/** Projects that the host sets are opened in turn. */
let setting = opened;
/** How many of those are still to come. Until then, the open project is no news to the host. */
let awaited = 0;
/** Whether an empty project stands in for one that could not be opened. The host is not told of that one. */
let isStandIn = false;
/** Whether the address or the host has given a project. */
let hasOpened = false;
/** Whether the host has missed a change, because its secrets were not known yet. */
let awaitsSchemas = false;
/** Counts the changes, so that the code for an old one is never told after a new one. */
let changes = 0;

ignoreRepeatedPresses();
watchForm(session);
watchExports(session, pane);
document.getElementById("open")?.addEventListener("click", async () => {
  const shared = await linkTo(session);
  if (shared) open(shared.link, "_blank", "noopener");
});
if (boot.limits.readOnly) {
  lockControls();
  session.addEventListener("render", lockControls);
}
if (host) watchHost();
if (parent !== window) keepInSight();
void plain?.then(({ watchExistingCall }) => watchExistingCall(session, pane, opened, importProject));

void openAddress();

async function openAddress() {
  const { project, failure = project === undefined ? boot.failure : undefined } = location.hash ? await openLink(location.hash) : {};
  hasOpened = project !== undefined || Boolean(new URLSearchParams(location.search).get("type"));
  if (failure) tellFailure(failure);
  session.addEventListener("failure", (event) => {
    const { message, isUnreadable } = /** @type {CustomEvent<import("./session.js").Failure>} */ (event).detail;
    if (!isUnreadable || session.unchanged === boot.project) return tell("error", { message });
    // The host can still set another project, so the form has to start.
    tellFailure(message);
    showNotice("address", `This link's project cannot be opened. ${message}`);
    setTimeout(() => session.start());
  });
  byId("editor").toggleAttribute("data-opening", project !== undefined);
  await session.start(project);
}

/** @param {string} message */
function tellFailure(message) {
  setStandIn(true);
  tell("error", { message });
}

/**
 * An empty project stands in for one that did not open, and gets no verdict.
 * @param {boolean} is
 */
function setStandIn(is) {
  isStandIn = is;
  byId("editor").toggleAttribute("data-stand-in", is);
}

function lockControls() {
  for (const control of byId("form").querySelectorAll("textarea, input")) control.toggleAttribute("readonly", true);
  for (const control of byId("form").querySelectorAll("select, .segments button, .reference button")) control.toggleAttribute("disabled", true);
}

/**
 * @param {string} type
 * @param {object} [detail]
 */
function tell(type, detail) {
  if (host) parent.postMessage({ formwork: 1, type, detail }, host === NO_ORIGIN ? "*" : host);
}

function isNews() {
  return awaited === 0 && !isStandIn;
}

/** Returns the project without its secrets, or nothing while a schema that tells them is loading. */
function forHost() {
  const shared = session.portable({ forOthers: true });
  awaitsSchemas ||= !shared;
  return shared;
}

function tellEdit() {
  const shared = isNews() && forHost();
  if (shared) tell("edit", { project: shared.project });
}

/** @param {Code} code of the whole project */
async function tellChange(code) {
  const turn = ++changes;
  const shared = isNews() && forHost();
  if (!shared) return;
  const { target } = session;
  const { project, leftOut } = shared;
  if (leftOut.length > 0) {
    try {
      const response = await request(`/ui/code?${new URLSearchParams({ target })}&${session.options}`, { method: "POST", body: project });
      code = await response.json();
    } catch (error) {
      return tell("error", { message: messageOf(error) });
    }
  }
  const valid = leftOut.length === 0 && code.forHost?.valid;
  const withheld = "This holds a secret, which the page is not given. Clear it, or make it a variable.";
  const problems = code.forHost?.problems.map((problem) => (leftOut.includes(problem.place) ? { ...problem, message: withheld } : problem));
  if (turn === changes && isNews()) tell("change", { ...code.forHost, problems, project, target, code: code.program ?? code.text, valid, leftOut });
}

function watchHost() {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || (host === NO_ORIGIN ? origin.startsWith("http") : origin !== host) || data?.formwork !== 1) return;
    if (data.type === "theme") document.documentElement.dataset.theme = data.theme;
    if (data.look) void plain?.then(({ takeLook }) => takeLook(data.look));
    if (data.type !== "project" && data.type !== "values") return;
    awaited++;
    setting = setting.then(() => (data.type === "project" ? setProject(String(data.text)) : prefill(data.action === "preset" ? "preset" : "prefill", String(data.text))));
  });
  // The host's element needs the project at once, to open it again when an attribute changes.
  session.addEventListener("change", tellEdit);
  pane.addEventListener("code", (event) => void tellChange(/** @type {CustomEvent<Code>} */ (event).detail));
  session.addEventListener("render", () => {
    if (!awaitsSchemas || !forHost()) return;
    awaitsSchemas = false;
    tellEdit();
    pane.refresh();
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

/**
 * @param {string} action
 * @param {string} value
 */
function prefill(action, value) {
  const message = session.send({ action, path: session.selected, value })?.refusal;
  if (message) showNotice(message, message, { dismiss: true });
  tell("answer", { project: isStandIn ? undefined : forHost()?.project });
  if (message) tell("error", { message });
  if (--awaited === 0) pane.refresh();
}

/** @param {string} text in any format that the editor imports */
async function importProject(text) {
  const body = new FormData();
  body.append("code", new Blob([text]), "project");
  const response = await request(`/ui/import?${session.options}`, { method: "POST", body });
  await session.replace((await response.json()).project);
}

/** @param {string} text */
async function setProject(text) {
  let failure = "";
  try {
    await importProject(text);
    hasOpened = true;
    setStandIn(false);
    for (const topic of ["project", "address"]) clearNotice(topic);
  } catch (error) {
    showNotice("project", `This page's project cannot be opened. ${messageOf(error)}`);
    failure = messageOf(error);
    if (!hasOpened) setStandIn(true);
  }
  tell("answer", { project: isStandIn ? undefined : forHost()?.project });
  if (failure) tell("error", { message: failure });
  // The open project may have changed while the host was not told.
  if (--awaited === 0 && failure && !isStandIn) pane.refresh();
}
