// The browser's storage, as whoever is signed in to a class sees it. Each member's keys have a
// prefix of their own, so nothing that one stores can be read, or uploaded, as another's.

export const MEMBERS = "loopwalk.member.";

/** The drafts prefix of the member who is signed in at this moment, or nothing. */
export function signedIn() {
  try {
    return document.cookie.match(/(?:^| )loopwalk_entry_class=([^;]+)/)?.[1] ?? "";
  } catch {
    return ""; // a sandboxed frame has no cookies
  }
}

/** It is fixed when the page opens, so a tab that was left open goes on writing as its own student. */
export const member = signedIn();
export const memberPrefix = `${MEMBERS}${member}/`;

/**
 * The drafts prefix in a key of code for a homework.
 * @param {string} key
 */
export const entryOf = (key) => key.match(/^loopwalk\.workshop\.\w+\.(homework-\w+-\d+\.)/)?.[1];

/**
 * Code that was written under a receipt belongs to that receipt, whoever is signed in to a class.
 * @param {string} key
 */
export const isMembers = (key) => Boolean(member) && (entryOf(key) ?? member) === member;

/** @param {string} key */
const located = (key) => (isMembers(key) ? memberPrefix + key : key);

export const storage = {
  /** @param {string} key */
  getItem: (key) => localStorage.getItem(located(key)),
  /** @type {(key: string, value: string) => void} */
  setItem(key, value) {
    // It is raised afterwards, and even if storage is full, so that a page can say so.
    if (member) queueMicrotask(() => dispatchEvent(new Event("loopwalk:stored")));
    localStorage.setItem(located(key), value);
  },
  /** @param {string} key */
  removeItem: (key) => localStorage.removeItem(located(key)),
  keys: () =>
    Object.keys(localStorage).flatMap((stored) => {
      const key = stored.replace(memberPrefix, "");
      return located(key) === stored && !key.startsWith(MEMBERS) ? [key] : [];
    }),
};
