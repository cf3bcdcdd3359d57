// Beside a member's editor: whether the server has their text, and any other version that clashes with it.

import { part, say } from "../parts.js";
import { allSaved } from "../workshop/drafts.js";
import { member } from "./storage.js";
import { earlierWork } from "./stored.js";
import { isOnServer, trouble } from "./sync.js";

/** @typedef {import("../workshop/drafts.js").Draft} Draft */

/** @param {Draft} draft */
function stateOf(draft) {
  if (!allSaved()) return "Not saved, because this browser's storage is blocked or full.";
  if (draft.stored !== null && !isOnServer(draft.key)) return trouble ? `Saved only in this browser so far. ${trouble}` : "Saving…";
  if (trouble) return `This browser and the server may differ. ${trouble}`;
  return draft.stored === null ? "Your changes are saved for all your devices." : "Saved for all your devices.";
}

/**
 * @param {Draft} draft
 * @param {(text: string) => void} replace Puts a version in the editor, and settles it.
 */
export function showSaving(draft, replace) {
  if (!member) return;
  function show() {
    say("saving-state", stateOf(draft));
    const other = draft.versions.find(({ text, clashes }) => clashes && text !== draft.stored);
    part("clash").hidden = !other;
    if (!other) return;
    say("clash-text", other.text || " ");
    part("keep-this").onclick = () => draft.settle(other.text, draft.stored);
    part("use-other").onclick = () => replace(other.text);
  }
  for (const event of ["storage", "loopwalk:stored", "loopwalk:synced"]) addEventListener(event, show);
  part("saving").hidden = false;
  part("has-earlier").hidden = !(draft.key.replace(member, "") in earlierWork([]));
  show();
}
