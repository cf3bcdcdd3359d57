// Asks the browser not to clear this site's storage by itself, as it may when it runs short of room.

const ASKED = "loopwalk.asked-to-persist";

/** Call it once there is something to lose. Firefox puts the question to the person, so a tab asks once. */
export function askToPersist() {
  try {
    if (sessionStorage.getItem(ASKED)) return;
    sessionStorage.setItem(ASKED, "yes");
    navigator.storage.persist().catch(() => {});
  } catch {
    // Storage is blocked, or the site is on plain HTTP, where a browser has no such request.
  }
}
