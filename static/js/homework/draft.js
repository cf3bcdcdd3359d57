// A member's written answer, or a challenge's settings, saved as their code is.

import { part } from "../parts.js";
import { Draft } from "../workshop/drafts.js";
import { showSaving } from "../your-work/saving.js";
import { member } from "../your-work/storage.js";

/**
 * @param {string} name
 * @param {(text: string) => void} show Puts a text on the page.
 */
export function sharedDraft(name, show) {
  const draft = new Draft(member + name);

  function follow() {
    if (draft.stored !== draft.seen && draft.load() !== null) show(draft.seen ?? "");
  }

  /** @param {string} text */
  function use(text) {
    const { stored } = draft;
    if (stored !== null) draft.keep(stored, "Before another version was chosen");
    draft.settle(text, stored);
    draft.save(text);
    show(text);
  }

  /** @param {string} text */
  function offer(text) {
    const item = document.createElement("li");
    item.append(
      Object.assign(document.createElement("blockquote"), { className: "written-answer", dir: "auto", textContent: text }),
      Object.assign(document.createElement("button"), { className: "button", type: "button", textContent: "Go back to this", onclick: () => use(text) }),
    );
    return item;
  }

  let listed = "";
  function listVersions() {
    const texts = [...new Set(draft.versions.filter(({ text, clashes }) => text && !clashes && text !== draft.stored).map(({ text }) => text))];
    // Coming back to the window syncs, which must not take a button from under the pointer.
    if (listed === (listed = JSON.stringify(texts))) return;
    part("other-versions").hidden = !texts.length;
    part("version-list").replaceChildren(...texts.map(offer));
  }

  addEventListener("storage", follow);
  for (const event of ["storage", "loopwalk:stored"]) addEventListener(event, listVersions);
  listVersions();
  showSaving(draft, use);
  return { draft, follow };
}
