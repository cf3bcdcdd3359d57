// Asks for more of the comparison's trials until every row has its record.

import { patientFetch } from "./busy.js";

const PAUSE_MS = 2000;
const progress = /** @type {HTMLElement} */ (document.getElementById("record-progress"));

/**
 * Only what was due is replaced, and only if it has changed, so a link keeps the focus.
 * @param {Document} fresh
 */
function show(fresh) {
  for (const old of document.querySelectorAll("[data-due]")) {
    const part = fresh.getElementById(old.id);
    if (!part || part.isEqualNode(old)) continue;
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(part);
    if (hadFocus) part.querySelector("a")?.focus({ preventScroll: true });
  }
  const news = fresh.getElementById(progress.id);
  if (news && !news.isEqualNode(progress)) progress.replaceChildren(...news.childNodes);
}

/** @param {ParentNode} page */
function moreAddress(page) {
  return page.querySelector("[data-more]")?.getAttribute("data-more");
}

async function fill() {
  let address = moreAddress(document);
  while (address) {
    const response = await patientFetch(address);
    const isBusy = response.status === 503;
    if (!response.ok && !isBusy) throw new Error(`the server answered ${response.status}`);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    show(fresh);
    address = moreAddress(fresh);
    if (isBusy) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
}

fill().catch((error) => {
  progress.textContent = `The trials stopped (${error.message}). Reload the page to carry on.`;
});
