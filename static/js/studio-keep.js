// The text in this tab's editor, kept for a reload. The list of drafts is in studio-drafts.js.

import "./your-work/signed-out.js";

export function recall(key) {
  try {
    const kept = JSON.parse(sessionStorage[`loopwalk.${key}`] ?? localStorage[`loopwalk.${key}`]);
    return typeof kept.text === "string" ? kept : null;
  } catch {
    return null;
  }
}

// False if storage is blocked or full.
export function keep(key, draft) {
  try {
    sessionStorage.setItem(`loopwalk.${key}`, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}
