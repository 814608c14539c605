// Carries events to the module and its patches to the page. Events wait here until it has loaded.

import { byId } from "./dom.js";
import { loadModule } from "./module.js";
import { announce, clearNotice, showNotice } from "./notices.js";
import { applyPatches, focus } from "./patches.js";
import { fetchSchemas, messageOf } from "./server.js";

/**
 * @import { EditorEvent, Limits, Module, Request, TypeSearch } from "./module.js"
 * @typedef {{ project: string, target: string, static: string, base: string, hasModule: boolean, pasted: boolean, limits: Limits, options?: string, host?: string, failure?: string, catalog?: string, disk?: { token: string, revision: string, language: string } }} Boot
 * @typedef {{ message: string, isUnreadable: boolean }} Failure
 */

const UNREADABLE = 422;

/**
 * Dispatches "open" once, "change" when the code is out of date, and "render" after every reply.
 * Before it is open, "failure" has a Failure as its detail each time that the project cannot be opened.
 */
export class Session extends EventTarget {
  /** @type {Module | undefined} */
  #module;
  /** @type {EditorEvent[]} */
  #waiting = [];
  #loading = false;
  /** The type whose descriptions were last asked for. */
  #described = "";
  #hasOpened = false;
  #awaitedFocus = "";
  /** The project's text, until the next change. @type {string | undefined} */
  #compact;
  #boot;
  /** The path of the item in the form. */
  selected = "";

  /** Whether the code pane has text that the project does not have yet. */
  hasDraft = false;
  /** Resolves when that text has been read, or refused. @type {Promise<void> | undefined} */
  settled;

  /** The project as it opened. */
  unchanged;
  /** @type {(search: TypeSearch) => void} */
  onSearch = () => {};

  /** @param {Boot} boot */
  constructor(boot) {
    super();
    this.#boot = boot;
    this.target = boot.target;
    /** What a playground's options add to a request. */
    this.options = boot.options ?? "";
    this.unchanged = boot.project;
  }

  /** @param {string} [project] to open in place of the one that the server painted */
  async start(project = this.#boot.project) {
    const { target, hasModule, base, limits } = this.#boot;
    const painted = project === this.#boot.project ? undefined : this.#boot.project;
    this.unchanged = project;
    if (!hasModule) {
      this.#fail("This server was built without its browser module, so the form cannot work. Build it with “make build”.");
      return;
    }
    await this.#load("module", "The form has not loaded, so it cannot check what you type. It keeps your changes until it does.", () => this.start(project), async () => {
      const [module, catalog] = await Promise.all([loadModule(this.#boot.static), this.#boot.catalog ?? fetchSchemas(project)]);
      this.#module = module;
      return { open: { project, painted, target, base, limits }, catalog, events: this.#waiting.splice(0) };
    });
    if (this.#module) {
      this.#hasOpened = true;
      byId("editor").dataset.ready = "";
      this.dispatchEvent(new Event("open"));
      this.dispatchEvent(new Event("change"));
    }
  }

  /**
   * Puts another project in the place of the open one, with no way back.
   * @param {string} project
   */
  async replace(project) {
    const { base, limits } = this.#boot;
    const catalog = await fetchSchemas(project);
    if (!this.#exchange({ open: { project, target: this.target, base, limits }, catalog })) throw new Error("The form cannot show it.");
    this.dispatchEvent(new Event("change"));
  }

  get isOpen() {
    return this.#module !== undefined;
  }

  /** @param {EditorEvent} event */
  send(event) {
    if (this.#module) return this.#exchange({ events: [event] });
    this.#waiting.push(event);
  }

  /**
   * Adds a resource for the field at a path to refer to, once its type has loaded.
   * @param {string} path
   * @param {string} type
   */
  referToNew(path, type) {
    fetchType(type)
      .then((catalog) => this.#exchange({ types: [type], catalog, events: [{ action: "create", path, value: type }] }))
      .catch((error) => announce(`Nothing was added. ${messageOf(error)}`));
  }

  /** @param {unknown[]} diagnostics what the generator said about the current project */
  setGenerated(diagnostics) {
    this.#exchange({ generated: diagnostics });
  }

  /** Whether the page shows changes that the project does not have yet. */
  get isBehind() {
    return this.#waiting.length > 0 || this.hasDraft;
  }

  refuseWhenBehind() {
    if (this.hasDraft) throw new Error("Correct the code's text first, or discard it.");
    if (this.isBehind) throw new Error("The form has not loaded yet, so your changes would be missing.");
  }

  /** @param {boolean} [indented] */
  project(indented = false) {
    if (!this.#module) return this.unchanged;
    return indented ? this.#module.project(true) : (this.#compact ??= this.#module.project(false));
  }

  /** Returns the project without its secrets, once those are known. For others, it also lacks what is set aside. */
  portable({ forOthers = false } = {}) {
    const portable = this.#module?.portable(forOthers);
    return portable && { project: this.project(), ...portable };
  }

  /** @param {Request} request */
  #exchange(request) {
    const reply = this.#module?.handle(request);
    if (!reply) return;
    if (reply.error && request.open && !this.#hasOpened) {
      this.#module = undefined;
      this.#fail(`The project cannot be opened (${reply.error}).`, true);
      return;
    }
    if (reply.error) {
      showNotice("fault", `Formwork could not do that (${reply.error}). Save the project, and open it again.`);
      return;
    }
    if (request.events || request.open || reply.changed) this.#compact = undefined;
    const changed = reply.changed || this.target !== reply.target;
    this.target = reply.target;
    this.selected = reply.selected;
    applyPatches(reply.patches);
    this.dispatchEvent(new Event("render"));
    // A field of a type that is still loading gets the focus when it appears, unless the person has moved on.
    const wanted = reply.focus ?? (request.catalog ? this.#awaitedFocus : "");
    if (!request.generated) this.#awaitedFocus = wanted && !focus(wanted, reply.caret) ? wanted : "";
    if (reply.announce) announce(reply.announce);
    if (changed) this.dispatchEvent(new Event("change"));
    if (reply.missingTypes) void this.#loadTypes(reply.missingTypes);
    if (reply.missingProse) void this.#loadProse(reply.missingProse);
    if (reply.unknownTypes) showUnknown(reply.unknownTypes);
    if (reply.knowsAllTypes) clearNotice("unknown");
    if (reply.search?.type) this.referToNew(reply.search.path, reply.search.type);
    else if (reply.search) this.onSearch(reply.search);
    return reply;
  }

  /** @param {string} message */
  #fail(message, isUnreadable = false) {
    showNotice("module", message);
    this.#tellFailure({ message, isUnreadable });
  }

  /** @param {Failure} detail */
  #tellFailure(detail) {
    this.dispatchEvent(new CustomEvent("failure", { detail }));
  }

  /** @param {string[]} types */
  #loadTypes(types) {
    const retry = () => this.#exchange({});
    return this.#load("types", "The fields of the new resource have not loaded.", retry, async () => ({ types, catalog: await fetchSchemas(this.project(), types) }));
  }

  /**
   * The form works without descriptions, so a failure is left until the type is opened again.
   * @param {string} type
   */
  async #loadProse(type) {
    if (this.#described === type) return;
    this.#described = type;
    const catalog = await fetchType(type).catch(() => "");
    if (!catalog) return;
    this.#exchange({ catalog });
    this.#described = "";
  }

  /**
   * Runs one download at a time, and gives its result to the module.
   * @param {string} topic
   * @param {string} consequence what to say when it fails
   * @param {() => unknown} retry
   * @param {() => Promise<Request>} download
   */
  async #load(topic, consequence, retry, download) {
    if (this.#loading) return;
    this.#loading = true;
    const request = await download().catch((error) => {
      if (error.cause === UNREADABLE) showNotice(topic, `The project cannot be opened. ${messageOf(error)} “Save project” gives you its file.`);
      else showNotice(topic, `${consequence} ${messageOf(error)}`, { retry });
      if (!this.#hasOpened) this.#tellFailure({ message: messageOf(error), isUnreadable: error.cause === UNREADABLE });
    });
    this.#loading = false;
    if (!request) return;
    clearNotice(topic);
    this.#exchange(request);
  }
}

/** @param {string} type */
function fetchType(type) {
  return fetchSchemas(JSON.stringify({ formwork: 1, resources: [{ name: "new", type }] }));
}

/** @param {string[]} types */
function showUnknown(types) {
  const named = types.slice(0, 3).join(", ") + (types.length > 3 ? ` and ${types.length - 3} more` : "");
  showNotice("unknown", `This server's catalog lacks ${named}. Those resources are kept as they are, but not checked.`, { dismiss: true });
}
