// A frame as tall as its content does not scroll, so nothing in it can stick to the window by itself.

import { byId } from "./dom.js";

/** How often a message looks where the reader is, in milliseconds. */
const PAUSE = 100;
/** Room for a site's own header, which often stays over the top of the window. */
const HEADER = 96;

/** Keeps the status line and the notices in the part of the frame that the reader sees. */
export function keepInSight() {
  const [editor, notices, status] = ["editor", "notices", "status"].map(byId);
  // An observer tells what is visible even across origins, but only once unless a threshold is crossed.
  const sight = new IntersectionObserver(([{ intersectionRect: seen, isIntersecting }]) => {
    sight.disconnect();
    if (isIntersecting) {
      const shift = seen.top > 0 ? Math.min(seen.top + HEADER, seen.bottom - notices.offsetHeight) + scrollY : 0;
      notices.style.setProperty("--shift", `${shift}px`);
      status.style.setProperty("--below", `${Math.max(innerHeight - seen.bottom, 0)}px`);
    }
    if (status.textContent || notices.offsetHeight > 0) setTimeout(look, PAUSE);
  });
  const look = () => sight.observe(editor);
  for (const element of [notices, status]) new MutationObserver(look).observe(element, { childList: true });
  look();
}
