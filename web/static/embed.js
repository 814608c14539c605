// <formwork-playground>: a frame that loads when scrolled near, fits its content and follows the page's theme.
(() => {
  const TAG = "formwork-playground";
  const OPTIONS = ["type", "target", "targets", "fields", "readonly", "plain", "repository", "site", "branch", "file"];
  const COLOURS = ["accent", "background", "text"];
  const LOOK = [...COLOURS, "font", "theme"];
  if (customElements.get(TAG)) return;
  const address = new URL("embed", /** @type {HTMLScriptElement} */ (document.currentScript).src);

  class Playground extends HTMLElement {
    static observedAttributes = [...OPTIONS, ...LOOK, "link"];
    #frame = document.createElement("iframe");
    /** Says why there is no form. */
    #notice = document.createElement("p");
    #isNear = false;
    #isReady = false;
    /** The project that the frame has open. @type {string | undefined} */
    #open;
    /** The projects and values that the frame has yet to take or refuse, oldest first. @type {{ type: string, text: string, action?: string }[]} */
    #pending = [];
    /** @type {object | undefined} */
    #values;
    /** The theme and the look that the frame has, as JSON. */
    #theme = "";
    #connection = new AbortController();

    constructor() {
      super();
      // Styles are set as properties, which a strict Content-Security-Policy allows.
      this.#frame.style.cssText = "display:block;box-sizing:content-box;width:calc(100% - 2px);height:420px;margin:1em 0;border:1px solid #8885;border-radius:8px";
      this.#frame.title = "Formwork playground";
      this.#frame.allow = "clipboard-write";
      this.#notice.hidden = true;
      this.attachShadow({ mode: "open" }).append(this.#frame, this.#notice);
      // The names of the value-NAME attributes cannot be listed ahead.
      new MutationObserver((changes) => this.#isNear && changes.forEach(({ attributeName }) => this.#prefill(attributeName ?? ""))).observe(this, { attributes: true });
    }

    connectedCallback() {
      const { signal } = (this.#connection = new AbortController());
      this.style.display ||= "block";
      const nearness = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && !this.#isNear && this.#approach(), { rootMargin: "400px" });
      const styles = new MutationObserver(() => this.#sendTheme());
      // The element's own content may still be arriving.
      const start = () => {
        nearness.observe(this);
        for (const root of [document.documentElement, document.body]) styles.observe(root, { attributes: true });
      };
      if (document.readyState === "loading") addEventListener("DOMContentLoaded", start, { signal });
      else start();
      signal.addEventListener("abort", () => [nearness, styles].forEach((observer) => observer.disconnect()));
      matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#sendTheme(), { signal });
      addEventListener("transitionend", () => this.#sendTheme(), { signal });
      addEventListener("message", (event) => this.#receive(event), { signal });
    }

    disconnectedCallback() {
      this.#connection.abort();
      this.#leaveFrame();
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (LOOK.includes(name)) return this.#sendTheme();
      if (!this.#isNear) return;
      this.#load();
      if (name !== "type" && name !== "link") return;
      this.#pending = [];
      this.#prefillAll();
    }

    /** The project file's text, once the playground has loaded. It can be set to any code that Formwork imports. */
    get project() {
      return this.#pending.findLast(({ type }) => type === "project")?.text ?? this.#open;
    }

    set project(text) {
      if (text) this.#give({ type: "project", text });
    }

    /** The values that were last given to the form's inputs. */
    get values() {
      return this.#values;
    }

    set values(values) {
      this.#values = values;
      // React gives an attribute's text to the property of the same name.
      if (this.#isNear && values) this.#give({ type: "values", text: typeof values === "string" ? values : JSON.stringify(values) });
    }

    /** @param {{ type: string, text: string, action?: string }} message */
    #give(message) {
      this.#pending.push(message);
      this.#send(message);
    }

    /**
     * Values go as messages, because an address would reach the server's log.
     * @param {string} name of any attribute
     */
    #prefill(name) {
      const text = this.getAttribute(name);
      if (text === null) return;
      if (name === "preset" || name === "values") this.#give({ type: "values", action: name, text });
      else if (name.startsWith("value-")) this.#give({ type: "values", text: JSON.stringify({ [name.slice("value-".length)]: text }) });
    }

    #prefillAll() {
      for (const name of new Set(["preset", "values", ...this.getAttributeNames()])) this.#prefill(name);
      this.values = this.#values;
    }

    #approach() {
      this.#isNear = true;
      // A page can set a property before this script has defined it.
      const [project, values] = ["project", "values"].map((name) => {
        const early = Object.getOwnPropertyDescriptor(this, name)?.value;
        Reflect.deleteProperty(this, name);
        return early;
      });
      if (this.#pending.length === 0) this.project = project ?? (this.textContent?.trim() ? this.textContent : undefined);
      this.#values = values ?? this.#values;
      this.#prefillAll();
      this.#load();
    }

    /** The next frame starts empty, so it is sent the open project first. */
    #leaveFrame() {
      this.#isReady = false;
      if (this.#open) this.#pending.unshift({ type: "project", text: this.#open });
      this.#open = undefined;
    }

    #load() {
      const link = URL.canParse(this.getAttribute("link") ?? "", address) ? new URL(this.getAttribute("link") ?? "", address) : address;
      const url = new URL(address);
      for (const name of OPTIONS) {
        const value = this.getAttribute(name) ?? link.searchParams.get(name);
        if (value !== null) url.searchParams.set(name, value);
      }
      url.searchParams.set("theme", this.#currentTheme());
      url.searchParams.set("host", origin.startsWith("http") ? origin : "null");
      url.hash = link.hash;
      this.#leaveFrame();
      // Setting src would not load an address that differs only after its #, and would add to the history.
      const next = /** @type {HTMLIFrameElement} */ (this.#frame.cloneNode());
      next.src = url.href;
      next.style.borderWidth = this.#isPlain() ? "0" : "1px";
      // A browser does not tell why a frame is broken, but a working one has spoken soon after it loads.
      const failIfSilent = () => next === this.#frame && this.isConnected && !this.#isReady && this.#fail();
      // In Firefox, a frame whose server cannot be reached never loads.
      const deadline = setTimeout(failIfSilent, 15_000);
      next.onload = () => {
        clearTimeout(deadline);
        setTimeout(failIfSilent, 2000);
      };
      this.#frame.replaceWith(next);
      this.#frame = next;
    }

    #fail() {
      const message = `The form cannot be shown. Either ${address.origin} cannot be reached, or it does not let ${location.protocol === "file:" ? "a page that is opened from disk" : origin} embed it.`;
      this.#showNotice(message);
      this.dispatchEvent(new CustomEvent("formwork-error", { detail: { message }, bubbles: true }));
    }

    /** @param {string} text in the place of the frame, or none */
    #showNotice(text) {
      this.#notice.textContent = text;
      this.#notice.hidden = !text;
      this.#frame.style.display = text ? "none" : "block";
    }

    #isPlain() {
      return this.hasAttribute("plain") && this.getAttribute("plain") !== "false";
    }

    /** Light text means a dark page, however the page chooses its theme. */
    #currentTheme() {
      const chosen = this.getAttribute("theme");
      if (chosen && chosen !== "auto") return chosen;
      const [red, green, blue] = painted([getComputedStyle(this).color]);
      return red + green + blue > 400 ? "dark" : "light";
    }

    /**
     * Returns a style's value as this page computes it, so that var(--brand) works, or nothing for a value that CSS refuses.
     * @param {"color" | "font-family"} property
     * @param {string | null} value
     */
    #computed(property, value) {
      if (!value || !CSS.supports(property, value)) return;
      this.#notice.style.setProperty(property, value);
      const computed = getComputedStyle(this.#notice).getPropertyValue(property);
      this.#notice.style.removeProperty(property);
      return computed;
    }

    /** The colours, as numbers, and the font of a plain form. What no attribute gives is the page's, unless a theme is chosen. */
    #look() {
      const [accent, background, text] = COLOURS.map((name) => this.#computed("color", this.getAttribute(name)));
      const blends = (this.getAttribute("theme") || "auto") === "auto";
      const layers = [background];
      let link;
      for (let around = /** @type {Element | null} */ (this); around; around = around.parentElement) {
        layers.unshift(getComputedStyle(around).backgroundColor);
        link ??= around.querySelector("p a[href]:not([class])");
      }
      layers.unshift(this.#computed("color", "Canvas"));
      const over = (/** @type {string | false | null | undefined} */ colour) => colour && painted([...layers, colour]);
      const page = getComputedStyle(this);
      return {
        accent: over(accent ?? (blends && link && getComputedStyle(link).color)),
        background: (background ?? blends) && painted(layers),
        text: over(text ?? (blends && page.color)),
        font: this.#computed("font-family", this.getAttribute("font")) ?? page.fontFamily,
        standsOut: Boolean(background) || !blends,
        refused: COLOURS.filter((name) => this.hasAttribute(name) && !CSS.supports("color", this.getAttribute(name) ?? "")),
      };
    }

    #sendTheme() {
      if (!this.#isReady) return;
      const message = { type: "theme", theme: this.#currentTheme(), look: this.#isPlain() && this.#look() };
      if (JSON.stringify(message) !== this.#theme) this.#send(message);
      this.#theme = JSON.stringify(message);
    }

    /** @param {object} message */
    #send(message) {
      if (this.#isReady) this.#frame.contentWindow?.postMessage({ formwork: 1, ...message }, address.origin);
    }

    /** @param {MessageEvent} event */
    #receive({ source, origin, data }) {
      if (source !== this.#frame.contentWindow || origin !== address.origin || data?.formwork !== 1) return;
      const { type, detail } = data;
      if (type === "height") this.#frame.style.height = `${Number(detail.height)}px`;
      if (type === "ready") {
        this.#leaveFrame();
        this.#isReady = true;
        this.#theme = "";
        this.#showNotice("");
        this.#sendTheme();
        for (const message of this.#pending) this.#send(message);
      }
      if (type === "answer") this.#pending.shift();
      if (type === "answer" || type === "edit") this.#open = detail.project;
      if (type === "change" || type === "error") this.dispatchEvent(new CustomEvent(`formwork-${type}`, { detail, bubbles: true }));
    }
  }

  /**
   * Returns the red, green and blue of colours that are laid over each other.
   * @param {(string | undefined)[]} colours
   */
  function painted(colours) {
    const pixel = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
    for (const colour of colours) {
      pixel.fillStyle = colour ?? "transparent";
      pixel.fillRect(0, 0, 1, 1);
    }
    return [...pixel.getImageData(0, 0, 1, 1).data].slice(0, 3);
  }

  customElements.define(TAG, Playground);
})();
