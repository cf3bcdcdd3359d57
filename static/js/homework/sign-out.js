// Signing out. A student's work leaves this browser too, once they have had the chance to save it.

import { part, say } from "../parts.js";
import { saveFile } from "../your-work/file.js";
import { announceSignOut } from "../your-work/signed-out.js";
import { member, memberPrefix, storage } from "../your-work/storage.js";
import { ownKeys, summary, workAt } from "../your-work/stored.js";
import { isOnServer, sync } from "../your-work/sync.js";

const form = /** @type {HTMLFormElement} */ (part("sign-out"));
/** A student's entry. An instructor has none. */
const entry = form.dataset.drafts;

function showWork() {
  const held = summary(workAt(ownKeys(entry).filter((key) => !isOnServer(key))));
  say("held", held);
  part("own-work").hidden = !held;
  say("leave", held ? "Delete it here, and sign out" : "Sign out");
}

/** @param {string[]} keys */
function clear(keys) {
  try {
    for (const key of keys) storage.removeItem(key);
    for (const key of entry && member ? Object.keys(localStorage) : []) if (key.startsWith(memberPrefix)) localStorage.removeItem(key);
    announceSignOut();
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (entry) await sync();
  const keys = entry ? ownKeys(entry) : []; // while the cookies still say whose they are
  // The server goes first, or another tab would reload while it was still signed in.
  const response = await fetch(form.action, { method: "POST", redirect: "manual" }).catch(() => null);
  if (response?.type !== "opaqueredirect") {
    return say("still-in", "The server could not sign you out, and nothing was deleted. Try again.");
  }
  clear(keys);
  location.replace(form.dataset.then ?? "");
});

addEventListener("hashchange", () => form.hidePopover());
if (entry) {
  form.addEventListener("beforetoggle", () => (showWork(), sync()));
  for (const event of ["storage", "focus", "loopwalk:synced"]) addEventListener(event, showWork);
  part("save").onclick = () => saveFile(workAt(ownKeys(entry)));
  showWork();
}
