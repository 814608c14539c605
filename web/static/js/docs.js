// What a reference page gains with scripts: search, a filter, copying, and keeping its place and its playground across languages.

import { byId, closest, copyText, create } from "./dom.js";
import { watchTypeSearch } from "./type-search.js";

const main = document.querySelector("main") ?? document.body;
const isPaged = document.querySelector(".pager") !== null;

const finder = document.getElementById("finder");
if (finder) watchTypeSearch(finder);

const filter = /** @type {HTMLInputElement | null} */ (document.getElementById("docs-filter"));
filter?.removeAttribute("hidden");
filter?.addEventListener("input", applyFilter);

// Another language is another page, whose playground takes over what was entered in this one.
const playground = /** @type {(Element & { project?: string }) | null} */ (document.querySelector("formwork-playground"));
const handedOver = sessionStorage.getItem(location.pathname);
sessionStorage.removeItem(location.pathname);
if (playground && handedOver) playground.project = handedOver;

// Groups are laid out only when they are near, which moves an anchor's target after the jump. So it is held until the reader moves on.
const holder = new ResizeObserver(() => document.querySelector(":target")?.scrollIntoView());
const hold = () => location.hash && holder.observe(main);
hold();
addEventListener("hashchange", hold);
for (const name of ["wheel", "keydown", "pointerdown", "focusin", "blur"]) addEventListener(name, () => holder.disconnect(), { passive: true });

for (const footer of document.querySelectorAll(".snippet footer")) {
  const button = create("button", { className: "link" }, "Copy");
  button.addEventListener("click", async () => {
    const copied = await copyText(`${footer.parentElement?.querySelector("pre")?.textContent}\n`);
    button.textContent = byId("status").textContent = copied ? "Copied" : "Not copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  footer.append(button);
}

const chosen = document.querySelector(/** @type {"a"} */ ("#languages [aria-current=true]"));
if (chosen && !location.search) history.replaceState(null, "", chosen.search + location.hash);

followToItsPage();
addEventListener("hashchange", followToItsPage);

document.addEventListener("click", (event) => {
  const link = closest(event, "a");
  if (!(link instanceof HTMLAnchorElement)) return;
  if (link.closest("#languages")) {
    link.hash = topmostAnchor();
    if (playground?.project) sessionStorage.setItem(location.pathname, playground.project);
  } else if (link.hash && filter?.value && link.pathname === location.pathname && link.search === location.search) {
    // The filter may hide what a link leads to.
    filter.value = "";
    applyFilter();
  }
});

/** The server never sees an anchor, so it has to be asked which page has one that this page lacks. */
function followToItsPage() {
  const [anchor, query] = [location.hash.slice(1), new URLSearchParams(location.search)];
  if (!isPaged || !anchor || document.getElementById(anchor) || query.get("at") === anchor) return;
  query.delete("page");
  query.set("at", anchor);
  location.replace(`?${query}${location.hash}`);
}

/** Anchors are the same in every language. */
function topmostAnchor() {
  const top = byId("languages").getBoundingClientRect().bottom + 24;
  return document.elementFromPoint(main.getBoundingClientRect().left + 8, top)?.closest("main [id]")?.id ?? "";
}

function applyFilter() {
  const words = (filter?.value ?? "").toLowerCase().replace(/\[.*?\]/g, "").split(/\s+/).filter(Boolean);
  let shown = 0;
  for (const row of document.querySelectorAll(/** @type {"div"} */ ("[data-row]"))) {
    const text = `${row.id} ${row.dataset.row} ${row.textContent}`.toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
    if (!row.hidden) shown++;
  }
  for (const group of document.querySelectorAll(/** @type {"div"} */ ("[data-group], main > section"))) {
    group.hidden = words.length > 0 && !group.querySelector("[data-row]:not([hidden])");
  }
  byId("status").textContent = words.length > 0 ? `${shown} found${isPaged ? " on this page" : ""}` : "";
}
