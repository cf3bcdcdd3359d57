// Carries a sign-out, or a change of member, to every tab.
// A page that shows a person's work imports this before it reads any.

import { member, signedIn } from "./storage.js";

const MEMBER = "loopwalk.last-member";
const LAST = "loopwalk.signed-out";
const EARLIER = "loopwalk.earlier-history";
/** @type {{ entries: () => { key: string }[], currentEntry: { key: string } | null } | undefined} */
const tabHistory = /** @type {any} */ (window).navigation;

/** Whether this page was the last person's, and is on its way out. */
export let isLeaving = false;

export function announceSignOut() {
  localStorage.setItem(LAST, String(Date.now()));
}

/** @param {() => void} go */
function leave(go) {
  isLeaving = document.documentElement.hidden = true;
  // They were asked when they signed out, and the next person must not be offered Stay.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
  go();
}

/**
 * Empties this tab's own storage, and notes which pages of its history were the last person's.
 * @param {string} last
 */
function catchUp(last) {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith("loopwalk.")) sessionStorage.removeItem(key);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const fresh = arrival?.type === "navigate" && tabHistory?.currentEntry?.key;
  const earlier = tabHistory?.entries().map(({ key }) => key).filter((key) => key !== fresh) ?? [];
  sessionStorage.setItem(EARLIER, earlier.join(" "));
  sessionStorage.setItem(LAST, last);
}

/** A challenge's settings are in its address, where Back would find them. */
function dropEarlierSettings() {
  const [here, earlier] = [tabHistory?.currentEntry?.key, sessionStorage.getItem(EARLIER)];
  if (!(here && earlier?.includes(here))) return;
  sessionStorage.setItem(EARLIER, earlier.replace(here, ""));
  if (location.search) leave(() => location.replace(location.pathname));
}

try {
  const turn = () => (localStorage.getItem(LAST) ?? "") + signedIn();
  const last = turn();
  for (const event of ["storage", "pageshow", "focus"]) {
    addEventListener(event, () => isLeaving || turn() === last || leave(() => location.reload()));
  }
  if (last !== (sessionStorage.getItem(LAST) ?? "")) catchUp(last);
  dropEarlierSettings();
  // A new cookie raises no event in other tabs, but this does.
  if (member) localStorage.setItem(MEMBER, member);
  else localStorage.removeItem(MEMBER);
} catch {
  // Storage is blocked, so it holds nobody's work.
}
