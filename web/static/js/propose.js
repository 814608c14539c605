// Takes the result to the repository's own page for it.

import { byId, copyText, create, message } from "./dom.js";

/** @typedef {{ site: string, refusal?: string, address?: string, page?: string, text?: string, note?: string }} Proposal */

/** @param {import("./code-pane.js").CodePane} pane */
export async function propose(pane) {
  // Until the form is ready, it lacks the values that its host gives.
  const code = "ready" in byId("editor").dataset ? await pane.current() : undefined;
  const proposal = code?.proposal ?? { site: "", refusal: "The code has not caught up with the form." };
  const { site, refusal, address, page, text = "" } = proposal;
  const note = message(refusal ? "error" : "note", "");
  const link = create("a", { href: address ?? page, target: "_blank", rel: "noopener noreferrer" }, `Open the page on ${site}`);
  if (refusal) {
    note.append(`Nothing was proposed. ${refusal}`);
    byId("problems-panel").toggleAttribute("open", Boolean(byId("problems-summary").dataset.level));
  } else if (address) {
    // A browser may block the tab when the code took long to arrive, so the link stays.
    note.append(create("span", {}, "Finish in the new tab. If there is none: ", link, "."));
    open(address, "_blank", "noopener,noreferrer");
  } else {
    note.append(create("span", {}, (await copyText(text)) ? "The text is copied. " : "Copy the text. ", `${proposal.note} `, link, "."));
  }
  byId("proposal-note").replaceChildren(note);
}
