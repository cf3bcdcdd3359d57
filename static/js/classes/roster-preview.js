// Shows who is about to be enrolled, since no rule can tell every heading from a name.

import { part } from "../parts.js";

const PAUSE_MS = 300;
const preview = part("roster-preview");
const form = /** @type {HTMLFormElement} */ (preview.closest("form"));
let edits = 0;

async function show() {
  const edit = ++edits;
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (edit !== edits) return;
  const html = await fetch(preview.dataset.url ?? "", { method: "POST", body: new FormData(form) }).then(
    (response) => (response.ok ? response.text() : ""),
    () => "",
  );
  if (edit === edits) preview.innerHTML = html;
}

for (const field of form.querySelectorAll("[name=roster], [name=pasted]")) field.addEventListener("input", show);
