// Makes the share link, copies it, and says what it lacks.

import { byId, message } from "./dom.js";
import { toFragment } from "./link.js";
import { announce } from "./notices.js";

/** Chat and mail programs cut links at around this many characters. */
const LONG_LINK = 8000;

/** @param {import("./session.js").Session} session */
export function watchShare(session) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("share-dialog"));
  const box = /** @type {HTMLInputElement} */ (byId("share-link"));
  byId("share").addEventListener("click", async () => {
    const portable = !session.isBehind && session.portable();
    if (!portable) return announce("The form has not loaded yet, so the link would be incomplete.");
    box.value = `${location.origin}/edit?${new URLSearchParams({ target: session.target })}${await toFragment(portable.project)}`;
    byId("share-notes").replaceChildren();
    dialog.showModal();
    box.select();
    const copied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
    const notes = [message("note", copied ? "Copied to the clipboard." : "Copy the link from the box.")];
    if (portable.leftOut.length > 0) notes.push(message("warning", `These secrets are left out: ${portable.leftOut.join(", ")}.`));
    if (box.value.length > LONG_LINK) notes.push(message("warning", "Some programs cut a link this long. The project file is safer."));
    byId("share-notes").replaceChildren(...notes);
  });
}
