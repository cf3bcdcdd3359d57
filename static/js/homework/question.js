// A member's written answer is saved as they type it, as their code is.

import { part } from "../parts.js";
import { Draft } from "../workshop/drafts.js";
import { showSaving } from "../your-work/saving.js";
import { member } from "../your-work/storage.js";

const box = /** @type {HTMLTextAreaElement} */ (part("answer"));
const draft = new Draft(`${member}answer:${box.dataset.name}`);

function follow() {
  if (draft.stored !== draft.seen) box.value = draft.load() ?? box.value;
}

if (member && box.dataset.name) {
  box.oninput = () => draft.save(box.value);
  if (box.value === box.defaultValue) follow();
  else draft.save(box.value); // they began before this script did
  addEventListener("storage", follow);
  showSaving(draft, (text) => {
    draft.keep(box.value, "The other of two versions");
    draft.settle(text, box.value);
    draft.save((box.value = text));
  });
}
