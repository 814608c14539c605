// Has the server read a project's own files again: with typed text, another module or another variables file.

import { closest } from "./dom.js";
import { clearNotice, showNotice } from "./notices.js";
import { messageOf, request } from "./server.js";

/** @import { Session } from "./session.js" */

/**
 * Returns the new project. It asks again if the form or the wish has changed meanwhile, so that neither loses anything.
 * @param {Session} session
 * @param {() => { file?: string, start?: string, text?: string, folder?: string, valuesFile?: string }} wish
 */
export async function reread(session, wish) {
  const body = () => JSON.stringify({ project: session.project(), ...wish() });
  for (let sent = body(); ; sent = body()) {
    const reply = await request("/ui/reread", { method: "POST", body: sent }).then((response) => response.text()).catch((error) => error);
    if (sent !== body()) continue;
    if (reply instanceof Error) throw reply;
    return reply;
  }
}

/**
 * Follows the switches that choose the variables file.
 * @param {Session} session
 */
export function watchValuesFile(session) {
  /** The last choice, which every request that is still out comes round to. */
  let valuesFile = "";
  document.addEventListener("change", async (event) => {
    const select = closest(event, "[data-values-file]");
    if (!(select instanceof HTMLSelectElement)) return;
    valuesFile = select.value;
    try {
      if (!session.isOpen) await new Promise((opened) => session.addEventListener("open", opened, { once: true }));
      await session.settled;
      session.refuseWhenBehind();
      session.send({ action: "reread", value: await reread(session, () => ({ valuesFile })) });
      clearNotice("values");
    } catch (error) {
      for (const option of select.options) option.selected = option.defaultSelected;
      showNotice("values", `The variables file stays as it was. ${messageOf(error)}`, { dismiss: true });
    }
  });
}
