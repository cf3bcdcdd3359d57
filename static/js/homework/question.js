// A member's written answer is saved as they type it.

import { part } from "../parts.js";
import { member } from "../your-work/storage.js";
import { sharedDraft } from "./draft.js";

const box = /** @type {HTMLTextAreaElement} */ (part("answer"));

if (member && box.dataset.name) {
  const { draft, follow } = sharedDraft(`answer:${box.dataset.name}`, (text) => (box.value = text));
  box.oninput = () => draft.save(box.value);
  if (box.value === box.defaultValue) follow();
  else draft.save(box.value); // they began before this script did
}
